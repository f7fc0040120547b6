// Package fault gives errors a kind, so that a caller can tell what is worth retrying and what a
// user has to change without reading the message.
package fault

import (
	"errors"
	"fmt"
)

// Kind says who can mend an error. The operator shows it as the reason of a condition.
type Kind string

const (
	// InvalidSpec means that the request contradicts itself or the data.
	InvalidSpec Kind = "InvalidSpec"
	// InvalidData means that the data is malformed, ambiguous or past a stated limit.
	InvalidData Kind = "InvalidData"
	// SourceRefused means that the source answered no: it is not there, or access is denied.
	SourceRefused Kind = "SourceRefused"
	// SourceUnavailable means that the source is down or broke off. Another try may succeed.
	SourceUnavailable Kind = "SourceUnavailable"
	// SourceChanged means that the shards of one run did not read the same data.
	SourceChanged Kind = "SourceChanged"
	// TooFewTransactions means that the data has fewer transactions than were required. It may be late.
	TooFewTransactions Kind = "TooFewTransactions"
	// OutOfMemory means that the run needs more memory than it may use.
	OutOfMemory Kind = "OutOfMemory"
	// OutOfScratch means that data that does not fit in memory has no room on disk either.
	OutOfScratch Kind = "OutOfScratch"
	// ResultTooLarge means that the result does not fit where it has to go.
	ResultTooLarge Kind = "ResultTooLarge"
	// OutputRefused means that the place for the output is not there, or access is denied.
	OutputRefused Kind = "OutputRefused"
	// OutputUnavailable means that the place for the output is down. Another try may succeed.
	OutputUnavailable Kind = "OutputUnavailable"
	// Internal is the kind of every error that has no other.
	Internal Kind = "InternalError"
)

// Errorf formats an error of this kind. It wraps as [fmt.Errorf] does.
func (k Kind) Errorf(format string, args ...any) error {
	return &kinded{kind: k, error: fmt.Errorf(format, args...)}
}

// Transient reports whether the same request may succeed later with nothing changed.
func (k Kind) Transient() bool {
	return k == SourceUnavailable || k == OutputUnavailable || k == Internal
}

// KindOf returns the kind of the outermost error in err's chain that has one.
func KindOf(err error) Kind {
	if k, ok := errors.AsType[*kinded](err); ok {
		return k.kind
	}
	return Internal
}

type kinded struct {
	error
	kind Kind
}

func (e *kinded) Unwrap() error { return e.error }
