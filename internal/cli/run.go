package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/internal/runner"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/report"
)

// yamlFormat is the MiningJob itself, with the status that a cluster would give it.
const yamlFormat report.Format = "YAML"

type runCommand struct {
	search
	files  []string
	name   string
	claims claims
}

func newRunCommand(terminal *console.Console) *cobra.Command {
	r := &runCommand{search: search{terminal: terminal}, claims: claims{}}
	command := &cobra.Command{
		Use:   "run -f FILE",
		Short: "Run a MiningJob manifest here, with no cluster",
		Long: `Run does on this machine what the operator does with a MiningJob, and gives the
same result. For a MiningSchedule it runs the job template once.

ConfigMaps and Secrets come from the manifest, and claims from --claim.`,
		Example: `  paydirt run -f examples/bundles.yaml

  # The claim "lake" is the folder ./exports
  paydirt run -f job.yaml --claim lake=exports -o yaml

  kubectl kustomize overlays/prod | paydirt run -f -`,
		Args: console.Args(0, 0, "its manifest with -f"),
		RunE: func(command *cobra.Command, _ []string) error { return r.run(command.Context()) },
	}
	console.FlagGroup(command, "Job", func() {
		flags := command.Flags()
		flags.StringArrayVarP(&r.files, "filename", "f", nil, "YAML or JSON `FILE`, or - for standard input; repeats")
		flags.StringVar(&r.name, "name", "", "`name` of the job to run, where there are several")
		flags.Func("claim", "use a local folder for a volume's claim, as `NAME=FOLDER`; repeats", r.claims.add)
		r.addSearchFlags(command)
	})
	r.addOutputFlags(command, yamlFormat)
	_ = command.MarkFlagRequired("filename") // It is defined above.
	return command
}

func (r *runCommand) run(ctx context.Context) error {
	objects, err := readManifest(r.files, r.terminal.In)
	if err != nil {
		return err
	}
	job, err := objects.job(r.name)
	if err != nil {
		return err
	}
	job.Spec.Default()
	if err := plan.Validate(&job.Spec); err != nil {
		return err
	}
	start := time.Now()
	job.Status = v1alpha1.MiningJobStatus{StartTime: new(metav1.NewTime(start)), Window: job.Spec.LastSpan(start)}
	of := report.Run{Namespace: job.Namespace, Job: job.Name, Schedule: job.Schedule(), Slot: job.Slot()}
	local := resolver{objects, job.Namespace, r.claims}
	outcome, err := r.do(ctx, &runner.Run{
		Spec: job.Spec.Within(job.Status.Window), Open: plan.Through(local), Objects: local,
		Of:         of,
		OutputName: plan.OutputName(cmp.Or(job.Name, "job"), start, "local-"+strings.ToLower(rand.Text()[:4])),
	})
	if err != nil {
		return err
	}
	for _, location := range outcome.Locations {
		if volume := job.Spec.Output.Volume; volume != nil && !strings.HasPrefix(location, output.TablePrefix) {
			location = filepath.Join(r.claims[string(volume.ClaimName)], location)
		}
		r.notes = append(r.notes, "wrote "+location)
	}
	found := outcome.Result
	options := report.Options{Title: job.Name, Run: of}
	if r.format != yamlFormat {
		return r.terminal.Report(ctx, r.format, found, options, r.notes...)
	}
	plan.Succeeded(job, payload.Payload{Result: found, Count: len(found.Itemsets), Locations: outcome.Locations}, time.Now())
	notes := append(report.Notes(found, options), r.notes...)
	if kept := len(job.Status.Itemsets); kept < len(found.Itemsets) {
		notes = append(notes, fmt.Sprintf("as on a cluster, the status holds only the first %d: -o json has them all", kept))
	}
	return printYAML(ctx, r.terminal, job, notes, found.Warnings...)
}
