package orders_test

import (
	"testing"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/money"
)

func TestOrdersThatSpanDays(t *testing.T) {
	for name, c := range map[string]struct {
		ids      string
		days     []int32
		warnings int
	}{
		"numbers start again":  {"123123", []int32{7, 7, 7, 8, 8, 8}, 1},
		"sorted by number":     {"112233", []int32{7, 8, 7, 8, 7, 8}, 1},
		"one crosses midnight": {"112233", []int32{7, 7, 7, 8, 8, 8}, 0},
		"no dates":             {"123123", make([]int32, 6), 0},
	} {
		t.Run(name, func(t *testing.T) {
			collector := orders.NewCollector(orders.Options{Threads: 1, Store: new(database.Store)})
			w, one := collector.NewWriter(), money.New(1, 0)
			for i, day := range c.days {
				if err := w.Add(&orders.Order{ID: []byte(c.ids[i : i+1]), Day: day}, new(format.Place), 0, one, one); err != nil {
					t.Fatal(err)
				}
			}
			if err := w.Flush(); err != nil {
				t.Fatal(err)
			}
			w.Renumber([]database.Item{0})
			gathered, err := collector.Gather(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			d, err := gathered.Database([]string{"tea"}, nil)
			if err != nil || len(d.Warnings) != c.warnings || d.Summary.Transactions != 3 {
				t.Errorf("got %+v and %v", d, err)
			}
		})
	}
}
