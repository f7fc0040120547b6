//go:build data

// Package data_test holds the real paydirt binary against public data sets, which the project does
// not keep. DATA names their folder; the yardstick's source is beside it.
package data_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var dataFolder, paydirt, yardstick string

func TestMain(m *testing.M) {
	tools, err := os.MkdirTemp("", "paydirt-data")
	if err == nil {
		err = build(tools)
	}
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(tools)
	os.Exit(code)
}

func build(tools string) error {
	if dataFolder = os.Getenv("DATA"); !filepath.IsAbs(dataFolder) {
		return fmt.Errorf("DATA is %q: set it to the absolute path of the data folder, or run make test-data", dataFolder)
	}
	paydirt, yardstick = filepath.Join(tools, "paydirt"), filepath.Join(tools, "yardstick")
	if _, err := output("", "go", "build", "-o", paydirt, "paydirt.dev/paydirt/cmd/paydirt"); err != nil {
		return err
	}
	_, err := output(filepath.Join(dataFolder, "..", "yardstick"), "go", "build", "-buildvcs=false", "-o", yardstick)
	return err
}

func output(folder, program string, args ...string) ([]byte, error) {
	var messages bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = folder, &messages
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, &messages)
	}
	return out, nil
}

// A result is the part of paydirt's JSON that the tests read.
type result struct {
	ItemsetCount int
	Itemsets     []itemset
	Warnings     []string
}

type itemset struct {
	Group         []string
	For           string
	Items, Labels []string
	Utility       string
	Support       int64
}

// String returns the itemset's group or item if it has one, its utility, its support and its items,
// between tabs.
func (s itemset) String() string {
	cells := slices.Concat(s.Group, []string{s.Utility, fmt.Sprint(s.Support)}, s.Items)
	if s.For != "" {
		cells = slices.Insert(cells, len(s.Group), s.For)
	}
	return strings.Join(cells, "\t")
}

func decodeResult(t *testing.T, text []byte) (r result) {
	t.Helper()
	if err := json.Unmarshal(text, &r); err != nil {
		t.Fatal(err)
	}
	if r.ItemsetCount != len(r.Itemsets) {
		t.Errorf("itemsetCount is %d, but there are %d itemsets", r.ItemsetCount, len(r.Itemsets))
	}
	return r
}

// mined runs paydirt in folder, and returns a line for each itemset.
func mined(t *testing.T, folder string, args ...string) (lines []string) {
	t.Helper()
	out, err := output(folder, paydirt, append(args, "-o", "json")...)
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range decodeResult(t, out).Itemsets {
		lines = append(lines, set.String())
	}
	return lines
}

func wantLines(t *testing.T, what string, want, got []string) {
	t.Helper()
	if len(want) == 0 {
		t.Errorf("%s: no itemset is expected, so the case proves nothing", what)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%.3000s", what, diff)
	}
}
