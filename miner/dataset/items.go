package dataset

import (
	"fmt"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/internal/lookup"
	"paydirt.dev/paydirt/miner/money"
)

// workerItems numbers the items that one worker meets, so that a line takes no lock.
type workerItems struct {
	// names starts with the excluded items, which so have the same numbers for all workers.
	names dictionary.Dense
	// excluded tells, for each of those, whether it was met.
	excluded []bool
	labels   labelCounts
	// byKey holds 1 + the item of each key of this lookup, or 0.
	byKey  []database.Item
	lookup *joined
}

// addFound numbers an item that was just found as a lookup's key. That spares a second search for it,
// which would wait for memory.
func (w *workerItems) addFound(name []byte, j *join) database.Item {
	if w.lookup != j.joined {
		w.lookup, w.byKey = j.joined, make([]database.Item, j.Len())
	}
	if w.byKey[j.found] == 0 {
		w.byKey[j.found] = 1 + w.names.Add(name)
	}
	return w.byKey[j.found] - 1
}

func newWorkerItems(exclude []string) workerItems {
	var items workerItems
	for _, id := range exclude {
		items.names.Add(excludedName(id))
	}
	items.excluded = make([]bool, items.names.Len())
	return items
}

func excludedName(id string) []byte { return convention.CleanID([]byte(strings.TrimSpace(id))) }

// A priceList gives one worker the item table's unit profits.
type priceList struct {
	cursor  *lookup.Cursor
	numbers *convention.Numbers
	// known holds those that were read, by the worker's number for the item.
	known []*money.Decimal
}

// newPriceList returns nil for no table.
func newPriceList(table *joined) *priceList {
	if table == nil {
		return nil
	}
	return &priceList{cursor: table.NewCursor(), numbers: table.Conventions.NewReader().Numbers(table.Columns[0].Name)}
}

func (l *priceList) of(item database.Item, name []byte, place *format.Place) (money.Decimal, error) {
	for int(item) >= len(l.known) {
		l.known = append(l.known, nil)
	}
	if l.known[item] == nil {
		if l.cursor.Find(name) < 0 {
			return money.Decimal{}, place.Errorf(
				"the item %s has no unit profit in the item table; add it there, or to `constraints.exclude`", format.Quote(name))
		}
		price, err := l.numbers.Read(&l.cursor.Cells[0], &l.cursor.Place)
		if err != nil {
			return price, fmt.Errorf("item table: %w", err)
		}
		l.known[item] = &price
	}
	return *l.known[item], nil
}

// mergedItems are the items of all workers.
type mergedItems struct {
	names dictionary.Keys
	// labels is nil where there are none.
	labels []string
	// numberings turns each worker's numbers into indexes of names.
	numberings [][]database.Item
	// excluded lists the excluded ids that were met, as the user wrote them.
	excluded, excludedLabels []string
}

func mergeItems(workers []*workerItems, exclude []string) mergedItems {
	var m mergedItems
	dictionaries := make([]*dictionary.Dictionary, len(workers))
	for i, w := range workers {
		dictionaries[i] = &w.names.Dictionary
	}
	excluded := database.Item(len(workers[0].excluded))
	m.names, m.numberings = dictionary.Union(dictionaries, func(_ int, item database.Item) bool { return item >= excluded })

	var inUse, leftOut labelCounts
	for i, w := range workers {
		w.labels.each(func(item database.Item, l labelCount) {
			if item < excluded {
				leftOut.add(item, []byte(l.label), l.count)
			} else {
				inUse.add(m.numberings[i][item], []byte(l.label), l.count)
			}
		})
	}
	m.labels = inUse.commonest(m.names.Len())
	labels := leftOut.commonest(int(excluded))
	for _, id := range exclude {
		item := workers[0].names.Find(excludedName(id))
		if !slices.ContainsFunc(workers, func(w *workerItems) bool { return w.excluded[item] }) {
			continue
		}
		if m.excluded = append(m.excluded, id); labels != nil {
			m.excludedLabels = append(m.excludedLabels, labels[item])
		}
	}
	return m
}

// missedExclusions warns of the ids to exclude that the database's selection lacks, since no line had them.
func missedExclusions(d *database.Database, exclude []string) []string {
	const most = 20
	missed := make(map[string]bool)
	for _, id := range exclude {
		missed[id] = true
	}
	for _, id := range d.Selection.Exclude {
		delete(missed, id)
	}
	if len(missed) == 0 {
		return nil
	}
	advice := "each value is one id, as the data spells it"
	labelled := -1
	for i, label := range d.Labels {
		if label != "" && missed[label] && (labelled < 0 || d.Names[i] < d.Names[labelled]) {
			labelled = i
		}
	}
	if labelled >= 0 {
		advice = fmt.Sprintf("it takes ids, not labels, and the id of %s is %s", format.Quote(d.Labels[labelled]), format.Quote(d.Names[labelled]))
	}
	var quoted []string
	for _, id := range exclude {
		if missed[id] {
			quoted, missed[id] = append(quoted, format.Quote(id)), false
		}
	}
	if len(quoted) > most {
		quoted = append(quoted[:most], fmt.Sprintf("and %d more", len(missed)-most))
	}
	return []string{fmt.Sprintf("`constraints.exclude` matches no line with %s: %s", strings.Join(quoted, ", "), advice)}
}
