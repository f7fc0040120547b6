package cli

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"paydirt.dev/paydirt/internal/cli/console"
)

// A message that names a field with no flag would leave a user of the command line at a loss.
func TestEveryFieldThatTheLibraryNamesHasAFlag(t *testing.T) {
	flags := newSpecFlags()
	flags.addTo(NewCommand(&console.Console{}), slices.Concat(searchSections, dataSections)...)
	path, named := regexp.MustCompile("`(dataset|constraints)\\.[.a-zA-Z]+`"), 0
	err := filepath.WalkDir("../../miner", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		code, err := os.ReadFile(file)
		var tokens scanner.Scanner
		tokens.Init(token.NewFileSet().AddFile(file, -1, len(code)), code, nil, 0)
		for _, kind, text := tokens.Scan(); kind != token.EOF; _, kind, text = tokens.Scan() {
			for _, field := range path.FindAllString(text, -1) {
				if named++; flags.nameFlags(field) == field {
					t.Errorf("%s names %s, which has no flag", file, field)
				}
			}
		}
		return err
	})
	if err != nil || named == 0 {
		t.Errorf("%d fields are named: %v", named, err)
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	// The page lists the flags for reading a table once, and not again for each further table.
	repeated := regexp.MustCompile(`^(items|lookup)-`)
	for _, command := range NewCommand(&console.Console{}).Commands() {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(string(page), "`"+dashed(flag.Name)+"`") && !strings.Contains(string(page), "`"+dashed(repeated.ReplaceAllString(flag.Name, ""))+"`") {
				t.Errorf("docs/cli.md lacks %s of %s", dashed(flag.Name), command.Name())
			}
		})
	}
}

// Every start of the command defines every flag.
func BenchmarkNewCommand(b *testing.B) {
	for b.Loop() {
		NewCommand(&console.Console{})
	}
}
