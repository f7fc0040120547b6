//go:build integration

package report_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

func startChromium(t *testing.T) context.Context {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(context.WithoutCancel(t.Context()), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// A tab fails its test on a script's error, a browser's complaint, or a request for another file.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func newTab(t *testing.T, browser context.Context) tab {
	ctx, closeTab := chromedp.NewContext(browser)
	var mutex sync.Mutex
	var problems []string
	err := chromedp.Listen(ctx, func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			problems = append(problems, event.ExceptionDetails.Text+" "+event.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			problems = append(problems, event.Entry.Text)
		case *network.EventRequestWillBeSent:
			if !strings.HasSuffix(event.Request.URL, "/report.html") {
				problems = append(problems, "a request for "+event.Request.URL)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		closeTab()
		mutex.Lock()
		defer mutex.Unlock()
		for _, problem := range problems {
			t.Error(problem)
		}
	})
	return tab{t, ctx}
}

func open(t *testing.T, browser context.Context, r *result.Result) tab {
	p := newTab(t, browser)
	p.load(r)
	return p
}

// load opens r's report, and checks that it fits a phone as well as a desktop.
func (p tab) load(r *result.Result) {
	file := filepath.Join(p.t.TempDir(), "report.html")
	if err := os.WriteFile(file, []byte(write(p.t, report.HTML, r, report.Options{})), 0o600); err != nil {
		p.t.Fatal(err)
	}
	p.do(chromedp.Navigate("file://" + filepath.ToSlash(file)))
	for _, width := range []int64{360, 1200} {
		p.resize(width)
		if got := evaluate[int64](p, "document.documentElement.scrollWidth"); got > width {
			p.t.Errorf("the page is %d pixels wide in a window of %d", got, width)
		}
	}
}

func (p tab) do(action chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, action); err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) click(selector string) { p.do(chromedp.Click(chromedp.CSS(selector))) }

// resize also waits for the frame in which the plot is drawn again.
func (p tab) resize(width int64) {
	p.do(chromedp.EmulateViewport(width, 900, chromedp.EmulateTouch))
	p.await(`[...document.querySelectorAll("#plot:not([hidden]) svg")].every(svg => svg.viewBox.baseVal.width === svg.clientWidth)`)
}

func (p tab) press(selector, keys string) { p.do(chromedp.SendKeys(chromedp.CSS(selector), keys)) }

// set gives a field a value, as choosing or entering it would.
func (p tab) set(selector, value string) {
	evaluate[bool](p, fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change"))`, selector, value))
}

// tap touches the middle of an element with a finger.
func (p tab) tap(selector string) {
	at := evaluate[[]float64](p, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width/2, box.y + box.height/2];
	})(document.querySelector(%q))`, selector))
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at[0], Y: at[1]}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, touch); err != nil {
			p.t.Fatal(err)
		}
	}
}

// await returns once a condition holds in the page.
func (p tab) await(condition string) {
	p.t.Helper()
	if _, err := chromedp.Run(p.ctx, chromedp.Poll[bool](condition)); err != nil {
		p.t.Fatal(err)
	}
}

// print returns the text of each sheet that the page is printed on.
func (p tab) print() []string {
	printed, err := chromedp.Call(p.ctx, page.PrintToPDF, page.PrintToPDFParams{})
	if err != nil {
		p.t.Fatal(err)
	}
	command := exec.CommandContext(p.ctx, "pdftotext", "-layout", "-", "-")
	command.Stdin = bytes.NewReader(printed.Data)
	text, err := command.Output()
	if err != nil {
		p.t.Fatal(err)
	}
	return strings.Split(string(text), "\f")
}

func evaluate[T any](p tab, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

func textsOf(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent)", selector)
}

func (p tab) texts(selector string) []string { return evaluate[[]string](p, textsOf(selector)) }

// expect checks the text of every element that selector matches.
func (p tab) expect(selector string, want ...string) {
	p.t.Helper()
	p.expectValues(textsOf(selector), want...)
}

func (p tab) expectValues(expression string, want ...string) {
	p.t.Helper()
	if got := evaluate[[]string](p, expression); !slices.Equal(got, want) {
		p.t.Errorf("%s (-want +got):\n%s", expression, cmp.Diff(want, got))
	}
}
