package problem

import (
	"context"
	"math/bits"
	"slices"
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

// A Place says which piles an item's lines go on.
type Place struct {
	// Pile is the first that has them: from 1 to [MostPiles], or else [InEveryPile] or [InNoPile].
	Pile uint8
	// Wanted says that every transaction with the item goes on that pile.
	Wanted bool
}

// The piles of the items that have none of their own.
const (
	InEveryPile = 0
	InNoPile    = MostPiles + 1
)

// MostPiles lets a set of piles be the bits of one word.
const MostPiles = 62

// Deal puts each transaction on the pile of each of its wanted items, without the items of later piles.
// It returns nil where scratch disk can't take them. The caller closes the piles.
func (p *Problem) Deal(ctx context.Context, places []Place) *Piles {
	file, err := p.db.Store().NewFile()
	if err != nil {
		return nil
	}
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	piles, dealers := &Piles{problem: p, file: file}, make([]dealer, p.Scanners())
	// The blocks that are being filled take a tenth of the memory, where that allows a useful size.
	const lineBytes, fewestLines, mostLines = 32, 512, 32 << 10
	full := min(max(int(p.SpareMemory/10)/(len(dealers)*MostPiles*lineBytes), fewestLines), mostLines)
	for i := range dealers {
		dealers[i] = dealer{piles: piles, places: places, full: full, giveUp: giveUp}
	}
	p.Scan(ctx, func(worker, _ int, b *Block) { dealers[worker].deal(b) })
	for i := range dealers {
		for pile := range dealers[i].open {
			dealers[i].write(pile)
		}
	}
	if ctx.Err() != nil {
		piles.Close()
		return nil
	}
	return piles
}

// A dealer is one thread's part of dealing.
type dealer struct {
	piles  *Piles
	places []Place
	giveUp func()
	// open holds each pile's block that is being filled, up to full lines.
	open  [MostPiles + 1]Block
	full  int
	bytes []byte
}

func (d *dealer) deal(b *Block) {
	for t := range b.Ends {
		items, utilities, base := b.Transaction(t)
		for wanted := wantedPiles(d.places, items); wanted != 0; wanted &= wanted - 1 {
			pile := bits.TrailingZeros64(wanted)
			out := &d.open[pile]
			if out.addUpTo(uint8(pile), d.places, items, utilities); len(b.base) > 0 {
				out.base = append(out.base, base)
			}
			if len(out.Items) >= d.full {
				d.write(pile)
			}
		}
	}
}

// wantedPiles returns a bit for each pile that a transaction goes on. It is a call of its own so that
// its loop has registers to spare.
//
//go:noinline
func wantedPiles(places []Place, items []database.Item) (piles uint64) {
	for _, item := range items {
		place, bit := places[item], uint64(0)
		if place.Wanted {
			bit = 1
		}
		piles |= bit << (place.Pile & 63)
	}
	return piles
}

// addUpTo adds a transaction with those of these lines whose first pile is at most last.
func (b *Block) addUpTo(last uint8, places []Place, items []database.Item, utilities []int64) {
	start, end := len(b.Items), len(b.Items)+len(items)
	b.Items, b.Utilities = slices.Grow(b.Items, len(items)), slices.Grow(b.Utilities, len(items))
	toItems, toUtilities, kept := b.Items[start:end], b.Utilities[start:end], 0
	for i, item := range items {
		toItems[kept], toUtilities[kept] = item, utilities[i]
		kept += int((uint(places[item].Pile) - uint(last) - 1) >> (bits.UintSize - 1)) // 1 or 0, with no branch to mispredict
	}
	b.Items, b.Utilities = b.Items[:start+kept], b.Utilities[:start+kept]
	b.Ends = append(b.Ends, int32(start+kept))
}

// write moves a pile's open block to disk.
func (d *dealer) write(pile int) {
	b := &d.open[pile]
	if len(b.Ends) == 0 {
		return
	}
	d.bytes = narrow.Encode(narrow.Encode(d.bytes[:0], b.Ends), b.Items)
	d.bytes = narrow.Encode(narrow.Encode(d.bytes, b.Utilities), b.base)
	b.reset()
	extent, err := d.piles.file.Append(d.bytes)
	if err != nil {
		d.giveUp()
	}
	d.piles.mutex.Lock()
	defer d.piles.mutex.Unlock()
	d.piles.blocks[pile] = append(d.piles.blocks[pile], extent)
}

// Pile returns the transactions of one pile. [Problem.Err] tells if some could not be read back.
func (piles *Piles) Pile(number uint8) Transactions { return pile{piles, piles.blocks[number]} }

type pile struct {
	*Piles
	extents []scratch.Extent
}

func (p pile) ScanWith(ctx context.Context, workers int, visit func(worker, index int, b *Block)) {
	parallel.For(workers, len(p.extents), func(worker, i int) {
		buffers := &p.problem.buffers[worker]
		data, err := p.file.ReadInTurn(p.extents, i, buffers.bytes)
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
	if piles != nil {
		_ = piles.file.Close() // It holds nothing of use.
	}
}
