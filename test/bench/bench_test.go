package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func answerOf(t *testing.T, text string) answer {
	t.Helper()
	path := filepath.Join(t.TempDir(), "result")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	a, err := readAnswer(path)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestAgreement(t *testing.T) {
	own := answerOf(t, "1 2 #SUP: 3 #UTIL: 9\n3 #SUP: 4 #UTIL: 5\n4 #SUP: 4 #UTIL: 5\n")
	for _, test := range []struct {
		other string
		k     int
		want  agreement
	}{
		{"5\t4\t4\n9\t3\t2 1\n5\t4\t3\n", 2, equal},
		{"2 1 #UTIL: 9.0 #SUP: 3\n4 #UTILITY:5\n", 2, fewerTies},
		{"2 1 #UTIL: 9\n4 #UTIL: 5\n", 0, fewerTies},
		{"2 1 #UTIL: 9\n4 #UTIL: 5\n", 3, different},
		{"2 1 #UTIL: 9\n4 #UTIL: 5\n4 #UTIL: 5\n", 3, different},
		{"3 #UTIL: 5\n4 #UTIL: 5\n", 2, different},
		{"3 #UTIL: 5\n4 #UTIL: 5\n", 0, different},
		{"1 5 #UTIL: 9\n3 #UTIL: 5\n4 #UTIL: 5\n", 2, different},
		{"", 2, different},
	} {
		if got := own.agreement(answerOf(t, test.other), test.k); got != test.want {
			t.Errorf("%q at k=%d: got %q, want %q", test.other, test.k, got, test.want)
		}
	}
}

func TestMeansTakeTheFastestPeerAboveTheFloor(t *testing.T) {
	took := func(name string, seconds ...int) *entry {
		e := &entry{peer: peer{name: name}}
		for _, s := range seconds {
			e.samples = append(e.samples, sample{wall: time.Duration(s) * time.Second, peakBytes: 1})
		}
		return e
	}
	var out strings.Builder
	table := newTable(&out, 2*time.Second)
	table.add(problem{}, []*entry{took("paydirt", 1), took("a", 2, 90, 1), took("b", 5)})
	table.add(problem{}, []*entry{took("paydirt", 1), took("a", 50), took("b", 8)})
	table.add(problem{}, []*entry{took("paydirt", 1), took("a", 10), took("b", 1)})
	if err := table.finish(); err != nil {
		t.Fatal(err)
	}
	wantRows(t, out.String(), `a \| 3 \| 0 \| 10.00 \| 2.00`, `the fastest \| 2 \| 0 \| 4.00 \| 2.00`)
}

func TestCompareRunsProcesses(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, script := range map[string]string{
		"data.txt": "",
		"paydirt":  `echo "1 2 #UTIL: 9"`,
		"told":     `echo "2 1 #UTIL: $1" > "$2"`,
		"wrong":    `echo "1 #UTIL: 9"`,
		"broken":   `echo no memory >&2; exit 3`,
		"endless":  `sleep 600`,
	} {
		if err := os.WriteFile(name, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	compare := func(args ...string) (string, error) {
		var out bytes.Buffer
		command := compareCommand()
		command.SilenceUsage, command.SilenceErrors = true, true
		command.SetOut(&out)
		command.SetArgs(append(args, "data.txt", "--paydirt=./paydirt", "-k=1", "--runs=2"))
		err := command.ExecuteContext(t.Context())
		return out.String(), err
	}
	out, err := compare("--peer=told=./told {border} {out} {file}", "--peer=broken=./broken {file}")
	if err != nil {
		t.Error(err)
	}
	wantRows(t, out, `TKO \| 1 \| told \| 2 .* equal`, `SFU \| \| broken .* exit status 3: no memory`)
	out, err = compare("--peer=endless=./endless {k} {file}", "--lead=2")
	if err != nil {
		t.Error(err)
	}
	wantRows(t, out, `endless \| 1 \| >.* stopped`)
	out, err = compare("--peer=wrong=./wrong {k} {file}")
	if err == nil {
		t.Error("a different result is no error")
	}
	wantRows(t, out, `wrong .* DIFFERENT`)
}

func TestTheSweepListsTheSlowestFirst(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("paydirt", []byte("#!/bin/sh\ncase \"$*\" in *shop/bakery*SFU*) sleep 600;; esac"), 0o700); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	command := compareCommand()
	command.SetOut(&out)
	command.SetArgs([]string{"--paydirt=./paydirt", "--sweep=shop", "--limit=1s", "--only=bakery by ticket_number in 1: (-k 10$|.*SFU)"})
	if err := command.ExecuteContext(t.Context()); err != nil {
		t.Error(err)
	}
	wantRows(t, out.String(), `-\|\n\| >.* in 1: --algorithm SFU \|\n.* in 1: -k 10 \|\n$`)
}

func wantRows(t *testing.T, table string, patterns ...string) {
	t.Helper()
	table = regexp.MustCompile(" +").ReplaceAllString(table, " ")
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(table) {
			t.Errorf("no row matches %s in\n%s", pattern, table)
		}
	}
}
