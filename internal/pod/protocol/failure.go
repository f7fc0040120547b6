package protocol

import (
	"slices"
	"strings"
	"unicode"

	"paydirt.dev/paydirt/miner/fault"
)

const (
	// ExitRetry is the exit code of a pod whose successor may succeed.
	ExitRetry = 1
	// ExitFatal is the exit code of a pod that another try would not help. It is to fail the Job.
	ExitFatal = 65
	// ExitInterrupted is the exit code of a pod that was told to stop, which does not count as a try. It is
	// also that of a process which SIGTERM kills before it can handle the signal.
	ExitInterrupted = 128 + 15
)

// The reasons that a pod adds to those of package fault.
const (
	// Timeout means that the pod ran for longer than spec.timeout.
	Timeout fault.Kind = "Timeout"
	// Interrupted means that the pod was told to stop, as on eviction.
	Interrupted fault.Kind = "Interrupted"
	// ResultUnreachable means that the pod could not read or write its run's MiningResults.
	ResultUnreachable fault.Kind = "ResultUnreachable"
)

// maxMessage stays below the kubelet's share for each container of a pod with twelve.
const maxMessage = 900

// A Failure is why a pod ended without a result.
type Failure struct {
	Reason  fault.Kind
	Message string
}

// FailureOf returns the failure that err stands for.
func FailureOf(err error) Failure {
	return Failure{Reason: fault.KindOf(err), Message: oneLine(err.Error())}
}

// ParseFailure reads a termination message, which it does not trust. It reports false for one that
// is not a [Failure]'s.
func ParseFailure(text string) (Failure, bool) {
	reason, message, _ := strings.Cut(text, ": ")
	known := []fault.Kind{
		fault.InvalidSpec, fault.InvalidData, fault.SourceRefused, fault.SourceUnavailable, fault.SourceChanged,
		fault.TooFewTransactions, fault.OutOfMemory, fault.OutOfScratch,
		fault.ResultTooLarge, fault.OutputRefused, fault.OutputUnavailable, fault.Internal,
		Timeout, Interrupted, ResultUnreachable,
	}
	if !slices.Contains(known, fault.Kind(reason)) {
		return Failure{}, false
	}
	return Failure{Reason: fault.Kind(reason), Message: oneLine(message)}, true
}

// String returns the termination message.
func (f Failure) String() string { return string(f.Reason) + ": " + f.Message }

// ExitCode returns [ExitRetry], [ExitFatal] or [ExitInterrupted].
func (f Failure) ExitCode() int {
	switch {
	case f.Reason == Interrupted:
		return ExitInterrupted
	case f.Reason.Transient() || f.Reason == ResultUnreachable:
		return ExitRetry
	default:
		return ExitFatal
	}
}

// oneLine makes text short and printable. It cuts the middle, as the remedy is at the end.
func oneLine(text string) string {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text))
	if len(text) <= maxMessage {
		return text
	}
	const gap = " ... "
	const half = (maxMessage - len(gap)) / 2
	return strings.ToValidUTF8(text[:half]+gap+text[len(text)-half:], "")
}
