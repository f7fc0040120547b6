package score

import (
	"context"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/result"
)

// A worker tallies the blocks that one thread is given.
type worker struct {
	Options
	paths *paths
	pairs *pairs

	buffer database.Block
	chunk  chunk
	// ids names the chunk's transactions, where orders are listed.
	ids []string
	// joined holds the occurrences of each prefix of the current path.
	joined [][]occurrence

	tallies      []tally
	pairSupports []int32
}

func newWorker(p pass, paths *paths, brackets []bracket, pairs *pairs) *worker {
	w := &worker{
		Options: p.Options, paths: paths, pairs: pairs, chunk: newChunk(len(p.census.supports), p.census.transactions),
		joined: make([][]occurrence, 1), tallies: make([]tally, len(paths.lists)), pairSupports: make([]int32, len(pairs.partners)),
	}
	for i, list := range paths.lists {
		if w.tallies[i] = newTally(brackets[i]); p.Shares {
			w.tallies[i].shares = make([]int64, len(list))
		}
	}
	return w
}

func (w *worker) add(ctx context.Context, b database.Block) {
	from := int32(0)
	for t, to := range b.Ends {
		if w.chunk.transactions == w.chunk.width {
			w.flush(ctx)
		}
		if w.chunk.add(b.Items[from:to], b.Utilities[from:to]); w.Orders {
			w.ids = append(w.ids, b.IDs[t])
		}
		from = to
	}
}

// flush tallies the chunk, and empties it.
func (w *worker) flush(ctx context.Context) {
	for _, item := range w.chunk.present {
		w.pairs.count(&w.chunk, item, w.pairSupports)
		if tree := w.paths.byRoot[item]; len(tree) > 0 && ctx.Err() == nil {
			w.joined[0] = w.chunk.occurrences(item, w.joined[0])
			w.walk(tree)
		}
	}
	w.chunk.reset()
	w.ids = w.ids[:0]
}

// walk tallies the paths that start with one item, whose occurrences are joined already.
func (w *worker) walk(tree []path) {
	depth := 1 // how many items of the latest path are joined
	for i := range tree {
		p := &tree[i]
		for depth = min(depth, p.shared); depth < len(p.items) && len(w.joined[depth-1]) > 0; depth++ {
			if depth == len(w.joined) {
				w.joined = append(w.joined, nil)
			}
			w.joined[depth] = join(w.joined[depth-1], w.chunk.row(p.items[depth]), w.joined[depth])
		}
		if found := w.joined[depth-1]; len(found) > 0 {
			w.tally(p.itemset, found)
		}
	}
}

func (w *worker) tally(itemset int, found []occurrence) {
	t, items := &w.tallies[itemset], w.paths.lists[itemset]
	t.add(found)
	if w.Shares {
		for i, item := range items {
			row, share := w.chunk.row(item), int64(0)
			for _, o := range found {
				share += row[o.transaction] >> 1
			}
			t.shares[i] += share
		}
	}
	if w.Orders {
		for _, o := range found {
			behind := result.Order{ID: w.ids[o.transaction]}
			for _, item := range items {
				behind.Utilities = append(behind.Utilities, w.chunk.row(item)[o.transaction]>>1)
			}
			t.orders = append(t.orders, behind)
		}
	}
}
