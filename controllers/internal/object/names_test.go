package object

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
)

func TestLabelsAreValidAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	for _, unit := range []string{"a", "a.", "ab-", "abc."} {
		for count := 1; len(unit)*count < 253; count++ {
			name := strings.Repeat(unit, count) + "z"
			label := Label(name)
			if validation.IsValidLabelValue(label) != nil || validation.IsDNS1123Subdomain(label) != nil || seen[label] || len(name) <= 63 && label != name {
				t.Fatalf("%s gives %s", name, label)
			}
			seen[label] = true
		}
	}
}

// If the hash changes, an upgrade loses sight of the children of active runs.
func TestHashIsPinned(t *testing.T) {
	if got := Hash("abc"); got != "xj4bnp4pah" {
		t.Errorf("got %s", got)
	}
}
