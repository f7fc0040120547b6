package pool

// A Walker is one thread's depth-first search. It reuses one node for each depth, and gives the
// pool some of its work whenever another thread has none.
type Walker[Node any] struct {
	Pool *Pool[*Node]
	// Visit fills child from a branch of parent, and returns the number of the child's branches.
	// The child holds whatever an earlier visit left in it.
	Visit func(parent *Node, branch int, child *Node) int

	stack []*frame[Node]
}

type frame[Node any] struct {
	node Node
	// The walker has yet to take the branches [next, end).
	next, end int
	shared    bool
}

// Explore visits a branch and all that is below it, but for what it hands to the pool.
func (w *Walker[Node]) Explore(parent *Node, branch int) { w.explore(parent, branch, 0) }

func (w *Walker[Node]) explore(parent *Node, branch, depth int) {
	if depth == len(w.stack) {
		w.stack = append(w.stack, &frame[Node]{})
	}
	f := w.stack[depth]
	if f.next, f.end = 0, w.Visit(parent, branch, &f.node); f.end > 0 && w.Pool.Hungry() {
		w.share(depth)
	}
	for f.next < f.end && !w.Pool.Stopped() {
		f.next++
		w.explore(&f.node, f.next-1, depth+1)
	}
	if f.shared {
		w.stack[depth] = &frame[Node]{} // other threads may still read the node
	}
}

// share gives up the shallowest branches that are left, since those are the largest.
func (w *Walker[Node]) share(depth int) {
	for _, f := range w.stack[:depth+1] {
		// A node may refer to those above it, so they must last as long.
		if f.shared = true; f.next < f.end {
			w.Pool.Add(&f.node, f.next, f.end)
			f.next = f.end
			return
		}
	}
}
