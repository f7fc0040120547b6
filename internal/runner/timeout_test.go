package runner

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner"
)

func TestTimeoutNamesTheRemedy(t *testing.T) {
	for want, spec := range map[string]v1alpha1.MiningJobSpec{
		"set `algorithm` to TKO":                          {Algorithm: "TKU"},
		"set `constraints.maxItems`, or raise `shards`":   {Algorithm: "TKO"},
		"lower `constraints.maxItems`, or raise `shards`": {Algorithm: "SFU", Constraints: v1alpha1.Constraints{MaxItems: 9}},
	} {
		spec.Timeout = &metav1.Duration{Duration: time.Hour}
		run := Run{Spec: &spec, InPod: true}
		if got := run.timeoutError(miner.Progress{Stage: miner.Searching}).Error(); !strings.Contains(got, want) {
			t.Errorf("got %q, want ...%s...", got, want)
		}
	}
}
