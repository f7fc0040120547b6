package dataset_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/source"
)

// lake writes files of these names and contents in turn, and returns their folder.
func lake(t *testing.T, pairs ...string) source.Source {
	root := t.TempDir()
	for pair := range slices.Chunk(pairs, 2) {
		name := filepath.Join(root, pair[0])
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(pair[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return source.Paths(root)
}

func TestFoldersOutsideTheWindowAreNotRead(t *testing.T) {
	const broken = "\x1f\x8b this is no gzip"
	days := lake(t, "at=2025-12-31/a.csv", broken, "at=2026-01-05/a.csv", head+"1,A,1\n", "at=2026-02-01/a.csv", broken)
	nested := lake(t, "year=2025/month=1/a.csv", broken, "year=2026/month=1/a.csv", head+"1,A,1\n", "year=2026/month=10/a.csv", broken)
	checkOutcomes(t, []outcome{
		{name: "a window", spec: specOf(days, january), want: "A=1"},
		{name: "a filter on two levels", spec: specOf(nested, where("year = 2026 and month < 2 and total > 0")), want: "A=1"},
		{name: "a window on two levels", spec: specOf(nested, january, func(s *dataset.Spec) { s.Window.Column = "year || '-' || month || '-1'" }), want: "A=1"},
		{name: "nothing left", spec: specOf(lake(t, "at=2025-01-01/a.csv", clean, "at=2025-01-02/a.csv", broken), january), want: ""},
		{name: "a mistyped column, with nothing left", spec: specOf(lake(t, "at=2025-01-01/a.csv", clean), january, item("sku")), stops: `no column "sku"`},
		{name: "a file's own column wins", spec: specOf(lake(t, "at=2025-12-31/a.csv", dated+"1,A,1,2026-01-01\n", "at=2026-01-02/a.csv", dated+"2,B,1,2026-01-02\n"), january), want: "A=1; B=1"},
		{name: "and so does an inner folder", spec: specOf(lake(t, "at=2026-03-01/at=2026-01-05/a.csv", head+"1,A,1\n"), january), want: "A=1"},
		{name: "a folder that tells day from month", spec: specOf(lake(t, "at=02-01-2026/a.csv", head+"1,A,1\n", "at=13-02-2026/a.csv", head+"2,B,1\n"), january), want: "A=1", warns: "read as DMY"},
		{name: "a folder with an order's value", spec: specOf(lake(t, "s=1/a.csv", "order,item,total,ok\n1,A,1,yes\n", "s=2/a.csv", "order,item,total,ok\n1,B,1,\n"), where("s = 2 and ok"), carrying("ok")), want: "B=1"},
		{name: "a stream beside them", spec: specOf(source.Join(lake(t, "at=2025-12-31/a.csv", dated+"1,A,1,2026-01-01\n"), source.Func(
			func(ctx context.Context, r source.Window) ([]source.File, error) {
				return source.Reader("-", strings.NewReader(dated+"2,B,1,2026-01-02\n")).Files(ctx, r)
			})), january), want: "A=1; B=1"},
	})
	if s := load(t, specOf(days, january)).Summary; s.UnreadFolders != 2 {
		t.Errorf("the summary is %+v", s)
	}
}

type lakeRow struct {
	Order int64    `parquet:"order"`
	Item  string   `parquet:"item"`
	Total int64    `parquet:"total"`
	Score *float64 `parquet:"score,optional"`
	Town  *string  `parquet:"town,optional"`
	At    int64    `parquet:"at,timestamp(microsecond)"`
	Wall  int64    `parquet:"wall,timestamp(microsecond:local)"`
	Text  string   `parquet:"text"`
}

// The clocks of New York go forward at 07:00 UTC on this day.
var clockChange = time.Date(2026, 3, 8, 0, 0, 0, 0, time.UTC)

// randomLake returns the names and contents of files, and the same rows in one file with no statistics.
// Values drift, so that a small row group has a narrow range.
func randomLake(t *testing.T, random *rand.Rand) (pairs []string, flat string) {
	towns := []string{"", " ", " Zug", "Bern", "New", "New\u00a0", "Newark", "Newé", "Zug", "Zug ", "zug", "Århus", "\u3000Bern", "10", "9"}
	var all strings.Builder
	order := int64(0)
	for file := range 12 {
		store, day := []string{"7", "12", "__HIVE_DEFAULT_PARTITION__"}[file%3], clockChange.AddDate(0, 0, 3*(file/3)-6)
		rows := make([]lakeRow, 24)
		for i := range rows {
			order++
			at := day.Add(time.Duration(20*i+random.IntN(30)) * time.Minute)
			r := lakeRow{Order: order, Item: fmt.Sprint(order), Total: int64(i/2 - 4 + random.IntN(3)), At: at.UnixMicro(), Wall: at.UnixMicro()}
			r.Text = at.In(time.FixedZone("", 3600*(random.IntN(20)-10))).Format(time.RFC3339)
			score, town := "null", "null"
			if kind := random.IntN(12); kind == 0 {
				r.Score = new(math.NaN())
			} else if kind > 1 && file != 4 {
				r.Score = new(float64(i-8) / 4)
				score = fmt.Sprint(*r.Score)
			}
			if random.IntN(10) > 0 {
				r.Town = &towns[(file+i/2+random.IntN(2))%len(towns)]
				town = `"` + *r.Town + `"`
			}
			rows[i] = r
			fmt.Fprintf(&all, `{"order":%d,"item":%[1]d,"total":%d,"score":%s,"town":%s,"at":%q,"wall":%q,"text":%q,"store":%q,"day":%q}`+"\n",
				order, r.Total, score, town, at.Format(time.RFC3339), at.Format(time.DateTime), r.Text, strings.Trim(store, "_HIVEDFAULTPRON"), day.Format(time.DateOnly))
		}
		options := []parquet.WriterOption{parquet.MaxRowsPerRowGroup(int64(1 + random.IntN(4)))}
		if file == 7 {
			options = append(options, parquet.SkipPageBounds("at"), parquet.SkipPageBounds("total"), parquet.SkipPageBounds("town"))
		}
		var out bytes.Buffer
		if err := parquet.Write(&out, rows, options...); err != nil {
			t.Fatal(err)
		}
		pairs = append(pairs, fmt.Sprintf("store=%s/day=%s/a.parquet", store, day.Format(time.DateOnly)), out.String())
	}
	return pairs, all.String()
}

func randomFilter(random *rand.Rand, depth int) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	if depth > 0 && random.IntN(3) > 0 {
		return pick("", "not ") + "(" + randomFilter(random, depth-1) + pick(" and ", " or ") + randomFilter(random, depth-1) + ")"
	}
	operands := [][2][]string{
		{{"total", "score", "store", "-total", "coalesce(score, 0)", "hour(at)", "weekday(day)"}, {"-2", "0", "0.5", "3", "7", "12", "null"}},
		{{"town", "store", "total", "upper(town)"}, {"''", "'Bern'", "'New'", "'Newa'", "'Zug'", "'Z'", "'zz'", "'Århus'", "'9'", "'12'", "'3'"}},
		{{"at", "wall", "text", "day", "day(at)", "day(wall)"}, {"'2026-03-05'", "'2026-03-08'", "'2026-03-08 01:45'", "'2026-03-08 03:10'", "'2026-03-11 02:00'"}},
		{{"month(at)", "week(wall)"}, {"'2026-03'", "'2026-W10'", "'2026-W11'"}},
	}[random.IntN(4)]
	value, constant := pick(operands[0]...), func() string { return pick(operands[1]...) }
	switch random.IntN(6) {
	case 0:
		return value + pick(" is null", " is not null")
	case 1:
		return value + pick(" ", " not ") + "between " + constant() + " and " + constant()
	case 2:
		if !slices.Contains([]string{"at", "wall"}, value) { // as text, the two files spell times differently
			return value + pick(" ", " not ") + "in (" + constant() + ", " + constant() + ")"
		}
	case 3:
		if !slices.Contains([]string{"at", "wall"}, value) {
			return value + pick(" = ", " <> ") + constant()
		}
	}
	return value + pick(" < ", " <= ", " > ", " >= ") + constant()
}

func TestPruningNeverChangesTheData(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	pairs, flat := randomLake(t, random)
	pruned, unpruned := lake(t, pairs...), files("all.jsonl", flat)
	newYork, _ := time.LoadLocation("America/New_York")
	tokyo, _ := time.LoadLocation("Asia/Tokyo")
	var folders, rows, kept int64
	for round := range 240 {
		spec := specOf(unpruned, func(s *dataset.Spec) {
			s.Location, s.Threads = []*time.Location{nil, newYork, newYork, tokyo}[random.IntN(4)], 1
		})
		if round%4 > 0 {
			spec.Where = randomFilter(random, 2)
		}
		if round%4 < 2 {
			from := clockChange.AddDate(0, 0, 3*random.IntN(3)-3).Add(time.Duration(random.IntN(40)) * 15 * time.Minute)
			spec.Window = &dataset.Window{Column: []string{"at", "wall", "text", "day"}[random.IntN(4)], From: from, To: from.Add(time.Minute << random.IntN(14))}
		}
		want := load(t, spec)
		spec.Source = pruned
		got := load(t, spec)
		if show(got) != show(want) {
			t.Fatalf("where %s, %+v, in %v: the lake gives %v, and one file %v", spec.Where, spec.Window, spec.Location, got.Names, want.Names)
		}
		folders, rows, kept = folders+got.Summary.UnreadFolders, rows+got.Summary.UnreadRows, kept+got.Summary.Lines
	}
	if folders < 200 || rows < 5000 || kept < 5000 {
		t.Errorf("only %d folders and %d rows were passed over, and %d kept", folders, rows, kept)
	}
}
