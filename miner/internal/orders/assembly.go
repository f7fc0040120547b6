package orders

import (
	"context"
	"slices"
	"sync"

	"paydirt.dev/paydirt/miner/database"
)

// An Assembly holds the blocks that the batches so far gave.
type Assembly struct {
	options Options

	mu    sync.Mutex
	files files
	// groups has a single one, with no values, where the lines are not grouped.
	groups []group
	days   daySpans
	// shared counts the orders in several files, and copies the lines that were dropped of them.
	shared, copies int64
}

// add turns a batch's orders into blocks. Calls may overlap.
func (a *Assembly) add(ctx context.Context, b *batch, threads int) error {
	slices.SortFunc(b.parts, func(p, q *part) int { return p.at.Compare(q.at) })
	if err := b.settlePlaces(); err != nil {
		return err
	}
	if a.options.Grouped {
		b.separateGroups()
	}
	a.checkOrders(b)
	options := a.options
	options.Threads = threads
	blocks, groups, err := b.gather(ctx, options, len(a.groups))
	for i := 0; i < len(blocks) && err == nil; i++ {
		err = a.options.Store.Keep(blocks[i])
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for i, block := range blocks {
		a.groups[groups[i]].blocks = append(a.groups[groups[i]].blocks, block)
	}
	return err
}

// checkOrders counts the orders that are in several files or days, and does with the former as it was told.
func (a *Assembly) checkOrders(b *batch) {
	a.mu.Lock()
	defer a.mu.Unlock()
	shared := a.files.countShared(b)
	switch a.shared += shared; {
	case a.options.Sharing == Separate:
		b.separateFiles(a.files)
	case a.options.Sharing == Once && shared > 0:
		a.copies += b.keepOneCopy()
	}
	a.days.count(b)
}

// Database returns the orders as a database, whose items have these names.
func (a *Assembly) Database(names, labels []string) (*database.Database, error) {
	if a.options.Sharing == Unset {
		if err := a.files.checkOverlap(); err != nil {
			return nil, err
		}
	}
	var blocks []*database.Packed
	for _, g := range a.groups {
		blocks = append(blocks, g.blocks...)
	}
	d, err := database.Assemble(names, labels, blocks)
	if err != nil {
		return nil, err
	}
	if a.options.Grouped {
		d.Groups = []database.Group{}
		slices.SortFunc(a.groups, func(g, h group) int { return slices.Compare(g.values, h.values) })
		for _, g := range a.groups {
			if g.blocks != nil {
				d.AddGroup(g.values, g.blocks, g.excluded)
			}
		}
	} else if a.copies > 0 {
		d.CountItems()
	}
	d.Summary.Files, d.Summary.SharedOrders, d.Summary.Skipped.Copies = int64(len(a.files)), a.shared, a.copies
	d.Warnings = a.days.warnings()
	for _, f := range a.files {
		d.Rows += f.rows
	}
	return d, nil
}
