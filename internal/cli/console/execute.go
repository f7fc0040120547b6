package console

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/miner/fault"
)

// The exit codes.
const (
	// ExitFailure means that the data, a source, the output or the cluster failed the command.
	ExitFailure = 1
	// ExitUsage means that the command line or the manifest is wrong.
	ExitUsage = 2
	// ExitDifferent means that two results differ. It takes --exit-code, under which every failure
	// ends with [ExitUsage], as in diff(1).
	ExitDifferent = 1
)

// grace is how long an interrupted command has to clean up. One that waits for standard input
// never notices the interrupt.
const grace = time.Second

// Main runs root as this process and does not return. An interrupt cancels the command's context
// and then ends the process by that same signal, which tells a shell to leave its loop too.
func (c *Console) Main(root *cobra.Command, args []string) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithCancel(context.Background())
	code, ended := 0, make(chan struct{})
	go func() {
		defer close(ended)
		code = c.Execute(ctx, root, args)
	}()
	select {
	case <-ended:
		os.Exit(code)
	case received := <-signals:
		signal.Stop(signals)
		cancel()
		select {
		case <-ended:
		case <-time.After(grace):
		}
		raise(received.(syscall.Signal))
	}
}

func raise(received syscall.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) == nil {
		time.Sleep(grace)
	}
	// Windows has no such signals, and a shell's background jobs ignore the interrupt.
	os.Exit(128 + int(received))
}

// Execute runs root with args, reports any error, and returns the exit code.
func (c *Console) Execute(ctx context.Context, root *cobra.Command, args []string) int {
	root.SetArgs(args)
	root.SetIn(c.In)
	root.SetOut(c.Out)
	root.SetErr(c.Err)
	root.SilenceErrors, root.SilenceUsage = true, true
	// Cobra checks flags and arguments before this hook, so an error without it is one of usage.
	started := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := command.ValidateRequiredFlags()
		started = err == nil
		return err
	}
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errDifferent):
		return ExitDifferent
	case ctx.Err() != nil:
		return ExitFailure
	case !started:
		c.message(fmt.Sprintf("error: %v\nSee '%s --help'.", err, command.CommandPath()))
		return ExitUsage
	}
	c.message("error: " + err.Error())
	if fault.KindOf(err) == fault.InvalidSpec || c.exitCode {
		return ExitUsage
	}
	return ExitFailure
}
