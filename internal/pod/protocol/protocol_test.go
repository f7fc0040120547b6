package protocol

import (
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"paydirt.dev/paydirt/miner/fault"
)

func TestEnvironmentCarriesTheTask(t *testing.T) {
	for want, task := range map[string]Task{"run-3": {Namespace: "shop", Run: "run"}, "run-merged": {Namespace: "shop", Run: "run", Merge: true}} {
		env := map[string]string{"JOB_COMPLETION_INDEX": "3"}
		for _, variable := range task.Env() {
			if env[variable.Name] = variable.Value; variable.ValueFrom != nil {
				env[variable.Name] = map[string]string{"limits.cpu": "4", "limits.memory": "8589934592"}[variable.ValueFrom.ResourceFieldRef.Resource]
			}
		}
		got, err := ReadAssignment(func(name string) string { return env[name] })
		if err != nil || got != (Assignment{Task: task, Index: 3, Cores: 4, MemoryBytes: 8 << 30}) || got.Result() != want {
			t.Errorf("got %+v and %v", got, err)
		}
	}
	if _, err := ReadAssignment(func(string) string { return "" }); err == nil {
		t.Error("an empty environment passes")
	}
}

func TestFailureTravels(t *testing.T) {
	for err, code := range map[error]int{
		fault.InvalidData.Errorf("a.csv: row 2: bad"): ExitFatal,
		Timeout.Errorf("too slow"):                    ExitFatal,
		fault.SourceUnavailable.Errorf("down"):        ExitRetry,
		Interrupted.Errorf("evicted"):                 ExitInterrupted,
		errors.New("odd"):                             ExitRetry,
	} {
		got, ok := ParseFailure(FailureOf(err).String())
		if !ok || got != (Failure{fault.KindOf(err), err.Error()}) || got.ExitCode() != code {
			t.Errorf("%v arrives as %v with exit code %d", err, got, got.ExitCode())
		}
	}
	if got, ok := ParseFailure("Succeeded: all is well"); ok {
		t.Errorf("a made-up reason gives %v", got)
	}
}

func TestLongMessageKeepsItsPlaceAndItsRemedy(t *testing.T) {
	got := FailureOf(errors.New("a.csv: " + strings.Repeat("é", 5000) + ": set encoding")).Message
	if !strings.HasPrefix(got, "a.csv") || !strings.HasSuffix(got, "set encoding") || len(got) > maxMessage {
		t.Errorf("got %q", got)
	}
}

func FuzzParseFailure(f *testing.F) {
	f.Add("Timeout: \x1b[2Ja\nb\xff" + strings.Repeat("€", 400))
	f.Fuzz(func(t *testing.T, text string) {
		got, _ := ParseFailure(text)
		if len(got.Message) > maxMessage || !utf8.ValidString(got.Message) || strings.ContainsFunc(got.Message, unicode.IsControl) {
			t.Errorf("got %q", got.Message)
		}
	})
}
