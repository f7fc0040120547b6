package problem

// Gains sums the largest few positive utilities of a row. With maxItems an itemset can take only
// a few more items, so this bounds it far better than the sum of them all.
type Gains struct {
	// heap has the least of the largest gains first, and zeros while there is room.
	heap []int64
	sum  int64
}

// Reset empties g and makes it keep the room largest gains.
func (g *Gains) Reset(room int) {
	g.heap, g.sum = append(g.heap[:0], make([]int64, room)...), 0
}

// Add considers one more utility.
func (g *Gains) Add(utility int64) {
	if len(g.heap) > 0 && utility > g.heap[0] {
		g.replaceLeast(utility)
	}
}

func (g *Gains) replaceLeast(utility int64) {
	heap, at := g.heap, 0
	g.sum += utility - heap[0]
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && heap[child+1] < heap[child] {
			child++
		}
		if heap[child] >= utility {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at] = utility
}

// Least returns what a utility has to exceed to be kept.
func (g *Gains) Least() int64 {
	if len(g.heap) == 0 {
		return 0
	}
	return g.heap[0]
}

// Sum returns the sum of the gains that are kept.
func (g *Gains) Sum() int64 { return g.sum }

// Reach returns the most that room of these utilities can add up to, for a room of 1 or more. An
// itemset that has to hold one of utility u gets at most sum + min(0, u-cut): u takes the place of
// the least gain, cut, which is 0 where there is room to spare.
func (g *Gains) Reach(utilities []int64, room int) (sum, cut int64) {
	if len(utilities) <= room {
		for _, utility := range utilities {
			sum += max(utility, 0)
		}
		return sum, 0
	}
	return g.reachWithin(utilities, room)
}

func (g *Gains) reachWithin(utilities []int64, room int) (sum, cut int64) {
	g.Reset(room)
	for _, utility := range utilities {
		g.Add(utility)
	}
	return g.sum, g.heap[0]
}
