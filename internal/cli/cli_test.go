package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/cli"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/miner/result"
)

// An outcome is all that a user sees of a command.
type outcome struct {
	code     int
	out, err string
}

func paydirt(ctx context.Context, stdin string, args ...string) outcome {
	var out, err strings.Builder
	terminal := &console.Console{In: strings.NewReader(stdin), Out: &out, Err: &err}
	code := terminal.Execute(ctx, cli.NewCommand(terminal), args)
	return outcome{code, out.String(), err.String()}
}

// itemsets returns "A B=utility/support" for each itemset of a successful -o json. The itemset's group
// or item, if any, comes first.
func (o outcome) itemsets(t *testing.T) string {
	t.Helper()
	return describe(o.document(t).Itemsets)
}

func (o outcome) tracked(t *testing.T) string {
	t.Helper()
	return describe(o.document(t).Tracked)
}

func (o outcome) document(t *testing.T) (document struct{ Itemsets, Tracked []result.Described }) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.out), &document); err != nil || o.code != 0 {
		t.Fatalf("%v: %+v", err, o)
	}
	return document
}

func describe(itemsets []result.Described) string {
	var sets []string
	for _, set := range itemsets {
		list := strings.Join(set.Group, " ") + set.For
		if list != "" {
			list += ": "
		}
		sets = append(sets, fmt.Sprintf("%s%s=%s/%d", list, strings.Join(set.Items, " "), set.Utility, set.Support))
	}
	return strings.Join(sets, ", ")
}

// expectFailure checks that the command wrote nothing but an error with this text.
func (o outcome) expectFailure(t *testing.T, code int, text string) {
	t.Helper()
	if o.code != code || o.out != "" || !strings.HasPrefix(o.err, "error: ") || !strings.Contains(o.err, text) {
		t.Errorf("got %+v, want code %d and an error with %q", o, code, text)
	}
}

// inFolder moves the test to a new folder with these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// orders has three orders, of which two share a receipt number across stores.
const orders = `store,receipt,day,sku,name,qty,margin,total
N,1,2026-03-01 23:30,A,Tea,2,1.5,3
N,1,2026-03-01 23:30,B,Scone,1,2,2
S,1,2026-03-02 10:00,A,Tea,1,1.5,1.5
S,1,2026-03-02 10:00,B,Scone,3,2,6
S,1,2026-03-02 10:00,"C,1",Jam,1,4,4
S,2,2026-03-03 10:00,A,Tea,4,1.5,6
`

// endless takes TKU far longer than any test runs.
func endless() string {
	var text strings.Builder
	for row := range 3000 {
		var items, utilities []string
		for item := range 90 {
			if hash := (row*7919 + item*104729) * (row + item*item + 1) % 1009; hash%8 != 0 {
				items, utilities = append(items, fmt.Sprint(item)), append(utilities, fmt.Sprint(1+hash%50))
			}
		}
		fmt.Fprintf(&text, "%s:0:%s\n", strings.Join(items, " "), strings.Join(utilities, " "))
	}
	return text.String()
}
