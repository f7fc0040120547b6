package v1alpha1

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
)

// MaxKWithoutOutput is the largest k whose result can be expected to fit in a payload.
const MaxKWithoutOutput = 20_000

// Default sets what the API server sets from the schema.
func (s *MiningJobSpec) Default() {
	if s.Algorithm == "" {
		s.Algorithm = string(query.TKO)
	}
	if s.Shards == 0 {
		s.Shards = 1
	}
	if s.Output != nil && s.Output.Formats == nil {
		s.Output.Formats = []string{"CSV"}
	}
}

// Query returns what the spec asks the search to find.
func (s *MiningJobSpec) Query() query.Query {
	q := query.Query{Algorithm: query.Algorithm(s.Algorithm), K: int(s.K), PerItem: s.PerItem, Constraints: s.Constraints.forSearch()}
	for _, items := range s.Track {
		q.Track = append(q.Track, items)
	}
	return q
}

// The paths of a spec's sources.
const (
	LinesSource = "dataset.source"
	ItemsSource = "dataset.items.source"
)

// LookupSource returns the path of a lookup's source.
func LookupSource(index int) string { return fmt.Sprintf("dataset.lookups[%d].source", index) }

// Sources yields each source with its path in the spec, the order lines' first.
func (d *Dataset) Sources() iter.Seq2[string, *Source] {
	return func(yield func(string, *Source) bool) {
		more := yield(LinesSource, &d.Source) && (d.Items == nil || yield(ItemsSource, &d.Items.Source))
		for i := range d.Lookups {
			more = more && yield(LookupSource(i), &d.Lookups[i].Source)
		}
	}
}

// Validate returns an error of kind [fault.InvalidSpec] for a spec that the API server would refuse.
// It leaves the rules on formats and columns to the data set's reader, which applies them to the
// command line as well. Limits on lengths, and the pod's settings, matter only in a cluster.
func (s *MiningJobSpec) Validate() error {
	if err := s.Query().Validate(); err != nil {
		return err
	}
	problems := []error{s.Dataset.validateWindow(), s.Output.validate(s.Shards)}
	live := false
	for path, source := range s.Dataset.Sources() {
		problems = append(problems, source.validate(path))
		live = live || source.Postgres != nil
	}
	excluded := func(item string) bool { return slices.Contains(s.Constraints.Exclude, item) }
	return errors.Join(append(problems,
		refuse(s.K > MaxKWithoutOutput && s.Output == nil,
			"`output` is required where `k` is above %d, because the result would not fit in the cluster", MaxKWithoutOutput),
		refuse(s.Shards < 0 || s.Shards > query.MaxShards, "`shards` must be from 1 to %d", query.MaxShards),
		refuse(s.Shards > 1 && live, "a postgres source can't be sharded, because each shard's query might see other rows"),
		refuse(slices.ContainsFunc(s.Constraints.Include, excluded), "an item must not be in both `constraints.include` and `constraints.exclude`"),
		refuse(repeats(s.Constraints.Include), "`constraints.include` must list each item once"),
		refuse(slices.Contains(s.Constraints.Include, "") || excluded(""), "`constraints.include` and `constraints.exclude` must not list an empty item"),
		refuse(strings.Trim(s.Constraints.MinAffinity, ".") != s.Constraints.MinAffinity, "`constraints.minAffinity` needs a digit on each side of its point, as in 0.5"),
		refuse(s.Dataset.MinTransactions < 0, "`dataset.minTransactions` must be at least 1"),
		refuse(slices.ContainsFunc(s.Track, func(b Bundle) bool { return slices.Contains(b, "") }), "`track` must not list an empty item"),
		refuse(s.Timeout != nil && s.Timeout.Duration <= 0, "`timeout` must be a positive duration"),
		refuse(s.TTLSecondsAfterFinished != nil && *s.TTLSecondsAfterFinished < 0, "`ttlSecondsAfterFinished` must not be negative"),
	)...)
}

func repeats(list []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(list)))) < len(list)
}

func refuse(broken bool, format string, args ...any) error {
	if !broken {
		return nil
	}
	return fault.InvalidSpec.Errorf(format, args...)
}

// matches compiles the pattern on each call, which keeps the work out of every program's start.
func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }
