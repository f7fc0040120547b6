//go:build integration

package expr_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/internal/expr"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/source"
)

// A phrase is one expression in both dialects.
type phrase struct{ ours, postgres string }

// spell fills each dialect's layout with its own spelling of the parts.
func spell(ours, postgres string, parts ...phrase) phrase {
	var a, b []any
	for _, part := range parts {
		a, b = append(a, part.ours), append(b, part.postgres)
	}
	return phrase{fmt.Sprintf(ours, a...), fmt.Sprintf(postgres, b...)}
}

func both(layout string, parts ...phrase) phrase { return spell(layout, layout, parts...) }

// PostgreSQL's quotients are inexact. With 120 places, and rounded to 50 where it matters, they are exact
// for these numbers.
const wide = "::numeric(400,120)"

func settled(p phrase) phrase { return spell("%s", "round(%s, 50)", p) }

// A generator leaves out parentheses where it can, so that precedence is compared too.
type generator struct{ *rand.Rand }

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g generator) operator() string { return g.pick("=", "<>", "!=", "<", "<=", ">", ">=") }

func (g generator) literal() phrase {
	text := g.pick("1", "2", "3", "0.5", "7", "1.25", "0.0000005", "12345678901.23", "1e2")
	return phrase{text, text + wide}
}

func (g generator) number(depth int) phrase {
	next := func() phrase { return g.number(depth - 1) }
	switch g.IntN(3 + 9*min(depth, 1)) {
	case 0:
		return g.literal()
	case 1, 2:
		return both(g.pick("n1", "n2", "n3"))
	case 3, 4:
		return both("%s "+g.pick("+", "-", "*")+" %s", next(), next())
	case 5:
		return both("(%s "+g.pick("+", "-", "*")+" %s)", next(), next())
	case 6:
		return both("%s / %s", next(), g.literal())
	case 7:
		divisor := next()
		return both("%s / case when %s <> 0 then %s end", next(), settled(divisor), divisor)
	case 8:
		return both("- %s", next())
	case 9:
		return both("coalesce(%s, %s)", next(), next())
	case 10:
		return both("case when %s then %s else %s end", g.condition(depth-1), next(), next())
	default:
		part := [][2]string{{"year", "year"}, {"hour", "hour"}, {"weekday", "isodow"}}[g.IntN(3)]
		return phrase{part[0] + "(at)", "extract(" + part[1] + " from at)" + wide}
	}
}

// typed keeps a comparison from being of columns alone, whose contents would then choose the type.
func (g generator) typed(depth int) phrase { return both("(%s || '')", g.text(depth)) }

func (g generator) text(depth int) phrase {
	next := func() phrase { return g.text(depth - 1) }
	switch g.IntN(3 + 7*min(depth, 1)) {
	case 0:
		return spell("%s", "%s::text", both(g.pick("''", "'a'", "'Ab'", "'日本'", "'10'", "'it''s'")))
	case 1, 2:
		return both(g.pick("t1", `"t 2"`))
	case 3:
		return both("%s || %s", next(), next())
	case 4:
		return both(g.pick("upper", "lower")+"(%s)", next())
	case 5:
		return both("substr(%s, "+g.pick("-1", "0", "1", "2", "4")+g.pick("", ", 0", ", 1", ", 3")+")", next())
	case 6:
		return both("coalesce(%s, %s)", next(), next())
	case 7:
		return both("case %s when %s then %s when %s then %s end", g.typed(depth-1), next(), next(), next(), next())
	case 8:
		return both("case when %s then %s when %s then %s else %s end", g.condition(depth-1), next(), g.condition(depth-1), next(), next())
	default:
		part := [][2]string{{"quarter", `YYYY-"Q"Q`}, {"month", "YYYY-MM"}, {"week", `IYYY-"W"IW`}, {"day", "YYYY-MM-DD"}}[g.IntN(4)]
		return phrase{part[0] + "(at)", "to_char(at, '" + part[1] + "')"}
	}
}

func (g generator) condition(depth int) phrase {
	next := func() phrase { return g.condition(depth - 1) }
	number := func() phrase { return settled(g.number(depth)) }
	text, not := func() phrase { return g.text(depth) }, g.pick("", "not ")
	switch g.IntN(9 + 5*min(depth, 1)) {
	case 0:
		return both("%s "+g.operator()+" %s", number(), number())
	case 1:
		return both("%s "+g.operator()+" %s", g.typed(depth), text())
	case 2:
		return both("%s "+not+"between %s and %s", number(), number(), number())
	case 3:
		return both("%s "+not+"in (%s, %s)", number(), number(), number())
	case 4:
		return both("%s "+not+"in (%s, %s, 'a')", text(), text(), text())
	case 5:
		return both("%s is "+not+"null", []func() phrase{number, text}[g.IntN(2)]())
	case 6:
		pattern := "'" + g.pick("a%", "%b", "_", "%\\%%", "%日_", "", "%.%", "A_%") + "'"
		return both("%s "+not+"like %s", text(), phrase{pattern, pattern})
	case 7:
		pattern := "'" + g.pick("^[0-9]+$", "a|B", "^.{2}$", "\\.", "b$") + "'"
		return spell("%s regexp %s", "(%s) ~ %s", text(), phrase{pattern, pattern})
	case 8:
		return both("at " + g.pick("<", "<=", ">", ">=") + g.pick(" '2026-12-31'", " '2027-01-01 12:00'"))
	case 9, 10:
		return both("%s "+g.pick("and", "or")+" %s", next(), next())
	case 11:
		return both("(%s "+g.pick("and", "or")+" %s)", next(), next())
	case 12:
		return both("not %s", next())
	default:
		return both("(%s) = (%s)", next(), next())
	}
}

