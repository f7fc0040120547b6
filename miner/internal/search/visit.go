package search

import (
	"cmp"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// A visit is the work on one branch. Its itemset is the parent's prefix and the branch's item, and
// becomes the child's prefix. An extension is that itemset with more of the items left in its rows.
type visit struct {
	parent, child *node
	branch        branch
	// need is the least utility that the goal asks of the itemset. An extension needs no less.
	need int64
	// point is the itemset's exact utility and support.
	point goal.Point
	// rows counts the itemset's rows, cells what is left in them, and longest the most left in one.
	rows, cells, longest int
	// allowed is the number of items that maxItems lets an extension add, and room the number that
	// one can add: no more than its rows have left.
	allowed, room int
}

// visit offers the itemset of one of parent's branches, and makes child the node of its extensions.
// It returns the number of the child's branches. It finds exact utilities, so there is one phase.
func (w *worker) visit(parent *node, branch int, child *node) int {
	if child.byRows = parent.byRows; parent.byRows != nil && !w.transposed {
		return w.visitByRows(parent, branch, child)
	}
	v := &visit{parent: parent, child: child, branch: parent.branches[branch]}
	// The need has risen since the branch was made.
	if v.need = w.goal.Need(v.branch.support); v.branch.bound() < v.need {
		return 0
	}
	if w.closure != nil && parent.skipsAnItem(v.branch) {
		return 0
	}
	if w.collect(v); w.conflictsRuleOut(v) {
		return 0
	}
	w.perfect, w.secondary = w.perfect[:0], w.secondary[:0]
	if w.extensionsRemain(v) {
		defer w.local.reset(w.present)
		w.classify(v)
	}
	if extend := w.offer(v); !extend {
		return 0
	}
	w.project(v)
	if w.prefersRows(v) {
		goByRows(w.problem, child)
	} else {
		w.branch(v)
	}
	return len(child.branches)
}

// collect is step 1. It follows the item's utility lists to the rows that hold the itemset.
func (w *worker) collect(v *visit) {
	parent, child := v.parent, v.child
	child.prefix = append(append(child.prefix[:0], parent.prefix...), parent.items[v.branch.item])
	child.optional = append(child.optional[:0], parent.optional...)

	w.occurrences = resized(w.occurrences, len(parent.projections))
	v.point.Support = v.branch.support
	for i := range parent.projections {
		utility, cells, longest := parent.rowsOf(v.branch.item)[i].occurrencesOf(v.branch.item, &w.occurrences[i])
		v.point.Utility += utility
		v.rows, v.cells, v.longest = v.rows+len(w.occurrences[i].rows), v.cells+cells, max(v.longest, longest)
	}
	if w.problem.Partners != nil {
		w.keepPartners(v)
	}
	v.allowed = w.problem.MaxItems - len(child.prefix) - len(child.optional)
	v.room = min(v.allowed, v.longest)
	if w.problem.MinSupport > 1 {
		w.discountGiant(v)
	}
	w.count(v.rows + v.cells)
}

// extensionsRemain starts step 2. It reports whether any extension is left to search for, after it
// has offered those that maxItems lets it find at once.
func (w *worker) extensionsRemain(v *visit) bool {
	if v.branch.extended < v.need || v.room <= 0 {
		return false
	}
	if v.allowed == 1 && w.offersPlainly(v) {
		w.offerSingles(v)
		return false
	}
	if w.condense(v); !w.hasPrimary(v) {
		return false
	}
	offered := v.allowed == 2 && w.offersPlainly(v) && w.offerPairs(v)
	return !offered
}

// hasPrimary reports whether any item is primary, as EFIM calls one whose subtree
// bound reaches the need. Most visits end here, before they have copied a row.
//
// An extension in the result starts with a primary item, so each row is cut to start at its first.
// An extension that starts with another item then seems to be in fewer rows than it is. That does no
// harm: its bound is below the need, and holds for any part of its rows too.
func (w *worker) hasPrimary(v *visit) bool {
	for i := range w.occurrences {
		o := &w.occurrences[i]
		if needed := fewest(w.problem, v.child); needed == 1 && v.room >= v.longest {
			w.subtree.addRoughly(o)
		} else {
			w.subtree.add(o, needed, v.room)
		}
		o.scattered = o.scattered && v.rows+v.cells > cachedCells // few cells are in the cache by now
	}
	w.present = w.subtree.present(w.present, w.occurrences, v.rows+v.cells, v.branch.item+1, int32(len(v.parent.items)))
	w.primary = w.primary[:0]
	for _, item := range w.present {
		b := &w.subtree.branches[item]
		if b.bound() >= v.need && b.promising(w.goal, w.problem.MinSupport) {
			w.primary, w.slots[item] = append(w.primary, item), 1
		}
		*b = branch{}
	}
	if len(w.primary) == 0 {
		return false
	}
	// A closed itemset needs every perfect extension, which only whole rows show.
	if w.closure == nil && len(w.primary) < len(w.present) {
		for i := range w.occurrences {
			w.occurrences[i].trim(w.slots)
		}
	}
	w.clearSlots(w.primary)
	return true
}

// classify ends step 2. It sorts the items into perfect extensions, secondary items and the rest.
// Dropping the rest is DGU at every depth: no extension that holds one can reach the need.
func (w *worker) classify(v *visit) {
	for i := range w.occurrences {
		w.local.add(&w.occurrences[i], v.room)
	}
	for _, item := range w.present {
		switch t := &w.local.totals[item]; {
		case t.bound < v.need:
		case t.support == v.point.Support:
			w.perfect = append(w.perfect, item)
		case t.support >= w.problem.MinSupport && t.bound >= w.goal.Need(t.support):
			w.secondary = append(w.secondary, item)
		}
	}
	inDatabase := func(item int32) database.Item { return v.parent.items[item] }
	w.perfect, w.secondary = w.problem.SettlePerfect(w.perfect, w.secondary, inDatabase, v.longest <= v.allowed)
}

// offer is step 3. It offers the itemset and its perfect extensions to the goal as one family, and
// reports whether there are other extensions to search.
func (w *worker) offer(v *visit) (extend bool) {
	child, best := v.child, v.branch.own
	for _, item := range w.perfect {
		best += max(w.local.totals[item].utility, 0)
		child.optional = append(child.optional, v.parent.items[item])
	}
	v.room -= len(w.perfect)
	extend = len(w.secondary) > 0 && v.room > 0
	if best < v.need && !extend || w.closure != nil && !w.close(v) {
		return false
	}
	if best >= v.need {
		w.goal.Offer(goal.Family{Items: child.prefix, Optional: w.optionalUtilities(v), Point: v.point})
	}
	return extend
}

// close moves the perfect extensions into the prefix, since a closed itemset leaves none out. It
// reports whether that is closed. If not, it lacks an item that comes earlier in the order or was
// dropped, and so do all its extensions.
func (w *worker) close(v *visit) bool {
	child := v.child
	child.prefix, child.optional = append(child.prefix, child.optional...), child.optional[:0]
	for _, item := range w.perfect {
		v.point.Utility += w.local.totals[item].utility
	}
	return len(child.prefix) <= w.problem.MaxItems && w.closure.Closed(child.prefix[len(w.problem.Include):])
}

// optionalUtilities returns the child's optional items with their utilities in its rows: first
// those of the parent, whose utilities the rows carry, and then the new ones.
func (w *worker) optionalUtilities(v *visit) []goal.PerfectExtension {
	w.optional = zeroed(w.optional, len(v.child.optional))
	inherited := len(v.parent.optional)
	for i := 0; i < len(w.occurrences) && inherited > 0; i++ {
		w.occurrences[i].addOptional(w.optional[:inherited])
	}
	for j, item := range v.child.optional {
		if w.optional[j].Item = item; j >= inherited {
			w.optional[j].Utility = w.local.totals[w.perfect[j-inherited]].utility
		}
	}
	return w.optional
}

// project is step 4. It copies the rows into the child, with only the secondary items and those in
// a fresh order.
func (w *worker) project(v *visit) {
	child, totals := v.child, w.local.totals
	slices.SortFunc(w.secondary, func(a, b int32) int { return cmp.Or(weakestFirst(totals[a], totals[b]), int(a-b)) })
	items := len(w.secondary)
	child.items = resized(child.items, items)
	for i, item := range w.secondary {
		child.items[i], w.slots[item] = v.parent.items[item], int32(1+i)
	}
	for i, item := range w.perfect {
		w.slots[item] = int32(1 + items + i)
	}
	child.projections = resized(child.projections, 1)
	p := &child.projections[0]
	if w.builder.merging = mergeNear; w.planning {
		w.builder.merging = mergeAll
	}
	w.builder.start(p, layout{
		slots: w.slots, items: int32(items), heads: int32(items), fewest: fewest(w.problem, child),
		oldOptional: int32(len(v.parent.optional)), newOptional: int32(len(w.perfect)),
	}, v.rows)
	for i := range w.occurrences {
		w.builder.add(&w.occurrences[i])
	}
	w.clearSlots(w.secondary)
	w.clearSlots(w.perfect)
	if w.closure != nil {
		p.absorbOptional(len(w.perfect))
	}
}

// branch ends step 4. It makes a branch of each item that is primary in the child's order.
func (w *worker) branch(v *visit) {
	child, p, items := v.child, &v.child.projections[0], len(v.child.items)
	needed := fewest(w.problem, child)
	w.subtree.add(p.all(), needed, v.room)
	child.chooseBranches(w.subtree.branches[:items], w.goal, w.problem.MinSupport)
	switch {
	case w.planning || v.longest > v.allowed: // these bounds depend on the order of the rows, and ignore maxItems
	case len(p.rows) < w.manyRows:
		if w.isHard() {
			w.conflicts.dropBranches(child, v.need)
		}
	case len(p.items) < longRow*len(p.rows) && w.pairs.reset(child, w.search):
		w.pairs.addBounds(p, needed)
		child.tighten(w.goal, w.problem.MinSupport, &w.pairs)
	}
	if !w.planning && len(p.rows) >= w.manyRows {
		w.condensing.chooseEnds(child, w.subtree.branches)
	}
	child.makeLists(0, &w.builder, &w.subtree, needed)
	clear(w.subtree.branches[:items])
}

// fewest returns how many items an extension of n's prefix has to add. A shorter row counts only
// towards itemsets below minItems, so it can go.
func fewest(p *problem.Problem, n *node) int {
	return max(1, p.MinItems-len(n.prefix)-len(n.optional))
}
