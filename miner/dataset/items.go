package dataset

import (
	"cmp"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/dictionary"
)

// numberItems gives the workers' items one numbering, in byte order of their names, and tells each
// writer. A label from the item table comes before one from the lines.
func (o *orderLines) numberItems() (names, labels []string) {
	dictionaries := make([]*dictionary.Dictionary, len(o.workers))
	for i, w := range o.workers {
		dictionaries[i] = &w.items
	}
	names, numberings := dictionary.Union(dictionaries, func(i int, item database.Item) bool { return item >= o.workers[i].excluded })
	for i, w := range o.workers {
		w.lines.Renumber(numberings[i])
	}
	return names, o.mergeLabels(names, numberings)
}

func (o *orderLines) mergeLabels(names []string, numberings [][]database.Item) []string {
	labels := o.listed.labels(names)
	if o.label < 0 {
		return labels
	}
	first := make([]firstLabel, len(names))
	for i, w := range o.workers {
		for item, label := range w.labels {
			if label.text == "" {
				continue
			}
			if f := &first[numberings[i][item]]; f.text == "" || label.at.Before(f.at) {
				*f = label
			}
		}
	}
	if labels == nil {
		labels = make([]string, len(names))
	}
	for i := range labels {
		labels[i] = cmp.Or(labels[i], first[i].text)
	}
	return labels
}
