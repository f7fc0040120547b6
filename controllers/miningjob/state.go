package miningjob

import (
	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
)

// A state is how a run stands, short of success. The zero state says nothing.
type state struct {
	phase           v1alpha1.Phase
	reason, message string
}

func waiting(reason, message string) state { return state{v1alpha1.PhasePending, reason, message} }
func failed(reason, message string) state  { return state{v1alpha1.PhaseFailed, reason, message} }
func starting() state                      { return waiting(v1alpha1.ReasonStarting, "waiting for the miner pod to start") }

func running(message string) state {
	return state{v1alpha1.PhaseRunning, v1alpha1.ReasonRunning, message}
}

func suspended() state {
	return state{v1alpha1.PhaseSuspended, v1alpha1.ReasonSuspended, "set spec.suspend to false to start the run"}
}

func (s state) known() bool { return s != state{} }

// set puts s in the status.
func (p *pass) set(s state) {
	var holds string
	switch s.phase {
	case v1alpha1.PhasePending, v1alpha1.PhaseRunning:
		holds = v1alpha1.ConditionReconciling
	case v1alpha1.PhaseFailed:
		holds = v1alpha1.ConditionStalled
	case v1alpha1.PhaseSuspended:
		holds = v1alpha1.ConditionSuspended
	}
	p.job.Status.Phase = s.phase
	condition.Set(&p.job.Status.Conditions, condition.State{Holds: holds, Reason: s.reason, Message: s.message}, p.job.Generation, p.now)
}

// fail ends the run with the failure s.
func (p *pass) fail(s state) {
	p.job.Status.CompletionTime, p.job.Status.Progress, p.job.Status.Usage = p.timestamp(), nil, p.usage()
	p.set(s)
}
