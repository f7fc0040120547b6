package cli

import (
	"errors"
	"maps"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/cli/suggest"
)

// specFlags is the spec that a command's flags build.
type specFlags struct {
	spec v1alpha1.MiningJobSpec
	// blank tells the fields' types. Looking them up in spec would allocate its optional parts.
	blank v1alpha1.MiningJobSpec
	// files holds the arguments that stand for each source, by its path in the spec. A spec has no
	// way to name local files, standard input, or several places at once.
	files map[string][]string
	// names words each field as the command line sets it.
	names map[string]string
	// given lists the flags that were set, in order. One that takes no value has none.
	given []suggest.Flag
	// emptyBound says that --from or --to was given no text.
	emptyBound bool
}

func newSpecFlags() *specFlags {
	return &specFlags{files: map[string][]string{}, names: maps.Clone(wholes)}
}

// addTo gives command the sections' flags.
func (f *specFlags) addTo(command *cobra.Command, sections ...section) {
	for _, section := range sections {
		console.FlagGroup(command, section.title, func() {
			for _, s := range section.settings {
				f.add(command, s)
			}
		})
	}
}

func (f *specFlags) add(command *cobra.Command, s setting) {
	flags := command.Flags()
	kind := fieldAt(&f.blank, s.field).Kind()
	set := func(text string) error {
		if kind == reflect.Bool && text == "true" {
			f.given = append(f.given, suggest.Flag{Name: s.flag})
		} else if kind != reflect.Bool && text != "" {
			f.given = append(f.given, suggest.Flag{Name: s.flag, Value: text})
		}
		return f.set(s.field, text)
	}
	f.names[s.field] = dashed(s.flag)
	switch {
	case s.choices != nil:
		console.AddChoiceFlag(command, s.flag, "", s.usage, s.choices, set)
	case kind == reflect.Bool:
		flags.BoolFunc(s.flag, s.usage, set)
	case kind == reflect.Slice || kind == reflect.Struct:
		flags.Func(s.flag, s.usage+"; repeats", set)
	case len(s.flag) == 1:
		flags.FuncP(s.flag, s.flag, s.usage, set)
	default:
		flags.Func(s.flag, s.usage, set)
	}
}

func dashed(flag string) string { return strings.Repeat("-", min(len(flag), 2)) + flag }

// set gives the field at path a flag's value.
func (f *specFlags) set(path, text string) error {
	// A real tab is hard to type in a shell.
	if strings.HasSuffix(path, ".delimiter") && (text == "tab" || text == `\t`) {
		text = "\t"
	}
	if path == "dataset.lookups.source" {
		f.addLookup(text)
		return nil
	}
	if path == "dataset.where" {
		text = allOf(string(f.spec.Dataset.Where), text)
	}
	field := fieldAt(&f.spec, path)
	switch target := field.Addr().Interface().(type) {
	case *v1alpha1.Source:
		f.files[path] = append(f.files[path], text)
	case *[]v1alpha1.Match:
		column, equals := cutMatch(text)
		*target = append(*target, v1alpha1.Match{Column: v1alpha1.Expression(column), Equals: v1alpha1.ColumnName(equals)})
	case **metav1.Duration:
		duration, err := time.ParseDuration(text)
		if err != nil {
			return errors.New("must be a duration in h, m and s, such as 90s")
		}
		*target = &metav1.Duration{Duration: duration}
	case *v1alpha1.Bound:
		*target, f.emptyBound = v1alpha1.Bound(text), f.emptyBound || text == ""
	case *int32:
		return console.Count(target).Set(text)
	case *bool:
		on, err := strconv.ParseBool(text)
		*target = on
		return err
	default:
		if field.Kind() == reflect.Slice {
			field = appendZero(field)
		}
		field.SetString(text)
	}
	return nil
}

// cutMatch splits COLUMN=ITS_COLUMN at the last sign, since an expression on the left may have its own.
func cutMatch(text string) (column, equals string) {
	if at := strings.LastIndex(text, "="); at >= 0 {
		return text[:at], text[at+1:]
	}
	return text, ""
}

// allOf joins two conditions, either of which may be empty.
func allOf(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	enclose := func(condition string) string {
		if strings.Contains(condition, "--") {
			condition += "\n" // It may end in a comment.
		}
		return "(" + condition + ")"
	}
	return enclose(a) + " and " + enclose(b)
}

// addLookup starts a lookup, unless flags that came first have started one that lacks its file.
func (f *specFlags) addLookup(file string) {
	lookups := &f.spec.Dataset.Lookups
	if n := len(*lookups); n == 0 || f.files[v1alpha1.LookupSource(n-1)] != nil {
		*lookups = append(*lookups, v1alpha1.Lookup{})
	}
	f.files[v1alpha1.LookupSource(len(*lookups)-1)] = []string{file}
}

// fieldAt returns the field that has this path in a manifest, and allocates the structs on the way.
// In a list on the way, it takes the last element.
func fieldAt(spec *v1alpha1.MiningJobSpec, path string) reflect.Value {
	value := reflect.ValueOf(spec)
	for name := range strings.SplitSeq(path, ".") {
		if value.Kind() == reflect.Pointer && value.IsNil() {
			value.Set(reflect.New(value.Type().Elem()))
		}
		if value.Kind() == reflect.Slice && value.Len() == 0 {
			value = appendZero(value)
		} else if value.Kind() == reflect.Slice {
			value = value.Index(value.Len() - 1)
		}
		value = fieldNamed(reflect.Indirect(value), name)
	}
	return value
}

// fieldNamed returns the field with this name in JSON, or the zero Value.
func fieldNamed(object reflect.Value, name string) reflect.Value {
	for i := range object.NumField() {
		field := object.Field(i)
		tagged, _, _ := strings.Cut(object.Type().Field(i).Tag.Get("json"), ",")
		if tagged == "" {
			field = fieldNamed(field, name) // It is inline.
		}
		if tagged == name || tagged == "" && field.IsValid() {
			return field
		}
	}
	return reflect.Value{}
}

// appendZero adds an element to list, and returns it.
func appendZero(list reflect.Value) reflect.Value {
	list.Set(reflect.Append(list, reflect.Zero(list.Type().Elem())))
	return list.Index(list.Len() - 1)
}
