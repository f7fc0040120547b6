package database

import "slices"

// NoItem stands for an item that the data lacks, or that a view leaves out.
const NoItem = -1

// Only returns a view of d without its other items, in which item i is d's items[i]. It copies no
// lines, and keeps d's summary.
func (d *Database) Only(items []Item) *Database {
	v := d.view(items, slices.Repeat([]Item{NoItem}, len(d.Names)))
	v.masks = true
	return v
}

// view gives the items new numbers, and notes those in numbering.
func (d *Database) view(items, numbering []Item) *Database {
	v := &Database{Places: d.Places, Summary: d.Summary, Selection: d.Selection, SpareMemory: d.SpareMemory}
	v.blocks, v.store, v.viewed, v.numbering = d.blocks, d.store, d, numbering
	v.Names = make([]string, len(items))
	for number, item := range items {
		numbering[item], v.Names[number] = Item(number), d.Names[item]
		if d.Labels != nil {
			v.Labels = append(v.Labels, d.Labels[item])
		}
	}
	return v
}

// renumber gives a block's items the view's numbers. It drops the lines of masked items, and the
// transactions that are left with none.
func (d *Database) renumber(b *Block) {
	numbering, items, utilities := d.numbering, b.Items, b.Utilities[:len(b.Items)]
	if !d.masks {
		for line, item := range items {
			items[line] = numbering[item]
		}
		return
	}
	var line, kept, start int32
	transactions := 0
	for t, end := range b.Ends {
		for ; line < end; line++ {
			// Every line is written, and only then counted or not, which spares a branch that is hard to predict.
			item := numbering[items[line]]
			items[kept], utilities[kept] = item, utilities[line]
			kept += 1 + item>>31
		}
		if kept > start {
			if b.Ends[transactions], start = kept, kept; len(b.IDs) > 0 {
				b.IDs[transactions] = b.IDs[t]
			}
			transactions++
		}
	}
	b.Ends, b.Items, b.Utilities, b.IDs = b.Ends[:transactions], items[:kept], utilities[:kept], b.IDs[:min(transactions, len(b.IDs))]
}

// Find returns the item that has each name, or [NoItem].
func (d *Database) Find(names []string) []Item {
	if len(names) == 0 {
		return nil
	}
	found := make(map[string]Item, len(names))
	for _, name := range names {
		found[name] = NoItem
	}
	for item, name := range d.Names {
		if _, wanted := found[name]; wanted {
			found[name] = Item(item)
		}
	}
	items := make([]Item, len(names))
	for i, name := range names {
		items[i] = found[name]
	}
	return items
}
