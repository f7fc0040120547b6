// Package plugin is kubectl paydirt. It hides how a name leads to a run, and a run to its result.
package plugin

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"sigs.k8s.io/controller-runtime/pkg/client"

	// Kubeconfigs may name the OIDC provider, as they may for kubectl.
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/version"
)

// A plugin is what the commands share.
type plugin struct {
	terminal *console.Console
	config   *genericclioptions.ConfigFlags
}

// NewCommand returns the root command.
func NewCommand(terminal *console.Console) *cobra.Command {
	p := &plugin{terminal: terminal, config: genericclioptions.NewConfigFlags(true)}
	root := &cobra.Command{
		Use:         "kubectl-paydirt",
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl paydirt"},
		Short:       "Read, compare and rerun MiningJobs",
		Long: `Read, compare and rerun MiningJobs and MiningSchedules, and backfill schedules.

NAME is a MiningJob or, where no job has that name, a MiningSchedule.
Write miningjob/NAME or miningschedule/NAME to say which.`,
		Version: version.String(),
		// Completion comes through kubectl: see Args.
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	p.config.AddFlags(root.PersistentFlags())
	// These fail only for a flag that is not there.
	_ = root.RegisterFlagCompletionFunc("namespace", p.completeNamespaces)
	_ = root.RegisterFlagCompletionFunc("context", p.completeContexts)
	root.AddCommand(p.resultsCommand(), p.diffCommand(), p.rerunCommand(), p.backfillCommand())
	return root
}

// Args returns the command's arguments from the process's. To complete a command line, kubectl runs
// kubectl_complete-paydirt, which can be a link to this program.
func Args(process []string) []string {
	if strings.HasPrefix(filepath.Base(process[0]), "kubectl_complete-") {
		return append([]string{cobra.ShellCompRequestCmd}, process[1:]...)
	}
	return process[1:]
}

// A cluster is one namespace of the cluster that the kubeconfig and the flags name.
type cluster struct {
	client.Client
	namespace string
}

func (p *plugin) connect() (*cluster, error) {
	namespace, _, err := p.config.ToRawKubeConfigLoader().Namespace()
	if err != nil {
		return nil, err
	}
	config, err := p.config.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	// The default of 5 requests a second would make a user wait for each shard's result.
	config.QPS = -1
	config.WarningHandler = warnings{p.terminal}
	scheme := runtime.NewScheme()
	if err := v1alpha1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	connected, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return nil, err
	}
	// Flux undoes the edits of every field manager whose name starts with kubectl.
	return &cluster{client.WithFieldOwner(connected, "paydirt-plugin"), namespace}, nil
}

// warnings shows the API server's warnings, as kubectl does.
type warnings struct{ terminal *console.Console }

func (w warnings) HandleWarningHeader(_ int, _, text string) { w.terminal.Warn(text) }
