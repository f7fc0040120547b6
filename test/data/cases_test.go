//go:build data

package data_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A smallCase is a line of cases.jsonl: one run of paydirt mine on a small export.
type smallCase struct {
	// Case is the folder, and Args are written for a shell.
	Case, Args string
	// Top is the first itemset. With Stops as well, either outcome is right.
	Top    *itemset
	Labels []string
	// Stops is part of the error, and Warns is part of a warning.
	Stops, Warns string
}

func TestSmallExports(t *testing.T) {
	file, err := os.Open(filepath.Join(dataFolder, "cases", "cases.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	cases := json.NewDecoder(file)
	for more := true; more; more = cases.More() {
		var c smallCase
		if err := cases.Decode(&c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Case, func(t *testing.T) {
			t.Parallel()
			c.check(t, "paydirt mine "+c.Args+" -q -o json")
			if strings.HasPrefix(c.Stops, "--") {
				c.Stops = "`dataset." // A manifest has fields in place of flags.
			}
			c.check(t, "paydirt mine "+c.Args+" -q --dry-run | paydirt run -f - --claim data=. -q -o json")
		})
	}
}

func (c smallCase) check(t *testing.T, script string) {
	t.Helper()
	out, messages, err := shell(filepath.Join(dataFolder, "cases", c.Case), script)
	if err != nil || c.Stops != "" && c.Top == nil {
		if err == nil || c.Stops == "" || !strings.Contains(messages, c.Stops) {
			t.Errorf("%s\nwant the itemset %v or an error with %q, got %v\n%s", script, c.Top, c.Stops, err, messages)
		}
		return
	}
	found := decodeResult(t, out)
	if c.Top != nil {
		if len(found.Itemsets) == 0 {
			t.Fatalf("%s\nfound nothing: %s", script, messages)
		}
		top := found.Itemsets[0]
		if top.String() != c.Top.String() || c.Labels != nil && !slices.Equal(c.Labels, top.Labels) {
			t.Errorf("%s\nwant %v %q, got %v %q", script, c.Top, c.Labels, top, top.Labels)
		}
	}
	if !strings.Contains(strings.Join(found.Warnings, "\n"), c.Warns) || !strings.Contains(messages, c.Warns) {
		t.Errorf("%s\nwant a warning with %q, got %q and on standard error %q", script, c.Warns, found.Warnings, messages)
	}
}

// shell runs a script in folder, with paydirt on the PATH.
func shell(folder, script string) (out []byte, messages string, err error) {
	var stderr strings.Builder
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Stderr = folder, &stderr
	command.Env = append(os.Environ(), "PATH="+filepath.Dir(paydirt)+":"+os.Getenv("PATH"))
	out, err = command.Output()
	return out, stderr.String(), err
}

// One of these days has an invoice with 64 free lines, whose subsets all tie.
func TestEveryDayGivesAResult(t *testing.T) {
	days, err := filepath.Glob(filepath.Join(dataFolder, "exports", "online-retail-by-day", "*.csv"))
	if err != nil || len(days) != 20 {
		t.Fatalf("%d daily files: %v", len(days), err)
	}
	for _, day := range days {
		t.Run(filepath.Base(day), func(t *testing.T) {
			t.Parallel()
			lines := mined(t, "", append([]string{"mine", day}, strings.Fields(retailFlags+"-k 10")...)...)
			if len(lines) < 10 || len(lines) > 10+10_000 {
				t.Errorf("%d itemsets", len(lines))
			}
		})
	}
}
