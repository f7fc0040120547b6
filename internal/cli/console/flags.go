package console

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paydirt.dev/paydirt/miner/report"
)

// Args accepts from least to most arguments, or any number from least up where most is negative.
func Args(least, most int, what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("missing %s", what)
		case most >= 0 && len(args) > most:
			return fmt.Errorf("unexpected argument %q: this command takes %s", args[most], what)
		}
		return nil
	}
}

// AddOutputFlags gives command -q and -o, which takes the formats. The first is the default.
func (c *Console) AddOutputFlags(command *cobra.Command, format *report.Format, formats ...report.Format) {
	*format = formats[0]
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = strings.ToLower(string(f))
	}
	AddChoiceFlag(command, "output", "o", "`format` of the result (default "+names[0]+")", names, func(name string) error {
		*format = formats[slices.Index(names, name)]
		return nil
	})
	command.Flags().BoolVarP(&c.Quiet, "quiet", "q", false, "write no progress or notes to standard error")
}

// Count returns the value of a flag that takes a whole number. pflag's own reads 010 as 8, and
// words its errors for Go programmers.
func Count[T int | int32](value *T) pflag.Value { return count[T]{value} }

type count[T int | int32] struct{ value *T }

func (c count[T]) Set(text string) error {
	number, err := strconv.ParseUint(text, 10, 31)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return errors.New("is too large")
	case err != nil:
		return errors.New("must be a count in plain digits, such as 20")
	}
	*c.value = T(number)
	return nil
}

func (c count[T]) String() string { return strconv.Itoa(int(*c.value)) }
func (count[T]) Type() string     { return "int" }

// AddChoiceFlag gives command a flag that takes one of the choices, in any case, and hands it to set.
func AddChoiceFlag(command *cobra.Command, name, shorthand, usage string, choices []string, set func(choice string) error) {
	last := len(choices) - 1
	list := strings.Join(choices[:last], ", ") + " or " + choices[last]
	command.Flags().FuncP(name, shorthand, usage+": "+list, func(text string) error {
		i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
		if i < 0 {
			return fmt.Errorf("must be %s", list)
		}
		return set(choices[i])
	})
	// This fails only for a flag that is not there, or that has a completion already.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}
