package miningjob

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner/fault"
)

// A trigger says whether a spec asks for another run than the recorded one.
type trigger int

const (
	sameRun trigger = iota
	// newQuestion asks for another result.
	newQuestion
	// newTry asks for the same result, over the same window, after a run that did not get it.
	newTry
)

func triggerOf(job *v1alpha1.MiningJob) trigger {
	spec, run := &job.Spec, job.Status.Run
	state := condition.Get(job.Status.Conditions)
	switch {
	case run == nil || run.Hash != runHash(spec) || spec.Rerun != "" && spec.Rerun != run.Rerun:
		return newQuestion
	case state.Holds == v1alpha1.ConditionReady || restoring(&job.Status):
		return sameRun
	case run.SettingsHash != settingsHash(spec) || state.Reason == v1alpha1.ReasonSuspended:
		return newTry
	default:
		return sameRun
	}
}

// runHash covers what decides the result. It must never change between releases, or an upgrade would
// run every finished job again: a new field has to be left out of the JSON where it is unset, and
// must have no default in the schema.
func runHash(spec *v1alpha1.MiningJobSpec) string {
	question := []any{spec.Algorithm, spec.K, spec.Dataset, spec.Constraints, spec.Output}
	// Any other field counts too where it is set, unless it only says how to run.
	rest := *spec
	rest.Algorithm, rest.K, rest.Dataset, rest.Constraints, rest.Output = "", 0, v1alpha1.Dataset{}, v1alpha1.Constraints{}, nil
	rest.Pod, rest.Shards, rest.Timeout, rest.Rerun, rest.Suspend, rest.TTLSecondsAfterFinished = v1alpha1.Pod{}, 0, nil, "", false, nil
	if !equality.Semantic.DeepEqual(rest, v1alpha1.MiningJobSpec{}) {
		question = append(question, rest)
	}
	return hash(question...)
}

// settingsHash covers what decides only whether a run can succeed.
func settingsHash(spec *v1alpha1.MiningJobSpec) string {
	return hash(spec.Pod, spec.Shards, spec.Timeout)
}

func hash(values ...any) string {
	digest := sha256.New()
	_ = json.NewEncoder(digest).Encode(values) // They were decoded from JSON.
	return hex.EncodeToString(digest.Sum(nil)[:16])
}

// active reports whether job has a run that should have pods.
func active(job *v1alpha1.MiningJob) bool {
	return condition.Get(job.Status.Conditions).Holds == v1alpha1.ConditionReconciling
}

// followSpec starts or suspends a run as the spec asks, and reports whether it started one.
func (p *pass) followSpec() bool {
	spec, status := &p.job.Spec, &p.job.Status
	status.ObservedGeneration = p.job.Generation
	condition.Observe(status.Conditions, p.job.Generation)

	switch trigger := triggerOf(p.job); {
	case trigger == sameRun && (!spec.Suspend || status.CompletionTime != nil || restoring(status)):
		return false
	case spec.Suspend:
		p.clearRun()
		p.set(suspended())
		return false
	case trigger == newQuestion:
		status.Window = spec.LastSpan(p.now)
	}
	p.startAttempt(0)
	if err := plan.Validate(spec); err != nil {
		p.fail(failed(string(fault.InvalidSpec), err.Error()))
	}
	return true
}

func (p *pass) startAttempt(restarts int32) {
	spec, status := &p.job.Spec, &p.job.Status
	run := v1alpha1.Run{}
	if status.Run != nil {
		run = *status.Run
	}
	run.Attempt++
	run.Hash, run.SettingsHash, run.Restarts = runHash(spec), settingsHash(spec), restarts
	if spec.Rerun != "" {
		run.Rerun = spec.Rerun
	}
	p.clearRun()
	status.Run = &run
	status.StartTime = p.timestamp()
	p.set(starting())
}

func (p *pass) clearRun() {
	status := &p.job.Status
	status.StartTime, status.CompletionTime, status.Progress, status.Usage = nil, nil, nil, nil
	status.Findings = v1alpha1.Findings{}
}

// timestamp returns the time as a status keeps it.
func (p *pass) timestamp() *metav1.Time { return new(metav1.NewTime(p.now).Rfc3339Copy()) }
