package plugin

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/miner/fault"
)

func (p *plugin) rerunCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "rerun NAME",
		Short: "Run a job again, or start a schedule's job now",
		Long: `Rerun sets spec.rerun to the present time. A MiningJob then cancels any active run
and starts a new one. A MiningSchedule starts a job as its concurrencyPolicy allows.`,
		Example: `  kubectl paydirt rerun best-bundles --wait
  kubectl paydirt rerun miningschedule/weekly`,
		Args:              console.Args(1, 1, "NAME or KIND/NAME"),
		ValidArgsFunction: p.completeNames(1, bothKinds...),
	}
	show := p.addShowFlags(command, "wait for the new run, and print its result")
	command.RunE = func(command *cobra.Command, args []string) error {
		if command.Flags().Changed("output") && !show.wait {
			return fault.InvalidSpec.Errorf("-o needs --wait: without it, rerun prints no result")
		}
		ctx := command.Context()
		c, target, err := p.open(ctx, args[0])
		if err != nil {
			return err
		}
		patch := fmt.Appendf(nil, `{"spec":{"rerun":%q}}`, newRequestID())
		if err := c.Patch(ctx, target, client.RawPatch(types.MergePatchType, patch)); err != nil {
			return err
		}
		if job, ok := target.(*v1alpha1.MiningJob); ok && job.Spec.Suspend {
			p.terminal.Warn(nameOf(job) + " is suspended: the run starts once spec.suspend is false")
		}
		requested := nameOf(target) + " rerun requested"
		if show.wait {
			p.terminal.Note(requested)
			return p.show(ctx, c, target, show)
		}
		_, err = fmt.Fprintln(p.terminal.Out, requested)
		return err
	}
	return command
}

// newRequestID returns the present time. With the fraction of a second, two requests in a row differ.
func newRequestID() string { return time.Now().UTC().Format(time.RFC3339Nano) }
