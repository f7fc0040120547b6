//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/source"
)

// TestTutorial does what docs/tutorial.md says, in one shell: it runs each sh block and saves each
// block that has a title. A text block is among what the block before it prints. If it shows an
// error, that block has to fail.
func TestTutorial(t *testing.T) {
	t.Parallel()
	must(t, deployDefault())
	folder := t.TempDir()
	clone := filepath.Join(folder, "paydirt")
	must(t, os.CopyFS(filepath.Join(clone, "examples"), os.DirFS(filepath.Join(checkout, "examples"))))

	const separator = "--- next block ---"
	var script strings.Builder
	var printed []string
	blocks := regexp.MustCompile("(?ms)^```(\\w+)(?: title=\"(.*?)\")?\n(.*?)^```")
	all := blocks.FindAllStringSubmatch(string(readFile(t, checkout, "docs/tutorial.md")), -1)
	for i, block := range all {
		switch language, title, text := block[1], block[2], block[3]; {
		case title != "":
			fmt.Fprintf(&script, "cat >%s <<'END'\n%sEND\n", title, text)
		case language == "sh":
			if i+1 < len(all) && strings.HasPrefix(all[i+1][3], "error: ") {
				text = fmt.Sprintf("if { %s} 2>&1; then exit 1; fi\n", text)
			}
			fmt.Fprintf(&script, "%secho %s\n", text, separator)
			printed = append(printed, "")
		case language == "text":
			printed[len(printed)-1] = text
		default:
			t.Fatalf("a reader would not know what to do with:\n%s", block[0])
		}
	}

	const identity = "export GIT_{AUTHOR,COMMITTER}_{NAME=reader,EMAIL=reader@example.com}\n"
	warehouse := "WAREHOUSE=" + testserver.StartPostgres(t, hostIP).Secret[source.KeyURI] + "\n"
	outputs := strings.Split(run(t, clone, "bash", "-euxo", "pipefail", "-c", identity+warehouse+script.String()), separator)
	for i, want := range printed {
		contains(t, "the output", outputs[i], want)
	}
}
