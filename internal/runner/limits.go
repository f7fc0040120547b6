package runner

import (
	"strings"

	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
)

// timeoutError names the remedies that suit the spec and the stage that the run had reached.
func (r *Run) timeoutError(at miner.Progress) error {
	remedies := []string{"raise `timeout`"}
	switch {
	case at.Stage == miner.Reading:
		remedies = append(remedies, "read less data")
	case at.Stage != miner.Searching:
		remedies = append(remedies, "check the output's store", "ask for fewer itemsets or formats")
	case r.Spec.Algorithm == string(query.TKU):
		remedies = append(remedies, "set `algorithm` to TKO, which finds the same itemsets much sooner")
	case r.Spec.Constraints.MaxItems > 0:
		remedies = append(remedies, "lower `constraints.maxItems`")
	default:
		remedies = append(remedies, "set `constraints.maxItems`")
	}
	if r.InPod && at.Stage == miner.Searching {
		remedies = append(remedies, "raise `shards`")
	}
	if r.InPod {
		remedies = append(remedies, "give the pod more CPU in `pod.resources`")
	}
	return protocol.Timeout.Errorf("the timeout of %v passed in the stage %s: %s", r.Spec.Timeout.Duration, at.Stage, strings.Join(remedies, ", or "))
}

// memoryError names the remedies for what has outgrown the memory. Order lines never do, since they go to disk.
func (r *Run) memoryError(at miner.Progress) error {
	more, less := "allow more with --memory or on a larger machine", "lower `k`, or set `constraints.maxItems`"
	if r.InPod {
		more = "raise memory in `pod.resources.limits`"
	}
	switch {
	case at.Stage == miner.Reading:
		less = "read fewer distinct items, or smaller lookups"
	case at.Stage == miner.Searching && r.Spec.Algorithm == string(query.TKU):
		less = "set `algorithm` to TKO, which finds the same itemsets in less memory"
	}
	return fault.OutOfMemory.Errorf("the miner ran out of memory at its limit of %dMi, in the stage %s: %s, or %s", r.Memory>>20, at.Stage, more, less)
}
