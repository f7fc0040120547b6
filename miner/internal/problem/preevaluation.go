package problem

import (
	"cmp"
	"context"
	"math"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
)

// PreEvaluate is PE. It returns lower bounds on distinct candidates that add two items to the
// included ones. The paper's matrix is quadratic in the items, so this one covers only the most
// valuable: few enough that it stays small beside the data.
func (p *Problem) PreEvaluate(ctx context.Context) []goal.Point {
	s := p.Survey
	if !p.Allows(2, math.MaxInt32) {
		return nil
	}
	size := min(int(math.Sqrt(float64(p.Lines)/8))+16, 512)
	leaders := p.leaders(size)
	var points []goal.Point
	for x, row := range p.PairMatrix(ctx, leaders) {
		for y, pair := range row {
			// A sum over some transactions is a lower bound only with every loss of the others.
			pair.Utility += s.BaseLoss + s.Items[leaders[x]].Loss + s.Items[leaders[y]].Loss
			if pair.Utility > 0 && p.Allows(2, pair.Support) {
				points = append(points, pair)
			}
		}
	}
	return points
}

// leaders returns at most n items of the highest utility, best first, whatever their numbering.
func (p *Problem) leaders(n int) []database.Item {
	s := p.Survey
	var gains Gains
	gains.Reset(n)
	for _, facts := range s.Items {
		gains.Add(facts.Utility)
	}
	var leaders []database.Item
	for item, facts := range s.Items {
		if facts.Utility >= max(gains.Least(), 1) {
			leaders = append(leaders, database.Item(item))
		}
	}
	names := p.Names
	slices.SortFunc(leaders, func(a, b database.Item) int {
		return cmp.Or(cmp.Compare(s.Items[b].Utility, s.Items[a].Utility), cmp.Compare(names[a], names[b]))
	})
	return leaders[:min(n, len(leaders))]
}

// The items outside a matrix go to spare columns, which spares the inner loops a branch. With only one,
// each sum there would wait for the last.
const spareColumns = 16

// PairMatrix returns the pre-evaluation matrix over the given items. Each transaction pairs the
// first of them that it holds, x, with each other one, y, and adds to entry [x][y].
func (p *Problem) PairMatrix(ctx context.Context, items []database.Item) [][]goal.Point {
	n := len(items)
	column := make([]int32, len(p.Names))
	for item := range column {
		column[item] = int32(n + item%spareColumns)
	}
	for x, item := range items {
		column[item] = int32(x)
	}
	parts := make([][]goal.Point, p.Scanners())
	for i := range parts {
		parts[i] = make([]goal.Point, n*(n+spareColumns))
	}
	p.Scan(ctx, func(worker, _ int, b *Block) { addPairs(parts[worker], n, column, b) })
	matrix := make([][]goal.Point, n)
	for x := range matrix {
		matrix[x] = parts[0][x*(n+spareColumns):][:n]
		matrix[x][x] = goal.Point{}
		for _, part := range parts[1:] {
			for y := x + 1; y < n; y++ {
				matrix[x][y].Utility += part[x*(n+spareColumns)+y].Utility
				matrix[x][y].Support += part[x*(n+spareColumns)+y].Support
			}
		}
	}
	return matrix
}

func addPairs(matrix []goal.Point, n int, column []int32, b *Block) {
	for t := range b.Ends {
		items, utilities, base := b.Transaction(t)
		first := int64(n) << 32 // the column, then the place in the transaction
		for i, item := range items {
			first = min(first, int64(column[item])<<32|int64(i))
		}
		x := int(first >> 32)
		if x >= n {
			continue
		}
		row := matrix[x*(n+spareColumns):][:n+spareColumns]
		base += utilities[int32(first)]
		for i, item := range items {
			entry := &row[column[item]]
			entry.Utility += base + utilities[i]
			entry.Support++
		}
	}
}
