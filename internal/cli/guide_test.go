//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/cli/console"
)

// pasted runs the last line of a guide in a shell.
func pasted(t *testing.T, guide outcome) outcome {
	t.Helper()
	guide.expectFailure(t, console.ExitUsage, "COLUMN")
	lines := strings.Split(strings.TrimSpace(guide.err), "\n")
	shell := exec.Command("bash", "-c", `paydirt() { "$SELF" "$@" -o json; }; `+lines[len(lines)-1])
	var messages strings.Builder
	shell.Env, shell.Stderr = append(os.Environ(), asCommand+"=1", "SELF="+os.Args[0]), &messages
	out, _ := shell.Output()
	return outcome{shell.ProcessState.ExitCode(), string(out), guide.err + messages.String()}
}

// pairedOrders has 20 orders of tea with a scone, among 200 of two other products.
func pairedOrders(header string) string {
	rows := []string{header}
	for order := range 220 {
		id := "R" + strings.Repeat("i", order+1)
		if order < 20 {
			rows = append(rows, id+";Tea;1.5", id+";Scone;2.5")
		} else {
			rows = append(rows, id+";Bread;1", id+";Milk;1")
		}
	}
	return strings.Join(rows, "\n")
}

func TestTheSuggestedCommandWorksUnchanged(t *testing.T) {
	for file, header := range map[string]string{
		"sales.csv":              "receipt;product;total",
		"-it's $(touch x) !.csv": "\"`k` $HOME 'a'\";\"two\nlines\x1b[2J\";\"it's \"\"net\"\"\"",
	} {
		inFolder(t, map[string]string{file: pairedOrders(header)})
		guide := paydirt(t.Context(), "", "mine", "--delimiter", ";", "--closed", "--", file)
		if got := pasted(t, guide).itemsets(t); got != "Scone Tea=80/20" {
			t.Errorf("got %q from %s", got, guide.err)
		}
		if files, _ := os.ReadDir("."); len(files) != 1 || strings.Contains(guide.err, "\x1b") || !strings.Contains(guide.err, "Tea | Scone") {
			t.Errorf("the folder has %v after %q", files, guide.err)
		}
	}
}

func TestTheGuideReadsStandardInputAgain(t *testing.T) {
	paydirt(t.Context(), orders, "mine", "-", "-k", "3").
		expectFailure(t, console.ExitUsage, "paydirt mine - -k 3 --disjoint --min-affinity 2 --transaction receipt --item sku --label name --quantity qty --unit-profit margin\n")
}

func TestTheSuggestedFilterStaysBesideTheUsers(t *testing.T) {
	const shopify = "Name,Financial Status,Lineitem name,Lineitem quantity,Lineitem price\n#1,voided,Tea,1,2.50\n"
	guide := paydirt(t.Context(), shopify, "mine", "-", "--where", "Name is not null")
	guide.expectFailure(t, console.ExitUsage, "--where 'Name is not null'")
	guide.expectFailure(t, console.ExitUsage, "not in ('voided'")
}
