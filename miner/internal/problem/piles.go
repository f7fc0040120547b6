package problem

import (
	"context"
	"math/bits"
	"sync"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/narrow"
	"paydirt.dev/paydirt/miner/internal/parallel"
	"paydirt.dev/paydirt/miner/internal/scratch"
)

// Piles hold copies of transactions on scratch disk, dealt out by the items that they hold. A search
// that needs many stages so reads all the data once, and not once for each stage.
type Piles struct {
	problem *Problem
	file    *scratch.File

	mutex  sync.Mutex
	blocks [MostPiles + 1][]scratch.Extent
}

// A Rank is the number of an item's pile, from 1 to [MostPiles], or one of the two values beside those.
type Rank uint8

// The ranks of the items that have no pile of their own.
const (
	InEveryPile Rank = 0
	InNoPile    Rank = MostPiles + 1
)

// MostPiles lets all ranks be bits of one word.
const MostPiles = 62

// Deal puts each transaction on the pile of each of its items, without the items of higher rank. A failure
// of the disk leaves piles short, and [Problem.Err] tells of it. The caller closes the piles.
func (p *Problem) Deal(ctx context.Context, ranks []Rank) *Piles {
	piles := &Piles{problem: p}
	var err error
	if piles.file, err = p.db.Store().NewFile(); err != nil {
		p.db.Store().Fail(err)
		return piles
	}
	dealers := make([]dealer, p.Scanners())
	// The blocks that are being filled take a tenth of the memory, where that allows a useful size.
	const lineBytes, fewestLines, mostLines = 32, 512, 8 << 10
	full := min(max(int(p.SpareMemory/10)/(len(dealers)*MostPiles*lineBytes), fewestLines), mostLines)
	p.Scan(ctx, func(worker, _ int, b *Block) { dealers[worker].deal(piles, b, ranks, full) })
	for i := range dealers {
		for rank := range dealers[i].open {
			dealers[i].write(piles, rank)
		}
	}
	return piles
}

// A dealer is one thread's part of dealing.
type dealer struct {
	// open holds each pile's block that is being filled.
	open  [MostPiles + 1]Block
	ranks []Rank
	bytes []byte
}

func (d *dealer) deal(piles *Piles, b *Block, ranks []Rank, full int) {
	for t := range b.Ends {
		items, utilities, base := b.Transaction(t)
		var wanted uint64
		d.ranks = d.ranks[:0]
		for _, item := range items {
			d.ranks, wanted = append(d.ranks, ranks[item]), wanted|1<<(ranks[item]&63)
		}
		for wanted &^= 1<<InEveryPile | 1<<InNoPile; wanted != 0; wanted &= wanted - 1 {
			rank := bits.TrailingZeros64(wanted)
			out := &d.open[rank]
			out.addUpTo(Rank(rank), d.ranks, items, utilities)
			if len(b.base) > 0 {
				out.base = append(out.base, base)
			}
			if len(out.Items) >= full {
				d.write(piles, rank)
			}
		}
	}
}

// addUpTo adds a transaction with those of these lines whose rank is at most last.
func (b *Block) addUpTo(last Rank, ranks []Rank, items []database.Item, utilities []int64) {
	start := len(b.Items)
	b.Items, b.Utilities = append(b.Items, items...), append(b.Utilities, utilities...)
	toItems, toUtilities, kept := b.Items[start:], b.Utilities[start:], 0
	for i, rank := range ranks {
		toItems[kept], toUtilities[kept] = items[i], utilities[i]
		kept += int((uint(rank) - uint(last) - 1) >> (bits.UintSize - 1)) // 1 or 0, with no branch to mispredict
	}
	b.Items, b.Utilities = b.Items[:start+kept], b.Utilities[:start+kept]
	b.Ends = append(b.Ends, int32(start+kept))
}

// write moves a pile's open block to disk.
func (d *dealer) write(piles *Piles, rank int) {
	b := &d.open[rank]
	if len(b.Ends) == 0 {
		return
	}
	d.bytes = narrow.Encode(narrow.Encode(d.bytes[:0], b.Ends), b.Items)
	d.bytes = narrow.Encode(narrow.Encode(d.bytes, b.Utilities), b.base)
	b.reset()
	extent, err := piles.file.Append(d.bytes)
	if piles.problem.db.Store().Fail(err); err == nil {
		piles.mutex.Lock()
		defer piles.mutex.Unlock()
		piles.blocks[rank] = append(piles.blocks[rank], extent)
	}
}

// Pile returns the transactions of one pile.
func (piles *Piles) Pile(rank Rank) Transactions { return pile{piles, piles.blocks[rank]} }

type pile struct {
	*Piles
	extents []scratch.Extent
}

func (p pile) ScanWith(ctx context.Context, workers int, visit func(worker, index int, b *Block)) {
	parallel.For(workers, len(p.extents), func(worker, i int) {
		buffers := &p.problem.buffers[worker]
		data, err := p.file.Read(p.extents[i], buffers.bytes)
		if p.problem.db.Store().Fail(err); err != nil || ctx.Err() != nil {
			return
		}
		buffers.bytes = data
		b := &buffers.picked
		b.Ends, data = narrow.Expand(data, b.Ends)
		b.Items, data = narrow.Expand(data, b.Items)
		b.Utilities, data = narrow.Expand(data, b.Utilities)
		b.base, _ = narrow.Expand(data, b.base)
		visit(worker, i, b)
	})
}

// Close frees the piles' scratch disk.
func (piles *Piles) Close() {
	if piles != nil && piles.file != nil {
		_ = piles.file.Close() // It holds nothing of use.
	}
}
