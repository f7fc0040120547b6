package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
)

// newTestRoot returns the root of a search of data on one thread, before its first stage.
func newTestRoot(t *testing.T, data oracle.Data, q query.Query) (*root, goal.Goal) {
	t.Helper()
	db, err := data.Database(len(data))
	if err != nil {
		t.Fatal(err)
	}
	p := problem.New(t.Context(), db, q, 1, query.Shard{})
	g := p.NewGoal()
	return newRoot(newSearch(p), g), g
}

func paperRoot(t *testing.T) *root {
	t.Helper()
	r, g := newTestRoot(t, oracle.Paper(), query.Query{K: 100})
	if !r.nextStage(t.Context(), g) {
		t.Fatal("the root has no stage")
	}
	return r
}

func (r *root) name(item int32) string { return r.problem.Names[r.node.items[item]] }

// Table 7 of the paper.
func TestItemsAscendByTWU(t *testing.T) {
	r := paperRoot(t)
	var order strings.Builder
	for item := range r.node.items {
		order.WriteString(r.name(int32(item)))
	}
	if got, want := order.String(), "FGDBAEC"; got != want {
		t.Errorf("the order is %s, want %s", got, want)
	}
}

// Fig. 4 of the paper, as tid, iutil and rutil.
func TestInitialUtilityLists(t *testing.T) {
	want := map[string][][3]int64{
		"F": {{3, 5, 25}},
		"G": {{2, 5, 22}, {5, 2, 9}},
		"D": {{1, 2, 6}, {3, 12, 13}, {4, 6, 14}},
		"B": {{3, 4, 9}, {4, 8, 6}, {5, 4, 5}},
		"A": {{1, 5, 1}, {2, 10, 12}, {3, 5, 4}},
		"E": {{2, 6, 6}, {3, 3, 1}, {4, 3, 3}, {5, 3, 2}},
		"C": {{1, 1, 0}, {2, 6, 0}, {3, 1, 0}, {4, 3, 0}, {5, 2, 0}},
	}
	tids := []int64{3, 5, 2, 4, 1} // the rows are sorted by their items
	r, got := paperRoot(t), map[string][][3]int64{}
	for _, b := range r.node.branches {
		var list occurrences
		r.node.projections[0].occurrencesOf(b.item, &list)
		for _, v := range list.rows {
			var remaining int64
			for _, utility := range list.utilities[v.from:v.to] {
				remaining += utility
			}
			got[r.name(b.item)] = append(got[r.name(b.item)], [3]int64{tids[v.origin], v.utility, remaining})
		}
		slices.SortFunc(got[r.name(b.item)], func(a, b [3]int64) int { return int(a[0] - b[0]) })
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("utility lists (-want +got):\n%s", diff)
	}
}

// The sums of Fig. 4. C has only Z-elements, so RUZ leaves it nothing to extend, and EPB puts D first.
func TestBranchesAreBoundedByRUZAndOrderedByEPB(t *testing.T) {
	type bounds struct {
		Item          string
		Own, Extended int64
	}
	want := []bounds{{"D", 20, 53}, {"G", 7, 38}, {"A", 20, 37}, {"B", 16, 36}, {"F", 5, 30}, {"E", 15, 27}, {"C", 13, 0}}
	r := paperRoot(t)
	var got []bounds
	for _, b := range r.node.branches {
		got = append(got, bounds{r.name(b.item), b.own, b.extended})
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("branches (-want +got):\n%s", diff)
	}
}

// This is the walk through the example in docs/algorithms.md.
func TestTheDocumentedWalk(t *testing.T) {
	r, g := newTestRoot(t, oracle.Paper(), query.Query{K: 3})
	r.firstBorder(t.Context())(g)
	r.nextStage(t.Context(), g)
	w := r.worker(0, g, len(r.node.items))
	var steps []string
	var walk func(n *node, name string)
	walk = func(n *node, name string) {
		for i, b := range n.branches {
			name, border, child := name+r.problem.Names[n.items[b.item]], g.Need(b.support), &node{}
			branches := w.visit(n, i, child)
			step := []string{fmt.Sprintf("%s: bound %d, border %d", name, b.bound(), border)}
			for _, item := range child.optional {
				step = append(step, "optional "+r.problem.Names[item])
			}
			if steps = append(steps, strings.Join(step, ", ")); branches > 0 {
				walk(child, name)
			}
		}
	}
	walk(&r.node, "")
	want := []string{
		"D: bound 53, border 26, optional C",
		"DB: bound 40, border 26, optional C, optional E",
		"DE: bound 28, border 34", "DA: bound 26, border 34",
		"G: bound 38, border 34", "A: bound 37, border 34", "B: bound 36, border 34",
		"F: bound 30, border 34", "E: bound 27, border 34",
	}
	if diff := cmp.Diff(want, steps); diff != "" {
		t.Errorf("steps (-want +got):\n%s", diff)
	}
}
