package dataset_test

import (
	"archive/zip"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"paydirt.dev/paydirt/miner/dataset"
)

// shown is a cell with a number format.
type shown struct {
	value any
	code  string
}

type sheet struct {
	name string
	rows [][]any
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeWorkbook(since1904 bool, sheets ...sheet) string {
	f := excelize.NewFile()
	must(0, f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &since1904}))
	for _, s := range sheets {
		must(f.NewSheet(s.name))
		must(0, f.SetSheetVisible(s.name, s.name != "Hidden"))
		for y, row := range s.rows {
			for x, value := range row {
				address := must(excelize.CoordinatesToCellName(x+1, y+1))
				cell, styled := value.(shown)
				if !styled {
					cell.value = value
				}
				if must(0, f.SetCellValue(s.name, address, cell.value)); styled {
					must(0, f.SetCellStyle(s.name, address, address, must(f.NewStyle(&excelize.Style{CustomNumFmt: &cell.code}))))
				}
			}
		}
	}
	return must(f.WriteToBuffer()).String()
}

// edited replaces text in each part of a workbook.
func edited(workbook, old, replacement string) string {
	var parts []string
	for _, part := range must(zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))).File {
		parts = append(parts, part.Name, strings.ReplaceAll(string(must(io.ReadAll(must(part.Open())))), old, replacement))
	}
	return zipped(parts...)
}

func TestWorkbooks(t *testing.T) {
	names := []any{"order", "item", "total", "at"}
	sales := func(name string, rows ...[]any) sheet { return sheet{name, append([][]any{names}, rows...)} }
	book := func(sheets ...sheet) string { return writeWorkbook(false, sheets...) }
	read := func(content string, options ...option) dataset.Spec { return specOf(files("a", content), options...) }
	lines := func(rows ...[]any) dataset.Spec { return read(book(sales("Sales", rows...))) }
	named := func(name string) option { return func(s *dataset.Spec) { s.Sheet = name } }
	a, b := []any{1, "A", 1}, []any{1, "B", 2}
	months, lastSecond := book(sales("Jan", a), sales("Feb", b)), time.Date(2026, 1, 31, 23, 59, 59, 0, time.UTC)
	dates := sales("Sales", []any{1, "A", 1, shown{lastSecond, "d/m/yy"}}, []any{1, "B", 1, lastSecond.Add(time.Second)}, []any{1, "C", 1, "2026-01-05"})
	checkReadings(t, map[string]reading{
		"among other sheets":      {read(book(sheet{"Notes", [][]any{{"item", "x"}}}, sales("Hidden", b), sales("Sales", a))), "A=1"},
		"two sheets":              {read(months), `error: the sheets "Jan", "Feb" fit the columns equally well; set ` + "`dataset.sheet`"},
		"a named sheet":           {read(months, named("feb")), "B=2"},
		"an unknown sheet":        {read(months, named("Mar")), `error: one of its sheets: "Sheet1", "Jan", "Feb"`},
		"titles and gaps":         {read(book(sheet{"S", [][]any{{"Sales"}, nil, names, a, nil, names, b}})), "A=1 B=2"},
		"no header":               {read(book(sheet{"S", [][]any{a, b}}), headed("order", "item", "total")), "A=1 B=2"},
		"data for a header":       {read(book(sheet{"S", [][]any{{7, "A", 1}, b}}), naming("7", "A", "1")), "error: set `dataset.header`"},
		"in a zip":                {specOf(files("a.zip", zipped("a.xlsx", book(sales("Sales", a)), "b.csv", head+"1,B,2"))), "A=1 B=2"},
		"numbers shown rounded":   {lines([]any{1, shown{7, "000"}, shown{1234.567, `#,##0 "USD";[Red](0)`}}, []any{1, "007", shown{0.125, "0%"}}), "007=0.125 7=1234.567"},
		"a number is in no doubt": {lines([]any{1, "A", 1.234}), "A=1.234"},
		"text is":                 {lines([]any{1, "A", "1.234"}, []any{1, "B", "2,5"}), "A=1234 B=2.5"},
		"long ids": {
			lines([]any{1, 5012345678900, 1}, nil, []any{1, int64(9007199254740993123), 1}, []any{1, "12345678901234567890", 1}, []any{1, int64(1234567890123456), 1}),
			"12345678901234567890=1 1234567890123456=1 5012345678900=1 9007199254740993123=1",
		},
		"dates":           {read(book(dates), january), "A=1 C=1"},
		"dates from 1904": {read(writeWorkbook(true, dates), january), "A=1 C=1"},
		"a bad cell":      {lines(a, nil, []any{1, "A", "#N/A"}), `error: a, sheet "Sales", row 4: column "total"`},
		"broken XML":      {read(edited(book(sales("Sales", a, b)), `<row r="3"`, `<row r="3" \x01`)), "error: can't be read as an xlsx workbook"},
		"not a workbook":  {specOf(files("a.xlsx", clean)), "error: can't be read as an xlsx workbook"},
	})
}

func TestAWorkbooksTimesAreExact(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 2)), [][]any{{"n", "at", "day", "clock"}}
	var want []string
	for i := range 1500 {
		at := time.Unix(random.Int64N(3e9)/60*60+int64(i%2*59), 0).UTC()
		rows = append(rows, []any{i, at, shown{at.Truncate(24 * time.Hour), "[$-409]mmm\\-yy;@"}, shown{at, "h:mm AM/PM"}})
		want = append(want, strconv.Itoa(i)+" "+strings.TrimSuffix(at.Format(time.DateTime), " 00:00:00")+" "+at.Format(time.DateTime))
	}
	sample := must(dataset.Preview(t.Context(), dataset.Table{Source: files("a", writeWorkbook(false, sheet{"S", rows}))}, len(want)))
	for i := range want {
		if got := strings.Join(sample.Rows[i], " "); got != want[i] {
			t.Fatalf("got %s, want %s", got, want[i])
		}
	}
}

// FuzzWorkbook changes a sheet's XML, since a changed zip would only fail its checksum.
func FuzzWorkbook(f *testing.F) {
	workbook := writeWorkbook(false, sheet{"S", [][]any{{"order", "item", "total", "at"}, {1, "A", 1, time.Now()}}})
	f.Add(`<row r="4"><c r="A4"><v>1E+20</v></c><c t="inlineStr"><is><t>B</t></is></c><c><v>1.234</v></c><c s="1"><v>46030.5</v></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		checkBlame(t, specOf(files("a", edited(workbook, "</sheetData>", rows+"</sheetData>")), january))
	})
}
