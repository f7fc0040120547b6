package report

import (
	"io"
	"runtime"
	"sort"
	"sync"

	"paydirt.dev/paydirt/miner/result"
)

// A row is one line of a report: an itemset, or one item of one order behind it.
type row struct {
	r   *result.Result
	set *result.Itemset
	// index counts the rows of a listing from 0.
	index int
	// place counts the itemsets of one list from 1. It is a rank unless the itemset is tracked.
	place   int
	tracked bool
	// order and member pick an order, and a place among the itemset's items.
	order  *result.Order
	member int
}

// A listing makes rows on demand, so that a million take no memory and any core can start anywhere.
type listing struct {
	count int
	at    func(index int) row
}

func listingOf(r *result.Result, ranked, tracked []result.Itemset) listing {
	return listing{len(ranked) + len(tracked), func(index int) row {
		sets, i := ranked, index
		if index >= len(ranked) {
			sets, i = tracked, index-len(ranked)
		}
		first := 0
		if key := sets[i].Key; key != sets[0].Key {
			first = sort.Search(i, func(j int) bool { return sets[j].Key == key })
		}
		return row{r: r, set: &sets[i], index: index, place: i - first + 1, tracked: index >= len(ranked)}
	}}
}

// allRows lists the itemsets, and then the tracked ones.
func allRows(r *result.Result) listing { return listingOf(r, r.Itemsets, r.Tracked) }

// orderRows lists each item of each order behind each itemset.
func orderRows(r *result.Result) listing {
	itemsets := allRows(r)
	starts := make([]int, itemsets.count+1)
	for i := range itemsets.count {
		starts[i+1] = starts[i]
		if set := itemsets.at(i).set; set.Evidence != nil {
			starts[i+1] += len(set.Evidence.Orders) * len(set.Items)
		}
	}
	return listing{starts[itemsets.count], func(index int) row {
		i := sort.SearchInts(starts, index+1) - 1
		row := itemsets.at(i)
		within, size := index-starts[i], len(row.set.Items)
		row.index, row.order, row.member = index, &row.set.Evidence.Orders[within/size], within%size
		return row
	}}
}

// batchRows makes a batch large enough to be worth a write, and small enough to stay in the cache.
const batchRows = 512

// workers returns the number of goroutines that [listing.spread] uses.
func (l listing) workers() int { return max(1, min(runtime.GOMAXPROCS(0), l.count/batchRows)) }

// spread deals the rows out to the workers in turn, a batch at a time. A worker stops where do
// returns false.
func (l listing) spread(workers int, do func(worker, from, to int) bool) {
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for from := worker * batchRows; from < l.count && do(worker, from, min(from+batchRows, l.count)); {
				from += workers * batchRows
			}
		})
	}
	group.Wait()
}

// write writes head, what appendRow makes of each row, and tail. All cores call appendRow at once.
func (l listing) write(out io.Writer, head, tail string, appendRow func(text []byte, row row) []byte) error {
	// The turn to write goes round the workers, and carries the first error with it.
	workers := l.workers()
	turns, buffers := make([]chan error, workers), make([][]byte, workers)
	for i := range turns {
		turns[i] = make(chan error, 1)
	}
	_, failure := io.WriteString(out, head)
	turns[0] <- failure
	l.spread(workers, func(worker, from, to int) bool {
		text := buffers[worker][:0]
		for i := from; i < to; i++ {
			text = appendRow(text, l.at(i))
		}
		buffers[worker] = text
		err := <-turns[worker]
		if err == nil {
			_, err = out.Write(text)
			failure = err
		}
		turns[(worker+1)%workers] <- err
		return err == nil
	})
	if failure == nil {
		_, failure = io.WriteString(out, tail)
	}
	return failure
}

// figuresIn returns the figures for people that some row has.
func (l listing) figuresIn() (shown []result.Figure) {
	var text []byte
	for _, figure := range result.Figures {
		// Where the first itemsets lack a figure, the later ones do too.
		for i := 0; figure.Title != "" && i < min(l.count, 100*result.MaxEvidence); i++ {
			row := l.at(i)
			if text = figure.Append(row.r, text[:0], row.set); len(text) > 0 {
				shown = append(shown, figure)
				break
			}
		}
	}
	return shown
}
