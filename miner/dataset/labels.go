package dataset

import (
	"encoding/binary"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/dictionary"
)

// labelCounts counts how often each item has each label. The zero value is empty.
type labelCounts struct {
	// first holds the first label met for each item, which is mostly its only one.
	first []labelCount
	// others numbers the other pairs of item and label, and otherCounts counts them.
	others      dictionary.Dictionary
	otherCounts []int64
	key         []byte
}

type labelCount struct {
	label string
	count int64
}

func (c *labelCounts) add(item database.Item, label []byte, count int64) {
	if len(label) == 0 {
		return
	}
	if missing := int(item) + 1 - len(c.first); missing > 0 {
		c.first = append(c.first, make([]labelCount, missing)...)
	}
	switch first := &c.first[item]; first.label {
	case string(label):
		first.count += count
	case "":
		*first = labelCount{string(label), count}
	default:
		c.key = append(binary.LittleEndian.AppendUint32(c.key[:0], uint32(item)), label...)
		pair := c.others.Add(c.key)
		if int(pair) == len(c.otherCounts) {
			c.otherCounts = append(c.otherCounts, 0)
		}
		c.otherCounts[pair] += count
	}
}

func (c *labelCounts) each(visit func(item database.Item, l labelCount)) {
	for item, first := range c.first {
		visit(database.Item(item), first)
	}
	for pair, count := range c.otherCounts {
		key := c.others.Key(int32(pair))
		visit(database.Item(binary.LittleEndian.Uint32(key)), labelCount{string(key[4:]), count})
	}
}

// commonest returns the commonest label of each of so many items, and among equals the first by bytes.
// It is nil where no item has one.
func (c *labelCounts) commonest(items int) []string {
	if c.first == nil {
		return nil
	}
	labels, counts := make([]string, items), make([]int64, items)
	c.each(func(item database.Item, l labelCount) {
		if l.count > counts[item] || l.count == counts[item] && l.label < labels[item] {
			labels[item], counts[item] = l.label, l.count
		}
	})
	return labels
}

// A labelList holds labels that come apart from the lines, by the items' names.
type labelList struct {
	names  dictionary.Dictionary
	counts labelCounts
}

func (l *labelList) add(name, label []byte) { l.counts.add(l.names.Add(name), label, 1) }

// replace puts the list's labels in place of those of these names. Labels may be nil.
func (l *labelList) replace(names, labels []string) []string {
	listed := l.counts.commonest(l.names.Len())
	if listed == nil {
		return labels
	}
	if labels == nil {
		labels = make([]string, len(names))
	}
	for i, name := range names {
		if number := l.names.Find([]byte(name)); number >= 0 && listed[number] != "" {
			labels[i] = listed[number]
		}
	}
	return labels
}
