package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/suggest"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
)

// sampleRows is enough to see orders of several lines, and gaps in a column.
const sampleRows = 1000

// preview returns the start of the order lines.
func (f *specFlags) preview(ctx context.Context, stdin io.Reader) (dataset.Sample, error) {
	table, err := plan.Table(v1alpha1.LinesSource, f.spec.Dataset.Table, f.opener(stdin))
	if err != nil {
		return dataset.Sample{}, err
	}
	return dataset.Preview(ctx, table, sampleRows)
}

// guide shows the columns of the order lines, and ends with a command that mines them.
func (f *specFlags) guide(sample dataset.Sample) string {
	suggestion := suggest.For(sample)

	var text strings.Builder
	fmt.Fprintf(&text, "%s holds order lines, and no flag says what its columns mean.\n\n", report.Printable(sample.File))
	listColumns(&text, sample, suggestion.Flags)
	switch {
	case slices.ContainsFunc(suggestion.Flags, func(flag suggest.Flag) bool { return flag.Value == suggest.Unknown }):
		text.WriteString("\nA file with no header needs --header, and one with a whole order in each row --format Baskets.\n")
		text.WriteString("Otherwise, put the right name in place of " + suggest.Unknown + ":\n")
	case suggestion.Export != "":
		text.WriteString("\nThis looks like " + suggestion.Export + ". Check the flags, then paste:\n")
	default:
		text.WriteString("\nThe names and values suggest these flags. Check them, then paste:\n")
	}
	return text.String() + "\n  " + f.command(suggestion.Flags)
}

func listColumns(out io.Writer, sample dataset.Sample, flags []suggest.Flag) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "COLUMN\tSUGGESTED\tFIRST VALUES")
	for i, name := range sample.Columns {
		var role string
		if at := slices.IndexFunc(flags, func(flag suggest.Flag) bool { return strings.EqualFold(flag.Value, name) }); at >= 0 {
			role = "--" + flags[at].Name
		}
		var values []string
		for _, row := range sample.Rows {
			if len(values) < 3 && row[i] != "" && !slices.Contains(values, row[i]) {
				values = append(values, row[i])
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", report.Printable(name), role, report.Shorten(report.Printable(strings.Join(values, " | ")), 56))
	}
	_ = table.Flush() // It writes to memory.
}

// command returns the command line so far, with those of the suggested flags that it does not have.
func (f *specFlags) command(suggested []suggest.Flag) string {
	var wanted []suggest.Flag
	if f.spec.Algorithm != string(query.SFU) {
		wanted = []suggest.Flag{{Name: "k", Value: "10"}, {Name: "disjoint"}}
	}
	wanted = append(wanted, suggest.Flag{Name: "min-affinity", Value: "2"})
	given := func(flag suggest.Flag) bool {
		// The user's filter adds to the one that an export needs.
		adds := flag.Name == "where" || flag.Name == "order-column"
		return slices.ContainsFunc(f.given, func(other suggest.Flag) bool { return other == flag || other.Name == flag.Name && !adds })
	}

	words := []string{"paydirt mine"}
	for _, file := range f.files[v1alpha1.LinesSource] {
		if len(file) > 1 && file[0] == '-' {
			file = "./" + file
		}
		words = append(words, argument(file))
	}
	for _, flag := range slices.Concat(f.given, slices.DeleteFunc(append(wanted, suggested...), given)) {
		if words = append(words, dashed(flag.Name)); flag.Value != "" {
			words = append(words, argument(flag.Value))
		}
	}
	return strings.Join(words, " ")
}

// argument quotes a word for the shell. It leaves out a URL that may hold a credential, since
// standard error ends up in logs.
func argument(word string) string {
	if regexp.MustCompile(`^(?i:http|postgres)\w*://.*[@?]`).MatchString(word) {
		return "URL"
	}
	return shellLine(word)
}

// A replay keeps the start of a stream that can be read only once.
type replay struct {
	io.Reader
	start bytes.Buffer
}

// replayed is more than the rows of a sample take.
const replayed = 1 << 20

func (r *replay) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if r.start.Len() < replayed {
		r.start.Write(p[:n])
	}
	return n, err
}

// again returns the stream from its start. After the part that was kept, it may have a gap.
func (r *replay) again() io.Reader { return io.MultiReader(&r.start, r.Reader) }
