package suggest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"paydirt.dev/paydirt/miner/dataset"
)

// A table hands out each of a sample's columns for at most one role.
type table struct {
	file string
	free []*column
}

type column struct {
	name   string
	values []string
}

func newTable(sample dataset.Sample) *table {
	t := &table{file: sample.File}
	for i, name := range sample.Columns {
		c := &column{name: strings.TrimSpace(name)}
		for _, row := range sample.Rows {
			c.values = append(c.values, row[i])
		}
		t.free = append(t.free, c)
	}
	return t
}

// take returns the column with the likeliest name whose values fit, or nil.
func (t *table) take(patterns []string, fits func(column) bool) *column {
	for _, pattern := range patterns {
		whole := regexp.MustCompile("^(" + pattern + ")$")
		if i := slices.IndexFunc(t.free, func(c *column) bool { return whole.MatchString(c.bareName()) && fits(*c) }); i >= 0 {
			return t.remove(i)
		}
	}
	return nil
}

// takeBest returns the column with the most distinct values among those that fit, or nil.
func (t *table) takeBest(fits func(column) bool) *column {
	best := -1
	for i, c := range t.free {
		if fits(*c) && (best < 0 || c.distinct() > t.free[best].distinct()) {
			best = i
		}
	}
	if best < 0 {
		return nil
	}
	return t.remove(best)
}

func (t *table) remove(i int) *column {
	c := t.free[i]
	t.free = slices.Delete(t.free, i, i+1)
	return c
}

func (c column) bareName() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, c.name)
}

// inSQL returns the name as an expression spells it.
func (c column) inSQL() string {
	if regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString(c.name) {
		return c.name
	}
	return `"` + strings.ReplaceAll(c.name, `"`, `""`) + `"`
}

func (c column) distinct() int { return len(slices.Compact(slices.Sorted(slices.Values(c.values)))) }

// filled allows for the few rows, such as totals, that are no order lines.
func (c column) filled() bool { return 10*c.count(`.`) >= 9*len(c.values) }

func (c column) numeric() bool {
	return c.mostly(`^\D{0,5}\d[\d.,' ]*\D{0,5}$`) && !c.mostly(`^\pL{1,2}\d+$`)
}
func (c column) dated() bool    { return c.mostly(`\d[-/.]\d+[-/.]\d|\d:\d\d`) }
func (c column) decimals() bool { return c.numeric() && !c.dated() && c.count(`\d[.,]\d*[1-9]`) > 0 }

// mostly reports whether nine in ten of the values that are there match.
func (c column) mostly(pattern string) bool {
	there := c.count(`.`)
	return there > 0 && 10*c.count(pattern) >= 9*there
}

func (c column) count(pattern string) (matches int) {
	compiled := regexp.MustCompile(pattern)
	for _, value := range c.values {
		if compiled.MatchString(value) {
			matches++
		}
	}
	return matches
}

// fractions reports whether the values are rates, such as 0.15, and not all 0.
func (c column) fractions() bool {
	sum := 0.0
	for _, value := range c.values {
		rate, err := strconv.ParseFloat(value, 64)
		if err != nil || rate < 0 || rate >= 1 {
			return false
		}
		sum += rate
	}
	return sum > 0
}

// inRuns reports whether values repeat, and only in adjacent rows, as an order's id does.
func (c column) inRuns() bool {
	runs := len(slices.Compact(slices.Clone(c.values)))
	return runs < len(c.values) && runs == c.distinct()
}

// sameThroughout reports whether c holds an order's figure and not a line's: one that several orders
// repeat on each of their lines.
func (c column) sameThroughout(order *column) bool {
	repeats := 0
	for i := 1; order != nil && i < len(c.values); i++ {
		if order.values[i] != order.values[i-1] {
			continue
		} else if c.values[i] != c.values[i-1] {
			return false
		}
		repeats++
	}
	return repeats > 2
}
