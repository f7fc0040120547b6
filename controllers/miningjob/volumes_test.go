package miningjob

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/internal/pod/protocol"
)

func TestVolumes(t *testing.T) {
	const lake, feed = `{volume: {claimName: lake}}`, `{http: {url: a, secretName: feed}}`
	for _, test := range []struct {
		spec  string
		merge bool
		// readOnly has each mounted folder.
		readOnly map[string]bool
	}{
		{`{dataset: {source: {s3: {url: a}}}}`, false, map[string]bool{}},
		{`{dataset: {source: ` + lake + `, items: {source: {configMap: {name: names, key: a}}}}}`, false,
			map[string]bool{protocol.ClaimDir("lake"): true, protocol.ConfigMapDir("names"): true}},
		{`{dataset: {source: ` + lake + `, items: {source: ` + feed + `}}, output: ` + lake + `}`, false,
			map[string]bool{protocol.ClaimDir("lake"): false, protocol.SecretDir("feed"): true}},
		{`{dataset: {source: {gcs: {url: a, secretName: a}}, lookups: [{source: ` + lake + `}, {source: {azure: {url: a, secretName: b}}}]},
		   output: {gcs: {url: a, secretName: c}, postgres: {secretName: d}}}`, false, map[string]bool{
			protocol.ClaimDir("lake"): true, protocol.SecretDir("a"): true, protocol.SecretDir("b"): true, protocol.SecretDir("c"): true, protocol.SecretDir("d"): true,
		}},
		{`{dataset: {source: ` + feed + `}, output: {s3: {url: a, secretName: store}}}`, true,
			map[string]bool{protocol.SecretDir("store"): true}},
	} {
		volumes := volumesOf(parseSpec(t, test.spec), step{task: protocol.Task{Merge: test.merge}})
		got := map[string]bool{}
		for _, mount := range volumes.mounts {
			got[mount.MountPath] = mount.ReadOnly
		}
		if diff := cmp.Diff(test.readOnly, got); diff != "" || len(volumes.volumes) != len(got) {
			t.Errorf("%s has %d volumes:\n%s", test.spec, len(volumes.volumes), diff)
		}
	}
}
