package plugin

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
)

var bothKinds = []string{"MiningJob", "MiningSchedule"}

// completeNames completes up to so many arguments with the names of objects of these kinds.
func (p *plugin) completeNames(most int, kinds ...string) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= most {
			return offer(nil, typed)
		}
		var names []string
		for _, kind := range kinds {
			for _, name := range p.names(command.Context(), v1alpha1.GroupVersion.WithKind(kind+"List")) {
				if strings.Contains(typed, "/") || slices.Contains(names, name) {
					name = strings.ToLower(kind) + "/" + name
				}
				names = append(names, name)
			}
		}
		return offer(names, typed)
	}
}

func (p *plugin) completeNamespaces(command *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return offer(p.names(command.Context(), schema.GroupVersionKind{Version: "v1", Kind: "NamespaceList"}), typed)
}

func (p *plugin) completeContexts(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	config, _ := p.config.ToRawKubeConfigLoader().RawConfig() // One that can't be read has no contexts.
	return offer(slices.Sorted(maps.Keys(config.Contexts)), typed)
}

// names lists objects, or none after an error, which a completion has no way to show.
func (p *plugin) names(ctx context.Context, listKind schema.GroupVersionKind) (names []string) {
	// Metadata alone, since each job's status may hold 256 KiB.
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(listKind)
	if c, err := p.connect(); err != nil || c.List(ctx, list, client.InNamespace(c.namespace)) != nil {
		return nil
	}
	for _, object := range list.Items {
		names = append(names, object.Name)
	}
	return names
}

func offer(names []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveNoFileComp
}
