package expr_test

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/expr"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// A sheet is one row of text cells, whose conventions are settled.
type sheet struct {
	expr.Scope
	names map[string]int
}

func newSheet(location *time.Location, names ...string) *sheet {
	table := &convention.Table{Location: location, Field: "dataset", Failure: new(scan.FirstError)}
	table.EndDates()
	table.EndNumbers()
	row := &expr.Row{Cells: make([]format.Cell, len(names)+1), Place: new(format.Line("a.csv", 2)), Reader: table.NewReader()}
	s := &sheet{names: make(map[string]int)}
	for i, name := range names {
		s.names[name] = i + 1 // any other name has the first cell, which is empty
	}
	s.Scope = expr.Scope{Line: row, Bind: func(c format.Column) expr.Cell { return expr.Cell{Row: row, Index: s.names[c.Name], Name: c.Name} }}
	return s
}

func (s *sheet) set(name, text string) { s.Line.Cells[s.names[name]].Text = []byte(text) }

// evaluate returns the value as text, NULL, or the error.
func evaluate(source string) string {
	e, err := expr.Parse(source)
	if err != nil {
		return err.Error()
	}
	cells := map[string]string{
		"qty": "3", "price": "$1,200.50", "cost": "900", "Unit Price": "2,5", "name": "Crème brûlée", "code": "007", "gift": "Yes",
		"at": "2027-01-03 23:30:00+01", "paid": "31/12/2026", "open": "01/02/2026", "a.b": "1", "dumped": `\N`, "word": "NULL", `say "hi"`: "hi",
	}
	var names []string
	for name := range cells {
		names = append(names, name)
	}
	s := newSheet(time.UTC, names...)
	for name, text := range cells {
		s.set(name, text)
	}
	value := s.Text(e, "`x`")
	if s.Invalid != nil {
		return s.Invalid.Error()
	}
	text, ok := value()
	if s.Err != nil {
		return s.Err.Error()
	} else if !ok {
		return "NULL"
	}
	return cmp.Or(string(text), "''")
}

func TestValues(t *testing.T) {
	for source, want := range map[string]string{
		`qty * (price - cost)`: "901.5", `"Unit Price" * 2`: "5", `-qty - -1e1`: "7", `1 / 3 * 3`: "1", `2 / qty`: "0.666667",
		`a.b + "a"."b"`: "2", `"say ""hi""" || 'it''s'`: "hiit's", "qty -- a comment\n+ 1": "4",
		`none + 1`: "NULL", `none || 'a'`: "NULL", `coalesce(none, '') = ''`: "true", `none = ''`: "NULL",
		`code = 7`: "true", `code = '7'`: "false", `code IN (1, 7)`: "true", `qty not in (1, none)`: "NULL", `year(at) = '2027'`: "true",
		`price > cost`: "true", `at > paid`: "true", `name > gift`: "false", `qty = name`: "false", `coalesce(none, qty) < cost`: "true",
		`paid < '2027-01-01'`: "true", `paid between '2026-12-01' and '2026-12-31'`: "true", `open < '2026-06-01'`: "true",
		`paid <> '2026-12-31'`: "false", `paid in ('2026-01-01', '2026-12-31')`: "true", `paid = '31/12/2026'`: "true", `code < '20260131'`: "true",
		`month(at) >= '2026-02'`: "true", `week(at) = '2026-W53'`: "true", `quarter(at) > '2026-Q4'`: "true", `day(paid) = '2026-12-31'`: "true",
		`dumped is null`: "true", `coalesce(word, 'x')`: "x", `dumped = word`: "NULL", `not word`: "NULL", `'NULL' is null`: "false",
		`gift and not (qty > 5)`: "true", `gift = false`: "false", `none or gift`: "true",
		`upper(name)`: "CRÈME BRÛLÉE", `substr(name, 3, 3)`: "ème", `substr(name, 99)`: "''",
		`name like 'Cr_me%'`: "true", `name like 'cr%'`: "false", `'5%' like '_\%'`: "true", `'a\' like 'a\\'`: "true", `code regexp '^0+7$'`: "true",
		`case qty when 1 then 'one' when 3 then 'three' end`: "three", `CASE WHEN qty > 5 THEN 1 / 0 END`: "NULL",
		`year(at) || quarter(at) || month(at) || week(at) || day(at)`: "20272027-Q12027-012026-W532027-01-03",
		`weekday(at) * 100 + hour(at)`:                                "722", `year(open)`: "2026", `month(coalesce(none, paid))`: "2026-12",
	} {
		if got := evaluate(source); got != want {
			t.Errorf("%s is %s, want %s", source, got, want)
		}
	}
}

