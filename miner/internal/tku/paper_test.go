package tku

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

func newProblem(t testing.TB, data oracle.Data, q query.Query) *problem.Problem {
	t.Helper()
	db, err := data.Database(2)
	if err != nil {
		t.Fatal(err)
	}
	return problem.New(t.Context(), db, q, 1, query.Shard{})
}

// paper returns a search of the paper's Table 1 with k = 4, and the whole UP-Tree of its Fig. 1.
func paper(t *testing.T) (*search, *level) {
	t.Helper()
	p := newProblem(t, oracle.Paper(), query.Query{Algorithm: query.TKU, K: 4})
	s := newSearch(p, p.NewGoal())
	return s, s.buildTree(t.Context())
}

func (s *search) name(item database.Item) string { return s.problem.Names[item] }

func (s *search) item(name string) database.Item {
	return database.Item(slices.Index(s.problem.Names, name))
}

func want[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestItemTables(t *testing.T) {
	s, root := paper(t)
	var twu, miu, mau []int64
	for _, name := range "ABCDEFG" {
		item := s.item(string(name))
		twu = append(twu, s.survey.Items[item].TWU)
		miu, mau = append(miu, s.columns.of(item).miu), append(mau, s.columns.of(item).mau)
	}
	want(t, "Table 3, TWU", []int64{65, 61, 96, 58, 88, 30, 38}, twu)
	want(t, "Table 4, miu", []int64{5, 4, 1, 2, 3, 5, 2}, miu)
	// The paper prints 5, 3 and 6 for A, C and D, which are below their utilities in T2 and T3.
	want(t, "Table 5, mau", []int64{10, 8, 6, 12, 6, 5, 5}, mau)

	var order []string
	for _, e := range root.header {
		order = append(order, s.name(e.item))
	}
	want(t, "header table", []string{"C", "E", "A", "B", "D", "G", "F"}, order)
	bc := suffix{items: []database.Item{s.item("B"), s.item("C")}}
	want(t, "Example 4, MIU of BC", 15, s.columns.minimum(bc, 3))
	want(t, "MAU of BC", 42, s.columns.maximum(bc, 3))
}

func TestPreEvaluationMatrix(t *testing.T) {
	s, _ := paper(t)
	var items []database.Item
	for _, name := range "ABCDEFG" {
		items = append(items, s.item(string(name)))
	}
	got := map[string]int64{}
	for x, row := range s.problem.PairMatrix(t.Context(), items) {
		for y, pair := range row {
			if pair.Utility != 0 {
				got[s.name(items[x])+s.name(items[y])] = pair.Utility
			}
		}
	}
	want(t, "Fig. 3", map[string]int64{
		"AB": 9, "AC": 28, "AD": 24, "AE": 24, "AF": 10, "AG": 15,
		"BC": 17, "BD": 14, "BE": 18, "BG": 6,
	}, got)
	b := bounds{search: s}
	for utility := range maps.Values(got) {
		b.add(utility)
	}
	b.raise()
	want(t, "Example 5, the border", 18, s.goal.Need(goal.AnySupport))
}

// nodes describes each node as count and utility, under the names on its path from the root.
func (s *search) nodes(t *tree) map[string]string {
	paths, nodes := make([]string, len(t.nodes)), map[string]string{}
	for at, n := range t.nodes[1:] {
		paths[at+1] = paths[n.parent] + s.name(t.header[n.rank].item)
		nodes[paths[at+1]] = fmt.Sprint(n.count, n.utility)
	}
	return nodes
}

func TestNodeUtilities(t *testing.T) {
	s, root := paper(t)
	want(t, "Fig. 1", map[string]string{
		"C": "5 13", "CA": "1 6", "CAD": "1 8",
		"CE": "4 27", "CEA": "2 31", "CEAG": "1 27", "CEAB": "1 13", "CEABD": "1 25", "CEABDF": "1 30",
		"CEB": "2 23", "CEBD": "1 20", "CEBG": "1 11",
	}, s.nodes(&root.tree))
	s.raiseByNU(&root.tree)
	want(t, "the border", []result.StrategyBorder{{Strategy: "NU", Utility: 27}}, s.stats.Borders)
}

func TestDescendants(t *testing.T) {
	s, root := paper(t)
	got := map[string]string{}
	for pair, support := range root.descendants(s.pool.Stopped) {
		got[s.name(pair[0])+s.name(pair[1])] = fmt.Sprint(support, s.columns.minimum(suffix{items: pair[:]}, support))
	}
	// The paper prints 3 for G, which leaves out its support of 2.
	want(t, "Table 6", map[string]string{"CE": "4 16", "CA": "3 18", "CB": "3 15", "CD": "3 9", "CG": "2 6", "CF": "1 6"}, got)
	s.raiseByMD(&root.tree)
	want(t, "the border", []result.StrategyBorder{{Strategy: "MD", Utility: 9}}, s.stats.Borders)
}

// D's pattern base is CA (8), CEAB (25) and CEB (20). At a border of 40, DLU takes A's 5 off the first
// two. That leaves B and E an estimate of 40, and C, which is on every path, becomes optional.
func TestLocalTree(t *testing.T) {
	s, root := paper(t)
	s.goal.Seed(slices.Repeat([]goal.Point{{Utility: 40}}, 4))
	w, local := s.newWorker(len(root.header)), &level{}
	d := slices.IndexFunc(root.header, func(e entry) bool { return e.item == s.item("D") })
	w.grow(root, branch{rank: rank(d)}, local)
	want(t, "the tree of D", map[string]string{"E": "2 28", "EB": "2 40"}, s.nodes(&local.tree))
}
