package console

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"paydirt.dev/paydirt/miner/report"
)

const (
	// barDelay spares a short run the flicker.
	barDelay = 200 * time.Millisecond
	barCells = 24
	// echo is what a terminal adds to the line at an interrupt.
	echo = "^C"
)

// A Bar shows progress on one line of a terminal. It writes nothing anywhere else. It uses no
// escape sequences, so it needs nothing of the terminal but the carriage return.
type Bar struct {
	out   io.Writer
	start time.Time
	// drawn is the width of what is on the line.
	drawn int
	// note is nil once it has written the advice.
	note func(lines ...string)
}

// Bar starts a progress bar on standard error. The caller must clear it.
func (c *Console) Bar() *Bar {
	if c.Quiet || width(c.Err) == 0 || os.Getenv("TERM") == "dumb" {
		return &Bar{note: c.Note}
	}
	return &Bar{out: c.Err, start: time.Now(), note: c.Note}
}

// Visible reports whether anyone can see the bar.
func (b *Bar) Visible() bool { return b.out != nil }

// Show redraws the bar. A negative fraction means that it is not known.
func (b *Bar) Show(stage string, fraction float64, detail string) {
	if !b.Visible() || time.Since(b.start) < barDelay {
		return
	}
	// A line that wraps can't be cleared, and some terminals wrap on reaching the last column.
	room := width(b.out) - len(echo) - 1
	line := barLine(stage, fraction, time.Since(b.start), detail, room)
	size := uniseg.StringWidth(line)
	_, _ = fmt.Fprint(b.out, "\r", line, strings.Repeat(" ", max(min(b.drawn, room)-size, 0)))
	b.drawn = size
}

// Advise writes the first advice that is not empty as a note, even where there is no bar to see.
func (b *Bar) Advise(advice string) {
	if advice != "" && b.note != nil {
		b.Clear()
		b.note("this search is hard: " + advice)
		b.note = nil
	}
}

// Clear leaves the line empty, with the cursor at its start.
func (b *Bar) Clear() {
	if b.drawn > 0 {
		blank := max(min(b.drawn+len(echo), width(b.out)-1), 0)
		_, _ = fmt.Fprint(b.out, "\r", strings.Repeat(" ", blank), "\r")
		b.drawn = 0
	}
}

// Work words the detail of a search's progress.
func Work(nodes int64, border string) string {
	var work []string
	if nodes > 0 {
		work = append(work, fmt.Sprintf("%d nodes", nodes))
	}
	if border != "" {
		work = append(work, "border "+border)
	}
	return strings.Join(work, ", ")
}

// barLine fits "Searching ██████░░░░░░  50% 12s  detail" into room columns. The detail is cut
// first, and then the cells.
func barLine(stage string, fraction float64, elapsed time.Duration, detail string, room int) string {
	figures := elapsed.Truncate(time.Second).String()
	if fraction >= 0 {
		fraction = min(fraction, 1)
		figures = fmt.Sprintf("%3d%% %s", int(100*fraction), figures)
		if cells := min(barCells, room/3); cells >= barCells/3 {
			full := int(fraction * float64(cells))
			figures = strings.Repeat("█", full) + strings.Repeat("░", cells-full) + " " + figures
		}
	}
	line := strings.TrimRight(fmt.Sprintf("%-9s %s  %s", stage, figures, detail), " ")
	return report.Shorten(report.Printable(line), room)
}
