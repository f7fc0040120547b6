package score

import (
	"context"
	"math"
	"math/rand/v2"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/affinity"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// A census is what the first scan learns of the items in use.
type census struct {
	transactions int64
	supports     []int64
	model        *affinity.Model
	// sample holds random transactions, in one block for each thread.
	sample []database.Block
}

func takeCensus(ctx context.Context, db *database.Database, used []database.Item, threads int) *census {
	numbers := make([]int32, len(db.Names)) // plus 1, so that 0 marks an item that is not in use
	for number, item := range used {
		numbers[item] = int32(number + 1)
	}
	c := &census{transactions: db.Summary.Transactions, sample: make([]database.Block, threads)}
	// A larger sample gives narrower brackets. This size makes the two kinds of work about equal.
	stride := int(math.Cbrt(float64(c.transactions))/2) + 1
	models := make([]*affinity.Model, threads)
	buffers, numbered := make([]database.Block, threads), make([][]int32, threads)
	for i := range models {
		models[i] = affinity.NewModel(len(used), int(db.Summary.LargestTransaction))
		numbered[i] = make([]int32, db.Summary.LargestTransaction+1)
	}
	parallel.For(threads, db.Blocks(), func(worker, block int) {
		if ctx.Err() != nil {
			return
		}
		b, sample := db.Block(block, &buffers[worker]), &c.sample[worker]
		held := numbered[worker]
		from, sampled := int32(0), rand.IntN(stride)
		for t, to := range b.Ends {
			count := 0
			for _, item := range b.Items[from:to] {
				held[count] = numbers[item] - 1
				count += int(min(numbers[item], 1))
			}
			models[worker].Add(int(to-from), held[:count])
			if t == sampled {
				for line := from; line < to; line++ {
					if number := numbers[b.Items[line]]; number > 0 {
						sample.Items, sample.Utilities = append(sample.Items, number-1), append(sample.Utilities, b.Utilities[line])
					}
				}
				sample.Ends = append(sample.Ends, int32(len(sample.Items)))
				sampled += 1 + rand.IntN(2*stride-1)
			}
			from = to
		}
	})
	c.model = models[0]
	for _, model := range models[1:] {
		c.model.Merge(model)
	}
	for number := range int32(len(used)) {
		c.supports = append(c.supports, c.model.Support(number))
	}
	return c
}