var columns = []string{"n1", "n2", "n3", "t1", "t 2", "at"}

func (g generator) row() []string {
	number := func() string {
		return g.pick("", "0", "1", "2", "3", "-0.5", "1.25", "99999999999.99", fmt.Sprintf("%d.%04d", g.IntN(200)-100, g.IntN(10_000)))
	}
	text := func() string { return g.pick("", "a", "Ab", "ab", "10", "9", "5%", "日本", "a.b", "it's") }
	at := time.Date(2026, 12, 31, 0, 0, 0, 0, time.UTC).Add(time.Duration(g.IntN(200)-100) * time.Hour * time.Duration(1+g.IntN(2)*g.IntN(200)))
	return []string{number(), number(), number(), text(), text(), g.pick("", at.Format(time.RFC3339), at.Format(time.RFC3339), at.Format(time.DateOnly))}
}

// asMoney rounds as a line's utility is rounded.
func asMoney(d money.Decimal) string {
	var a money.Amounts
	if a.AppendProduct(d, money.New(1, 0)) != nil {
		return "too large"
	}
	return money.Format(a.Values[0], a.Places)
}

// exactMoney does the same, with nothing of the code that is tested.
func exactMoney(text string) string {
	exact, _ := new(big.Rat).SetString(text)
	rounded, _ := new(big.Rat).SetString(exact.FloatString(money.MaxPlaces)) // a half goes away from zero
	units := new(big.Rat).Mul(rounded, big.NewRat(1e6, 1))
	if off := new(big.Rat).Sub(rounded, exact); new(big.Rat).Abs(off).Cmp(big.NewRat(1, 2e6)) == 0 && units.Num().Bit(0) == 1 {
		rounded.Sub(exact, off)
	}
	places, _ := rounded.FloatPrec()
	if digits, _ := new(big.Int).SetString(strings.Replace(rounded.FloatString(places), ".", "", 1), 10); digits.BitLen() > 63 {
		return "too large"
	}
	return rounded.FloatString(places)
}

func TestExpressionsAgreeWithPostgreSQL(t *testing.T) {
	server := testserver.StartPostgres(t, "127.0.0.1")
	conn, err := pgconn.Connect(t.Context(), server.Secret[source.KeyURI])
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	query := func(sql string) [][][]byte {
		t.Helper()
		results, err := conn.Exec(t.Context(), sql).ReadAll()
		if err != nil {
			t.Fatalf("%s: %v", sql, err)
		}
		return results[0].Rows
	}
	location, _ := time.LoadLocation("America/New_York")
	query(`set time zone 'America/New_York'; set jit = off;
		create table lines (id serial, n1 numeric(400,120), n2 numeric(400,120), n3 numeric(400,120), t1 text, "t 2" text, at timestamptz)`)
	g := generator{rand.New(rand.NewPCG(1, 2))}
	var rows [][]string
	for range 40 {
		rows = append(rows, g.row())
		values := []string{"default"}
		for _, cell := range rows[len(rows)-1] {
			if cell == "" {
				values = append(values, "null")
			} else {
				values = append(values, "'"+strings.ReplaceAll(cell, "'", "''")+"'")
			}
		}
		query("insert into lines values (" + strings.Join(values, ", ") + ")")
	}

	seen := make(map[string]bool)
	for i := range 1500 {
		p, isNumber := []func(int) phrase{g.number, g.text, g.condition}[i%3](1+g.IntN(3)), i%3 == 0
		e, err := expr.Parse(p.ours)
		if err != nil {
			t.Fatalf("%s: %v", p.ours, err)
		}
		s := newSheet(location, columns...)
		value := s.Text(e, "`x`")
		if isNumber {
			number := s.Number(e, "`x`")
			p, value = settled(p), func() ([]byte, bool) {
				d, ok := number()
				return []byte(asMoney(d)), ok
			}
		}
		if s.Invalid != nil {
			t.Fatalf("%s: %v", p.ours, s.Invalid)
		}
		for at, answer := range query("select (" + p.postgres + ")::text from lines order by id") {
			for column, cell := range rows[at] {
				s.set(columns[column], cell)
			}
			want := string(answer[0])
			if isNumber && answer[0] != nil {
				want = exactMoney(want)
			}
			if got, ok := value(); s.Err != nil || ok != (answer[0] != nil) || ok && string(got) != want {
				t.Fatalf("%s on %q is %q (%t, %v); PostgreSQL gives %q", p.ours, rows[at], got, ok, s.Err, answer[0])
			}
			seen[want] = true
		}
	}
	if !seen["true"] || !seen["false"] || len(seen) < 1000 {
		t.Errorf("only %d different values were compared", len(seen))
	}
}
