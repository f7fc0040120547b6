package score

import "slices"

const (
	// mostCells bounds a chunk's table, at 8 bytes for each item and transaction.
	mostCells = 1 << 20
	// mostWidth keeps the joins of a chunk within a core's own cache.
	mostWidth = 2048
)

// A chunk holds some transactions by item, so that joining an item takes one look-up for each of them.
type chunk struct {
	// width is the most transactions that it holds, a multiple of 64.
	width, transactions int
	// cells has a row for each item. A cell is 0 where the transaction lacks the item, and else
	// twice its utility plus 1.
	cells []int64
	// bits says the same in one bit for each cell.
	bits []uint64
	// holders lists the transactions that hold each item, and present the items that have any.
	holders [][]int32
	present []int32
}

func newChunk(items int, transactions int64) chunk {
	// A small database, such as one of many groups, would spend more on clearing a wide table than on using it.
	width := (int(min(int64(mostCells/max(items, 1)), mostWidth, transactions/32)) + 64) &^ 63
	return chunk{width: width, cells: make([]int64, items*width), bits: make([]uint64, items*width/64), holders: make([][]int32, items)}
}

func (c *chunk) add(items []int32, utilities []int64) {
	t := c.transactions
	c.transactions++
	for line, item := range items {
		if len(c.holders[item]) == 0 {
			c.present = append(c.present, item)
		}
		c.holders[item] = append(c.holders[item], int32(t))
		cell := uint(int(item)*c.width + t)
		c.cells[cell] = 2*utilities[line] + 1
		c.bits[cell/64] |= 1 << (cell % 64)
	}
}

func (c *chunk) reset() {
	for _, item := range c.present {
		row := c.row(item)
		for _, t := range c.holders[item] {
			row[t] = 0
		}
		clear(c.bitsOf(item))
		c.holders[item] = c.holders[item][:0]
	}
	c.transactions, c.present = 0, c.present[:0]
}

func (c *chunk) row(item int32) []int64 { return c.cells[int(item)*c.width:][:c.width] }

func (c *chunk) bitsOf(item int32) []uint64 { return c.bits[int(item)*c.width/64:][:c.width/64] }

// An occurrence is a transaction of a chunk that holds some items, with their total in it.
type occurrence struct {
	total       int64
	transaction int32
}

// occurrences returns those of one item, in buffer's memory.
func (c *chunk) occurrences(item int32, buffer []occurrence) []occurrence {
	row, out := c.row(item), buffer[:0]
	for _, t := range c.holders[item] {
		out = append(out, occurrence{row[t] >> 1, t})
	}
	return out
}

// join returns the occurrences that hold the row's item too, in buffer's memory.
func join(occurrences []occurrence, row []int64, buffer []occurrence) []occurrence {
	out, count := slices.Grow(buffer[:0], len(occurrences))[:len(occurrences)], 0
	for _, o := range occurrences {
		// Each one is written, and only then counted or not, which spares a branch that is hard to predict.
		cell := row[o.transaction]
		out[count] = occurrence{o.total + cell>>1, o.transaction}
		count += int(cell & 1)
	}
	return out[:count]
}
