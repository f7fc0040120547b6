package console

import (
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

func TestAQuietConsoleStillWarns(t *testing.T) {
	var out, errors strings.Builder
	quiet := Console{Out: &out, Err: &errors, Quiet: true}
	err := quiet.Report(t.Context(), report.Table, &result.Result{Warnings: []string{"ties \x1b[2Jwere cut"}}, report.Options{})
	if want := "warning: ties \\x1b[2Jwere cut\n"; err != nil || errors.String() != want || out.Len() > 0 {
		t.Errorf("got %q, %q and %v, want only %q", out.String(), errors.String(), err, want)
	}
}
