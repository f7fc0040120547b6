package plugin

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/calendar"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/miner/fault"
)

// maxSlots keeps a mistyped year from starting a flood of jobs. It allows a year of hourly slots.
const maxSlots = 10_000

type backfillFlags struct {
	from, to     string
	parallelism  int32
	wait, cancel bool
	timeout      time.Duration
}

func (p *plugin) backfillCommand() *cobra.Command {
	var flags backfillFlags
	command := &cobra.Command{
		Use:   "backfill SCHEDULE --from TIME --to TIME",
		Short: "Run a schedule's past slots, each over its own window",
		Long: `Backfill has the operator run each slot from the first time up to the second, oldest
first and a few at a time. It goes on after the command has ended. A time that names
no zone is in the schedule's.`,
		Example: `  kubectl paydirt backfill nightly --from 2026-03-02 --to 2026-03-09 --wait
  kubectl paydirt backfill nightly --cancel`,
		Args:              console.Args(1, 1, "SCHEDULE"),
		ValidArgsFunction: p.completeNames(1, "MiningSchedule"),
		RunE: func(command *cobra.Command, args []string) error {
			return p.backfill(command.Context(), args[0], flags)
		},
	}
	set := command.Flags()
	set.StringVar(&flags.from, "from", "", "first `time` whose slot runs, such as 2026-03-02 or 2026-03-02T06:00:00Z")
	set.StringVar(&flags.to, "to", "", "first `time` whose slot does not run")
	set.Var(console.Count(&flags.parallelism), "parallelism", "run up to `N` slots at once (default 3)")
	set.BoolVarP(&flags.wait, "wait", "w", false, "wait until all slots have ended, and fail if one has")
	set.DurationVar(&flags.timeout, "timeout", 0, timeoutUsage)
	set.BoolVar(&flags.cancel, "cancel", false, "start no more slots of the present backfill")
	return command
}

func (p *plugin) backfill(ctx context.Context, name string, flags backfillFlags) error {
	if flags.cancel && flags != (backfillFlags{cancel: true}) || !flags.cancel && (flags.from == "" || flags.to == "") {
		return fault.InvalidSpec.Errorf("backfill takes either --from and --to, or --cancel alone")
	}
	if !strings.Contains(name, "/") {
		name = "miningschedule/" + name
	}
	c, target, err := p.open(ctx, name)
	if err != nil {
		return err
	}
	schedule, ok := target.(*v1alpha1.MiningSchedule)
	if !ok {
		return fault.InvalidSpec.Errorf("%s has no slots: name a MiningSchedule", name)
	}
	var request *v1alpha1.Backfill
	slots, outcome := 0, "backfill cancelled"
	if !flags.cancel {
		if request, slots, err = p.planBackfill(schedule, flags); err != nil {
			return err
		}
		outcome = "backfill requested for " + countSlots(slots)
	}
	if err := c.setBackfill(ctx, schedule.Name, request); err != nil {
		return err
	}
	if flags.wait {
		p.terminal.Note(nameOf(schedule) + " " + outcome)
		outcome = "backfill succeeded"
		if err := p.poll(ctx, schedule, flags.timeout, func(ctx context.Context) (state, error) {
			schedule, err := c.schedule(ctx, schedule.Name)
			return backfillStateOf(schedule, request.ID, slots), err
		}); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintln(p.terminal.Out, nameOf(schedule), outcome)
	return err
}

// planBackfill turns the flags into a request, and counts its slots.
func (p *plugin) planBackfill(schedule *v1alpha1.MiningSchedule, flags backfillFlags) (_ *v1alpha1.Backfill, count int, err error) {
	now := time.Now()
	slots, err := calendar.New(&schedule.Spec, now)
	if err != nil {
		return nil, 0, err
	}
	from, fromErr := slots.Parse(flags.from)
	to, toErr := slots.Parse(flags.to)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return nil, 0, fault.InvalidSpec.Errorf("%w", err)
	}
	for slot := range slots.Between(from, to) {
		if slot.After(now) {
			break
		}
		if count++; count > maxSlots {
			return nil, 0, fault.InvalidSpec.Errorf("a backfill takes at most %d slots: bring --from and --to closer", maxSlots)
		}
	}
	if count == 0 {
		return nil, 0, fault.InvalidSpec.Errorf("%s has had no slot from %s until before %s", nameOf(schedule), slots.Format(from), slots.Format(to))
	}
	template := &schedule.Spec.JobTemplate.Spec
	if template.LastSpan(now) == nil {
		p.terminal.Warn("the template has no dataset.window.last, so every slot reads the same data")
	}
	if kept := *schedule.Spec.SuccessfulJobsHistoryLimit; template.Output == nil {
		p.terminal.Warn(fmt.Sprintf("the template has no output, and the cluster keeps the results of only the latest %s", countSlots(int(kept))))
	}
	bound := func(t time.Time) v1alpha1.Bound { return v1alpha1.Bound(t.UTC().Format(time.RFC3339Nano)) }
	return &v1alpha1.Backfill{From: bound(from), To: bound(to), Parallelism: flags.parallelism, ID: newRequestID()}, count, nil
}

// setBackfill writes spec.backfill. It refuses to replace one that is under way, but removes it for nil.
func (c *cluster) setBackfill(ctx context.Context, name string, request *v1alpha1.Backfill) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		schedule, err := c.schedule(ctx, name)
		if err != nil {
			return err
		}
		status := &schedule.Status
		finished := status.ObservedGeneration == schedule.Generation && status.Backfill != nil && status.Backfill.Done()
		if request != nil && schedule.Spec.Backfill != nil && !finished {
			return fmt.Errorf("%s has a backfill under way: wait for it, or end it with --cancel", nameOf(schedule))
		}
		patch := client.MergeFromWithOptions(schedule.DeepCopy(), client.MergeFromWithOptimisticLock{})
		schedule.Spec.Backfill = request
		return c.Patch(ctx, schedule, patch)
	})
}

// backfillStateOf returns how the request with this id stands.
func backfillStateOf(schedule *v1alpha1.MiningSchedule, id string, slots int) state {
	current, progress := stateIn(schedule, schedule.Status.Conditions, schedule.Status.ObservedGeneration), schedule.Status.Backfill
	failed := func(message string) state {
		return state{State: condition.State{Holds: v1alpha1.ConditionStalled, Reason: "BackfillFailed", Message: message}, of: nameOf(schedule)}
	}
	switch {
	case schedule.Spec.Backfill == nil || schedule.Spec.Backfill.ID != id:
		return failed("the request was cancelled or replaced")
	case current.Holds == "" || current.Holds == v1alpha1.ConditionStalled:
		return current
	case progress == nil || !progress.Done():
		message := "no slot has started"
		if progress != nil {
			message = fmt.Sprintf("%d of %s ended", progress.Succeeded+progress.Failed, countSlots(slots))
		}
		if held := meta.FindStatusCondition(schedule.Status.Conditions, v1alpha1.ConditionDelayed); held != nil {
			message += "; " + held.Message
		}
		return state{State: condition.State{Reason: "Backfilling", Message: message}}
	case progress.Failed > 0:
		return failed(fmt.Sprintf("%d of %s failed: %s", progress.Failed, countSlots(slots), strings.Join(progress.Failures, "; ")))
	default:
		return state{State: condition.State{Holds: v1alpha1.ConditionReady}}
	}
}

func countSlots(count int) string {
	if count == 1 {
		return "1 slot"
	}
	return fmt.Sprint(count, " slots")
}
