//go:build unix

package cli_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"paydirt.dev/paydirt/internal/cli"
	"paydirt.dev/paydirt/internal/cli/console"
)

// asCommand makes the test binary act as paydirt, for what only a whole process shows.
const asCommand = "PAYDIRT_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		terminal := console.Standard()
		terminal.Main(cli.NewCommand(terminal), os.Args[1:])
	}
	m.Run()
}

type process struct {
	*exec.Cmd
	in  io.WriteCloser
	out io.ReadCloser
	err strings.Builder
}

func start(t *testing.T, args string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), os.Args[0], strings.Fields(args)...)}
	p.Env, p.Stderr = append(os.Environ(), asCommand+"=1"), &p.err
	p.in, _ = p.StdinPipe()
	p.out, _ = p.StdoutPipe()
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

// expectEnd checks that the process ends silently, by the signal or with the code that stands for it.
func (p *process) expectEnd(t *testing.T, signal syscall.Signal) {
	t.Helper()
	err := p.Wait()
	if status := p.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != signal && status.ExitStatus() != 128+int(signal) || p.err.Len() > 0 {
		t.Errorf("ended with %v and %q, want a silent end by %v", err, p.err.String(), signal)
	}
}

func TestSignalEndsTheProcess(t *testing.T) {
	for name, searching := range map[string]bool{"while it waits for input": false, "while it searches": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := start(t, "mine - -k 1000 --algorithm TKU")
			// This is more than a pipe holds, so the command has started once it is written.
			if _, err := io.WriteString(p.in, endless()); err != nil {
				t.Fatal(err)
			}
			if searching {
				p.in.Close()
			}
			if err := p.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			if out, _ := io.ReadAll(p.out); len(out) > 0 {
				t.Errorf("an interrupted search wrote %q", out)
			}
			p.expectEnd(t, syscall.SIGINT)
		})
	}
}

func TestClosedPipeEndsTheProcessSilently(t *testing.T) {
	p := start(t, "mine - -k 30000 -q")
	_, _ = io.WriteString(p.in, "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15:0:1 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n")
	p.in.Close()
	if line, err := bufio.NewReader(p.out).ReadString('\n'); !strings.Contains(line, "UTILITY") {
		t.Fatalf("read %q: %v", line, err)
	}
	p.out.Close()
	p.expectEnd(t, syscall.SIGPIPE)
}

func TestRunningOutOfMemoryIsAMessage(t *testing.T) {
	p := start(t, "mine - -k 1 --transaction order --item sku --utility total --memory 64Mi")
	// Lines go to disk, but the names of items stay in memory. Writing fails once the process has ended.
	lines := bufio.NewWriter(p.in)
	_, err := lines.WriteString("order,sku,total\n")
	for item := 0; item < 10_000_000 && err == nil; item++ {
		_, err = fmt.Fprintf(lines, "%d,an item with a rather long name and the number %d,1\n", item/5, item)
	}
	_ = p.in.Close()
	if err := p.Wait(); p.ProcessState.ExitCode() != 1 || !strings.Contains(p.err.String(), "ran out of memory") || strings.Count(p.err.String(), "\n") != 1 {
		t.Errorf("ended with %v and %q", err, p.err.String())
	}
}
