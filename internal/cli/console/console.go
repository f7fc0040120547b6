// Package console hides the terminal from the paydirt and kubectl-paydirt commands: its width, the
// progress bar, signals and exit codes. Results go to standard output and all else to standard error.
package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

// A Console is a command's standard streams.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
	// Quiet drops the progress bar and the notes, but not warnings or errors.
	Quiet bool
	// Reword, if set, rewrites each note, warning and error.
	Reword func(message string) string
	// exitCode is the flag --exit-code.
	exitCode bool
}

// Standard returns the console of this process.
func Standard() *Console { return &Console{In: os.Stdin, Out: os.Stdout, Err: os.Stderr} }

// width returns the number of columns of w, or 0 where w is no terminal.
func width(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok {
		return 0
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	switch {
	case err != nil:
		return 0
	case columns == 0:
		// A pseudo-terminal has no size until someone sets one.
		return 80
	}
	return columns
}

// Note writes lines to standard error.
func (c *Console) Note(lines ...string) {
	if !c.Quiet {
		c.message(strings.Join(lines, "\n"))
	}
}

// Warn writes what even a quiet console has to say.
func (c *Console) Warn(text string) { c.message("warning: " + text) }

// message escapes each line of text, which may quote a user's data.
func (c *Console) message(text string) {
	if c.Reword != nil {
		text = c.Reword(text)
	}
	var printable strings.Builder
	for line := range strings.Lines(text) {
		printable.WriteString(report.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  ")) + "\n")
	}
	_, _ = fmt.Fprint(c.Err, printable.String())
}

// Report prints r, with its notes, then more, and its warnings.
func (c *Console) Report(ctx context.Context, format report.Format, r *result.Result, options report.Options, more ...string) error {
	if format == report.Parquet && width(c.Out) > 0 {
		return errors.New("a terminal cannot show Parquet: add > FILE.parquet to the command")
	}
	return c.Print(ctx, append(report.Notes(r, options), more...), func(out io.Writer, width int) error {
		options.Width = width
		return report.Write(out, format, r, options)
	}, r.Warnings...)
}

// Print lets write fill standard output, whose width is 0 unless it is a terminal, and adds notes
// and warnings.
func (c *Console) Print(ctx context.Context, notes []string, write func(out io.Writer, width int) error, warnings ...string) error {
	remark := func(notes []string) {
		c.Note(notes...)
		for _, warning := range warnings {
			c.Warn(warning)
		}
	}
	// On a terminal the notes come last, where they stay in view. Into a pipe they come first,
	// because a reader that stops early ends this process.
	columns := width(c.Out)
	if columns == 0 {
		remark(notes)
	}
	if err := write(stoppable{ctx, c.Out}, columns); err != nil {
		return fmt.Errorf("cannot write the result: %w", err)
	}
	if columns > 0 {
		remark(append([]string{""}, notes...))
	}
	return nil
}

// stoppable fails once its context ends, so that an interrupt also stops a long listing.
type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if s.ctx.Err() != nil {
		return 0, context.Cause(s.ctx)
	}
	return s.w.Write(p)
}
