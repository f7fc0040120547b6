package result_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/result"
)

// oneItemset returns a result with one itemset, whose items have these supports.
func oneItemset(transactions, support int64, itemSupports ...int64) *result.Result {
	r := &result.Result{Dataset: database.Summary{Transactions: transactions}, Itemsets: []result.Itemset{{Support: support}}}
	for i, itemSupport := range itemSupports {
		r.Items = append(r.Items, result.Item{Support: itemSupport})
		r.Itemsets[0].Items = append(r.Itemsets[0].Items, int32(i))
	}
	return r
}

func liftOf(r *result.Result) string { return r.Describe(r.Itemsets[0]).Lift }

func TestLiftSpelling(t *testing.T) {
	for want, r := range map[string]*result.Result{
		"1":         oneItemset(49, 7, 7),
		"1.25":      oneItemset(5, 4, 4, 4),
		"1.67":      oneItemset(5, 2, 2, 3),
		"1.12":      oneItemset(9, 8, 8, 8),  // 1.125, to even
		"1.38":      oneItemset(11, 8, 8, 8), // 1.375, to even
		"1.02":      oneItemset(203, 200, 200, 200),
		"10":        oneItemset(1999, 200, 200, 200), // 9.995
		"0.5":       oneItemset(8, 1, 4, 4),
		"0.000004":  oneItemset(1_000_000, 1, 500_000, 500_000),
		"27800":     oneItemset(27_812, 1, 1, 1),
		"999000":    oneItemset(999_499, 1, 1, 1),
		"1e+06":     oneItemset(999_500, 1, 1, 1),
		"2.78e+06":  oneItemset(2_781_234, 1, 1, 1),
		"1e+5994":   oneItemset(1_000_000, 1, slices.Repeat([]int64{1}, 1000)...),
		"8.37e+298": oneItemset(2, 1, slices.Repeat([]int64{1}, 994)...),
	} {
		if got := liftOf(r); got != want {
			t.Errorf("lift is %s, want %s", got, want)
		}
	}
}

// exactLift rounds with fractions alone.
func exactLift(r *result.Result) *big.Rat {
	lift := big.NewRat(r.Itemsets[0].Support, r.Dataset.Transactions)
	for _, item := range r.Items {
		lift.Quo(lift, big.NewRat(item.Support, r.Dataset.Transactions))
	}
	unit, ten := big.NewRat(1, 1e12), big.NewRat(10, 1)
	for new(big.Rat).Quo(lift, unit).Cmp(big.NewRat(1000, 1)) >= 0 {
		unit.Mul(unit, ten)
	}
	lift.Quo(lift, unit)
	digits, rest := new(big.Int).QuoRem(lift.Num(), lift.Denom(), new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(lift.Denom()); side > 0 || side == 0 && digits.Bit(0) == 1 {
		digits.Add(digits, big.NewInt(1))
	}
	return unit.Mul(unit, new(big.Rat).SetInt(digits))
}

func TestLiftEqualsExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 6000 {
		// Small counts often land exactly on a half.
		transactions, size := 1+random.Int64N(40), 1+random.IntN(4)
		if round%50 == 0 {
			transactions, size = 1+random.Int64N(1e8), 1+random.IntN(60)
		}
		support := 1 + random.Int64N(1+random.Int64N(transactions))
		supports := make([]int64, size)
		for i := range supports {
			supports[i] = support + random.Int64N(1+random.Int64N(transactions-support+1))
		}
		r := oneItemset(transactions, support, supports...)
		if got, ok := new(big.Rat).SetString(liftOf(r)); !ok || got.Cmp(exactLift(r)) != 0 {
			t.Fatalf("lift of %d in %d with items in %v is %s, want %s", support, transactions, supports, liftOf(r), exactLift(r))
		}
	}
}
