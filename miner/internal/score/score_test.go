package score

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/affinity"
	"paydirt.dev/paydirt/miner/result"
)

// baskets maps each transaction's items to their utilities.
type baskets []map[database.Item]int64

// randomBaskets has common and rare items, losses, and with a small spread many equal totals.
func randomBaskets(random *rand.Rand, count, items int, spread int64) baskets {
	all := make(baskets, count)
	for t := range all {
		all[t] = map[database.Item]int64{}
		for item := range database.Item(items) {
			if _, partner := all[t][item-1]; random.IntN(1+int(item*item)/4) == 0 || partner && random.IntN(3) == 0 {
				all[t][item] = random.Int64N(spread) - spread/4
			}
		}
	}
	return all
}

func (all baskets) database(t testing.TB, items int) *database.Database {
	t.Helper()
	var blocks []database.Block
	for i, basket := range all {
		if i%700 == 0 {
			blocks = append(blocks, database.Block{})
		}
		b := &blocks[len(blocks)-1]
		for item, utility := range basket {
			b.Items, b.Utilities = append(b.Items, item), append(b.Utilities, utility)
		}
		b.Ends, b.IDs = append(b.Ends, int32(len(b.Items))), append(b.IDs, strconv.Itoa(i))
	}
	names := make([]string, items)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	db, err := database.New(names, nil, 0, blocks)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

// byHand scores an itemset a transaction at a time. It leaves the affinity out.
func (all baskets) byHand(items ...database.Item) Score {
	s := Score{Evidence: result.Evidence{Shares: make([]int64, len(items)), Measures: make([]int64, result.MeasureCount)}}
	var totals []int64
	for t, basket := range all {
		if slices.ContainsFunc(items, func(item database.Item) bool { _, held := basket[item]; return !held }) {
			continue
		}
		order, total := result.Order{ID: strconv.Itoa(t)}, int64(0)
		for i, item := range items {
			s.Evidence.Shares[i] += basket[item]
			order.Utilities, total = append(order.Utilities, basket[item]), total+basket[item]
		}
		s.Utility, totals, s.Evidence.Orders = s.Utility+total, append(totals, total), append(s.Evidence.Orders, order)
	}
	if s.Support = int64(len(totals)); s.Support > 0 {
		slices.Sort(totals)
		s.Evidence.Measures[result.TwiceMedian] = totals[(s.Support-1)/2] + totals[s.Support/2]
		s.Evidence.Measures[result.LargestOrder] = totals[s.Support-1]
	}
	return s
}

func (all baskets) model(items int) *affinity.Model {
	model := affinity.NewModel(items, items)
	for _, basket := range all {
		var held []int32
		for item := range basket {
			held = append(held, item)
		}
		model.Add(len(held), held)
	}
	return model
}

func TestScoresEqualThoseByHand(t *testing.T) {
	const items = 12
	affine := 0
	for seed, count := range []int{1, 40, 900, 6000, 6001} {
		random := rand.New(rand.NewPCG(uint64(seed), 7))
		all := randomBaskets(random, count, items, []int64{3, 1 << 40}[seed%2])
		model := all.model(items)
		itemsets := make([]Itemset, 25)
		for i := range itemsets {
			for _, item := range random.Perm(2 + random.IntN(items-1))[:1+random.IntN(2)] {
				itemsets[i].Items = append(itemsets[i].Items, database.Item(item))
			}
			if i%3 == 0 && !slices.Contains(itemsets[i].Items, 6) {
				itemsets[i].Items = append(itemsets[i].Items, 6)
			}
		}
		scores, supports := Itemsets(t.Context(), all.database(t, items), itemsets, Options{Shares: true, Orders: true, Threads: 3})
		for i, set := range itemsets {
			want := all.byHand(set.Items...)
			var pairs []float64
			for j, a := range set.Items {
				if supports[a] != all.byHand(a).Support {
					t.Errorf("seed %d: item %d has support %d", seed, a, supports[a])
				}
				for _, b := range set.Items[:j] {
					pairs = append(pairs, model.Value(a, b, all.byHand(a, b).Support))
				}
			}
			if want.Support >= affinity.MinSupport && pairs != nil {
				want.Evidence.Measures[result.AffinityMillionths] = int64(slices.Min(pairs) * 1e6)
				affine++
			}
			if got := scores[i]; !cmp.Equal(want.Evidence.Measures, got.Evidence.Measures) || !slices.Equal(want.Evidence.Shares, got.Evidence.Shares) ||
				want.Utility != got.Utility || want.Support != got.Support || !slices.EqualFunc(want.Evidence.Orders, got.Evidence.Orders, sameOrder) {
				t.Errorf("seed %d, items %v: got utility %d, support %d and measures %v, want %d, %d and %v", seed, set.Items,
					got.Utility, got.Support, got.Evidence.Measures, want.Utility, want.Support, want.Evidence.Measures)
			}
		}
	}
	if affine == 0 {
		t.Error("no itemset had an affinity")
	}
}

func sameOrder(a, b result.Order) bool { return a.ID == b.ID && slices.Equal(a.Utilities, b.Utilities) }

func TestAMedianOutsideItsBracketIsStillFound(t *testing.T) {
	all := randomBaskets(rand.New(rand.NewPCG(1, 2)), 1000, 2, 100)
	db, lists := all.database(t, 2), [][]int32{{0}, {0, 1}}
	whole := pass{Options: Options{Threads: 2}, census: takeCensus(t.Context(), db, []database.Item{0, 1}, 2), blocks: db.Blocks(), block: db.Block}
	tallies := whole.run(t.Context(), lists, []bracket{{-20, -10}, {140, 141}}, new(pairs))
	settleMedians(t.Context(), whole, lists, tallies)
	for i, list := range lists {
		if want := all.byHand(list...).Evidence.Measures[result.TwiceMedian]; tallies[i].twiceMedian != want {
			t.Errorf("%v: got twice the median as %d, want %d", list, tallies[i].twiceMedian, want)
		}
	}
}
