package runner

import (
	"strings"

	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner"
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