func TestErrorsShowThePlace(t *testing.T) {
	for source, want := range map[string]string{
		``:                          "it ends too early",
		`qty *`:                     "it ends too early",
		`(qty`:                      "it ends too early",
		`case when gift then 1`:     "it ends too early",
		`Unit Price * 2`:            `at character 6, "Price * 2": this word can't stand here; a column's name goes between double quotes`,
		`'é' = 'open`:               `at character 7, "'open": the quote is never closed`,
		`qty == 1`:                  `at character 6, "= 1": this can't stand here`,
		`qty % 2`:                   `at character 5, "% 2": this can't stand here`,
		`qty not 5`:                 `at character 9, "5"`,
		`1 + sum(qty)`:              `at character 5, "sum(qty)": there is no function "sum"; the functions are coalesce, day,`,
		`substr(name)`:              "substr takes at least 2 arguments",
		`month(at) = 1`:             `at character 1, "month(at) = 1": a number is needed here, and this is text`,
		`not qty + 1`:               "a condition is needed here, and this is a number",
		`name like code`:            "like takes a pattern between single quotes",
		`name regexp '('`:           "missing closing )",
		`name * 2`:                  `a.csv, line 2: column "name": "Crème brûlée" is not a number`,
		`qty < name`:                `column "name": "Crème brûlée" is not a number`,
		`not name`:                  "is neither true nor false",
		`day(name)`:                 "is not a date",
		`month(open)`:               "may be 1 February 2026 or 2 January 2026",
		`open < '2026-01-15'`:       "may be 1 February 2026 or 2 January 2026",
		`paid >= '10/02/2026'`:      "write a date as '2026-01-31'",
		`day(paid) <> '31.12.2026'`: "write a date as '2026-01-31'",
		`paid between '2026-01-01' and 'Jan 31, 2027'`: "write a date as '2026-01-31'",
		`cost / (qty - 3)`:               "a.csv, line 2: `x`, at character 9, \"qty - 3)\": 900 is divided by zero",
		`substr(name, 1.5)`:              "1.5 is not a whole number",
		`substr(name, 1, -1)`:            "the length is -1",
		`1e999 * 1e999 * 1e999`:          "thousands of digits",
		strings.Repeat("(", 33):          "at character 33, \"(\": it is nested deeper than the limit of 32",
		strings.Repeat("1+", 2048) + "1": "it has 4097 bytes, and the limit is 4096",
	} {
		if got := evaluate(source); !strings.Contains(got, want) {
			t.Errorf("%.60s gives %s, want %s", source, got, want)
		}
	}
}

func TestTheLimitsThemselvesAreQuick(t *testing.T) {
	nested := "qty"
	for range expr.MaxNesting {
		nested = "case when " + nested + " between qty and cost then qty end"
	}
	for source, want := range map[string]string{nested: "3", strings.Repeat("1+", 2047) + "1": "2048", strings.Repeat("not ", 1000) + "gift": "true"} {
		if got := evaluate(source); got != want {
			t.Errorf("%.60s gives %s, want %s", source, got, want)
		}
	}
}

// FuzzParse holds that nothing panics, and that parentheses around an expression keep its value.
func FuzzParse(f *testing.F) {
	f.Add(`qty * (price - "Unit Price") / 3`)
	f.Add(`case when name not like '%e' or code in ('7', none) then day(at) || 'x' else upper(substr(name, 2, qty)) end`)
	f.Add(`not paid between '2026-01-01' and at and coalesce(none, gift) is not null and code regexp '^0'`)
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := expr.Parse(source); err != nil {
			return
		}
		bare, enclosed := evaluate(source), evaluate("("+source+"\n)")
		if bare != enclosed && !strings.Contains(enclosed, "character") && !strings.Contains(enclosed, "limit") && !strings.HasPrefix(enclosed, "a.csv") {
			t.Errorf("%q is %s, and %s in parentheses", source, bare, enclosed)
		}
	})
}
