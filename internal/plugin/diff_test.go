package plugin

import (
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/result"
)

// grouped returns a result with one itemset for each letter, in the group of that name.
func grouped(letters string) *result.Result {
	r := &result.Result{Items: []result.Item{{Name: "tea", Support: 1}}}
	for i, letter := range strings.Split(letters, "") {
		if i == 0 || letters[i] != letters[i-1] {
			r.Groups = append(r.Groups, result.Group{Values: []string{letter}})
		}
		r.Itemsets = append(r.Itemsets, result.Itemset{Key: result.Key{Group: int32(len(r.Groups) - 1)}, Items: []int32{0}, Support: 1})
	}
	return r
}

func TestAResultIsCutInTheListWhereTheHeadEnds(t *testing.T) {
	for _, test := range []struct{ head, whole, want string }{
		{"aacc", "abbbcccd", "abbbcc"},
		{"aaaacc", "acd", "ac"},
		{"aac", "aaadd", "aaa"},
		{"", "ab", ""},
	} {
		r := grouped(test.whole)
		if cutAtEndOf(grouped(test.head), r); len(r.Itemsets) != len(test.want) {
			t.Errorf("%+v: %d itemsets are left", test, len(r.Itemsets))
		}
	}
}
