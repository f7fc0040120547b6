package report_test

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

var (
	slot    = time.Date(2026, 2, 1, 5, 0, 0, 0, time.UTC)
	nightly = report.Options{Run: report.Run{Namespace: "shop", Job: "nightly-1", Schedule: "nightly", Slot: slot}}
)

func storesInJanuary() *result.Result {
	r, paris := stores(), time.FixedZone("", 3600)
	r.Selection.From, r.Selection.To = time.Date(2026, 1, 1, 0, 0, 0, 0, paris), time.Date(2026, 2, 1, 0, 0, 0, 0, paris)
	withEvidence(&r.Itemsets[1], 2.5, 900)
	return r
}

func TestEachRowStatesItsRun(t *testing.T) {
	r := storesInJanuary()
	lines := strings.Split(write(t, report.CSV, r, nightly), "\r\n")
	const run = `"nightly-1",2026-02-01T05:00:00Z,2025-12-31T23:00:00Z,2026-01-31T23:00:00Z,"[""north""]",,"nightly","shop",`
	for line, want := range map[int]string{
		2: `1,90,20,0.8,2,"Tea + Crème cake","[""01"",""02""]",` + run + `2.5,4.5,0.1,`,
		5: `,-11.53,2,0.08,2,"Crème cake + 03","[""02"",""03""]",` + run + `,,,`,
	} {
		if lines[line] != want {
			t.Errorf("got  %s\nwant %s", lines[line], want)
		}
	}
	want := []any{
		int64(1), "90", int64(20), 0.8, int64(2), "Tea + Crème cake", []string{"01", "02"}, "nightly-1", slot, r.Selection.From.UTC(), r.Selection.To.UTC(),
		[]string{"north"}, nil, "nightly", "shop", 2.5, "4.5", 0.1, nil,
	}
	if diff := cmp.Diff(want, slices.Collect(report.Rows(r, nightly))[1]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestParquetHasTypedColumns(t *testing.T) {
	data := []byte(write(t, report.Parquet, storesInJanuary(), nightly))
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	types := map[string]string{}
	for i, field := range file.Schema().Fields() {
		if types[field.Name()] = field.Type().String(); field.Name() != report.Columns()[i].Name {
			t.Errorf("column %d is %s", i, field.Name())
		}
	}
	for name, want := range map[string]string{"utility": "DECIMAL(38,6)", "support": "INT(64,true)", "affinity": "DOUBLE", "slot": "TIMESTAMP", "job": "STRING"} {
		if !strings.HasPrefix(types[name], want) {
			t.Errorf("%s is %s, want %s", name, types[name], want)
		}
	}

	type record struct {
		Rank    *int64   `parquet:"rank"`
		Utility [16]byte `parquet:"utility,optional,decimal(6:38)"`
		Items   []string `parquet:"items,optional,list"`
		Group   []string `parquet:"group,optional,list"`
		Slot    int64    `parquet:"slot,optional,timestamp(microsecond)"`
	}
	records, err := parquet.Read[record](bytes.NewReader(data), int64(len(data)))
	if err != nil || len(records) != 6 {
		t.Fatalf("%d rows: %v", len(records), err)
	}
	loss := record{Items: []string{"02", "03"}, Group: []string{"north"}, Slot: slot.UnixMicro()}
	new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 128), big.NewInt(11_530_000)).FillBytes(loss.Utility[:])
	if diff := cmp.Diff(loss, records[4]); diff != "" || *records[2].Rank != 2 {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
