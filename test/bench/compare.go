package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/miner/query"
)

const compareHelp = `Runs paydirt and each peer in turn on every case, several times over, and prints the
medians, the ratios and whether the results agree. Compressed files are unpacked first.

A peer is NAME=COMMAND. The command is split at spaces and run with no shell, after these
are filled in:

  {file}     the data set
  {k}        k
  {border}   the k-th utility, for a peer that needs a threshold
  {out}      a file for the result, which is otherwise read from standard output

A command with {k} or {border} runs on the top-k cases, and any other on the skyline. One
name may have both kinds. Each line of a result is "utility<TAB>support<TAB>items" or
SPMF's "items #UTIL: utility". Peak memory never reads below this program's own, about 15 MiB.`

// A comparison holds the settings of one run of the compare command.
type comparison struct {
	paydirt, arguments string
	peers              []peer
	algorithms         []string
	ks                 []int
	runs               int
	limit, patience    time.Duration
	floor              time.Duration
	lead               float64
	work               string
}

// A problem is one query of one data set. Its k is 0 for the skyline.
type problem struct {
	dataset
	algorithm query.Algorithm
	k         int
}

type peer struct{ name, command string }

func (p peer) solves(problem problem) bool {
	return (strings.Contains(p.command, "{k}") || strings.Contains(p.command, "{border}")) == (problem.k > 0)
}

func compareCommand() *cobra.Command {
	var c comparison
	var peers []string
	var only, sweep string
	var shapes bool
	command := &cobra.Command{
		Use:   "compare [FILE|FOLDER]...",
		Short: "Time paydirt and its peers side by side",
		Long:  compareHelp,
		RunE: func(command *cobra.Command, paths []string) error {
			for _, text := range peers {
				name, line, _ := strings.Cut(text, "=")
				if !strings.Contains(line, "{file}") {
					return fmt.Errorf("--peer %q is not NAME=COMMAND with {file} in the command", text)
				}
				c.peers = append(c.peers, peer{name, line})
			}
			wanted, err := regexp.Compile(only)
			if err != nil {
				return fmt.Errorf("--only: %w", err)
			}
			if sweep != "" {
				return c.sweep(command.Context(), sweep, wanted, command.OutOrStdout())
			}
			datasets, err := prepare(paths, shapes, wanted, c.work)
			if err != nil {
				return err
			}
			problems, err := c.problems(datasets)
			if err != nil {
				return err
			}
			return c.run(command.Context(), problems, command.OutOrStdout())
		},
	}
	flags := command.Flags()
	flags.StringVar(&c.paydirt, "paydirt", "bin/paydirt", "the binary to measure")
	flags.StringVar(&c.arguments, "args", "", "more arguments for paydirt mine")
	flags.StringArrayVar(&peers, "peer", nil, "NAME=COMMAND; may repeat")
	flags.BoolVar(&shapes, "shapes", false, "add the generated shapes to the data sets")
	flags.StringVar(&sweep, "sweep", "", "instead, ask many questions of the real exports in this `folder`, and list the slowest first")
	flags.StringVar(&only, "only", "", "a regular expression for the names of the data sets, or of the sweep's cases, to use")
	flags.StringSliceVar(&c.algorithms, "algorithm", []string{"TKO", "SFU"}, "paydirt's algorithms")
	flags.IntSliceVarP(&c.ks, "k", "k", []int{100, 1000, 10000}, "values of k")
	flags.IntVar(&c.runs, "runs", 5, "runs to take the median of")
	flags.DurationVar(&c.patience, "patience", 10*time.Second, "repeat a command no more once its runs on a case add up to this")
	flags.DurationVar(&c.limit, "limit", 2*time.Minute, "stop a run after this long; a peer's ratio is then a lower bound")
	flags.Float64Var(&c.lead, "lead", 0, "also stop a peer, once past --floor, at this many times paydirt's time")
	flags.DurationVar(&c.floor, "floor", 100*time.Millisecond, "leave out of the means the cases that a peer ends sooner")
	flags.StringVar(&c.work, "work", "bin/bench-data", "the folder that keeps unpacked and generated data sets")
	return command
}

func (c comparison) problems(datasets []dataset) ([]problem, error) {
	var problems []problem
	for _, d := range datasets {
		for _, name := range c.algorithms {
			algorithm, ks := query.Algorithm(strings.ToUpper(name)), c.ks
			if algorithm == query.SFU {
				ks = []int{0}
			}
			for _, k := range ks {
				if err := (query.Query{Algorithm: algorithm, K: k}).Validate(); err != nil {
					return nil, err
				}
				problems = append(problems, problem{d, algorithm, k})
			}
		}
	}
	if len(problems) == 0 {
		return nil, errors.New("no data set to measure on: name files or folders, or set --shapes, and check --only")
	}
	return problems, nil
}

func (c comparison) run(ctx context.Context, problems []problem, out io.Writer) error {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	table := newTable(out, c.floor)
	for _, p := range problems {
		entries := c.race(ctx, p, filepath.Join(scratch, "result"))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		table.add(p, entries)
	}
	return table.finish()
}

// race returns paydirt's entry and then the peers'. They take turns, so that a change in the
// machine's load falls on all alike.
func (c comparison) race(ctx context.Context, p problem, resultFile string) []*entry {
	own := &entry{peer: peer{"paydirt", fmt.Sprintf("%s mine {file} --algorithm %s -o spmf %s", c.paydirt, p.algorithm, c.arguments)}}
	if p.k > 0 {
		own.command += " -k {k}"
	}
	entries := []*entry{own}
	for _, other := range c.peers {
		if other.solves(p) {
			entries = append(entries, &entry{peer: other})
		}
	}
	for round := range max(c.runs, 1) {
		for _, e := range entries {
			if e.err != nil || round > 0 && (e.stopped() || e.spent() >= c.patience) {
				continue
			}
			limit := c.limit
			if e != own && c.lead > 0 {
				limit = min(limit, max(c.floor, time.Duration(c.lead*float64(own.median().wall))))
			}
			e.run(ctx, strings.NewReplacer(
				"{file}", p.path, "{k}", strconv.Itoa(p.k), "{out}", resultFile,
				"{border}", strconv.FormatFloat(own.answer.border(), 'f', -1, 64),
			), resultFile, limit)
			if own.err != nil || own.stopped() {
				return entries[:1]
			}
		}
	}
	return entries
}
