//go:build integration

package report_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

func TestHTMLInChromium(t *testing.T) {
	browser := startChromium(t)
	for name, test := range map[string]func(*testing.T, context.Context){
		"chart":            testChart,
		"long table":       testLongTable,
		"losses":           testLosses,
		"filter":           testFilter,
		"plot":             testPlot,
		"print":            testPrint,
		"groups":           testGroups,
		"periods":          testPeriods,
		"products":         testProducts,
		"scored":           testScored,
		"names stay text":  testNamesStayText,
		"empty result":     testEmptyResult,
		"without a script": testWithoutScript,
	} {
		t.Run(name, func(t *testing.T) { test(t, browser) })
	}
}

const (
	ranks     = "#table td.rank"
	filterBox = "#table [type=search]"
)

func testChart(t *testing.T, browser context.Context) {
	page := open(t, browser, teaShop())
	page.expect("#chart li:nth-child(2) .part", "Crème cake\u00a064%", "Tea\u00a036%", "03\u00a0loses 9.90")
	page.expect("#chart .utility", "1,234.50", "99.00", "5.10")
	page.expect("#table tbody tr:first-child td", "1", "Crème cake\u00a075% + Tea\u00a025% ", "1,234.50", "30")
	width := func(selector string) float64 {
		return evaluate[float64](page, fmt.Sprintf("document.querySelector(%q).getBoundingClientRect().width", selector))
	}
	const second = "#chart li:nth-child(2) .bar"
	for _, c := range []struct {
		part, whole string
		want        float64
	}{{second, "#chart .bar", 108.9 / 1234.5}, {"#chart .bar span", "#chart .bar", 0.75}, {second + " .lost", second, 9.9 / 108.9}} {
		if got := width(c.part) / width(c.whole); got < c.want-0.005 || got > c.want+0.005 {
			t.Errorf("%s is %.3f of %s, want %.3f", c.part, got, c.whole, c.want)
		}
	}
}

func testLongTable(t *testing.T, browser context.Context) {
	page := open(t, browser, longResult(10_000))
	const firstRank = "#table tbody tr:first-child td.rank"
	page.expect("#table caption", "1–50 of 10,000")
	if elements := evaluate[int](page, `document.querySelectorAll("#table *").length`); elements > 2000 {
		t.Errorf("the table has %d elements", elements)
	}
	page.click("#table [name=next]")
	page.expect(firstRank, "51")
	page.click("#table [name=last]")
	page.expect(firstRank, "9,951")
	page.set("#table [type=number]", "120")
	page.expect(firstRank, "5,951")
	page.click("#table th:nth-child(4) button")
	page.expect(firstRank, "47")
	page.click("#table th:nth-child(3) button")
	page.click("#table th:nth-child(3) button")
	page.expect(firstRank, "10,000")
	page.press(filterBox, "p007")
	page.expect("#table caption", "1–50 of 100 matching “p007”, out of 10,000 · sorted by Value")
	page.press(filterBox, " + p112")
	page.expect(ranks, "1,208")
	page.expect("#table nav:not([hidden])")
	page.press(filterBox, "x")
	page.expect(ranks)
}

// hamper has 30 items that gain alike, and one that loses a little.
func hamper() *result.Result {
	items, shares := []string{"zz\x00Tables"}, append(slices.Repeat([]int64{50_000}, 30), -1153)
	for i := range 30 {
		items = append(items, fmt.Sprintf("%02d\x00Gift %02d", i, i))
	}
	r := resultOf(bundle{30*50_000 - 1153, 4, items})
	r.Itemsets[0].Evidence = &result.Evidence{Shares: shares}
	return r
}

func testLosses(t *testing.T, browser context.Context) {
	page := open(t, browser, hamper())
	page.expect("#chart .part:nth-last-child(-n+2)", "25 more items\u00a083%", "Tables\u00a0loses 11.53")
	page.expect("#table .item.loss, #table .more", "+ Tables\u00a0loses 11.53", "+ 22 more")
	page.expectValues(`[...document.querySelectorAll("#table .item:is(:first-child, .loss) bdi")].map(e => getComputedStyle(e).color)`,
		"rgb(31, 35, 40)", "rgb(179, 38, 30)")
	page.click("#table .more")
	page.expect("dialog[open] .items .loss", "−11.53")
	if shown := len(page.texts("dialog .items li")); shown != 31 {
		t.Errorf("the details show %d items", shown)
	}
}

func testFilter(t *testing.T, browser context.Context) {
	page := open(t, browser, resultOf(bundle{900, 3, []string{"1\x00Regency CAKE STAND", "2\x00Thé TEACUP"}}, bundle{800, 3, []string{"2\x00Thé TEACUP"}}))
	page.press(filterBox, "teacup, cakestand, the")
	page.expect(ranks, "1")

	page = open(t, browser, hamper())
	page.press(filterBox, "27")
	page.expect("#table mark", "Gift 27")
}

func testPlot(t *testing.T, browser context.Context) {
	bundles := []bundle{{90_000_000_00, 1, []string{tea}}, {70_000_00, 20_000, []string{cake}}}
	for i := range int64(59) {
		bundles = append(bundles, bundle{5000_00 - i, 30, []string{fmt.Sprint("part", i)}})
	}
	page := open(t, browser, resultOf(bundles...))
	page.resize(390)
	page.expect(".marker text", "59")
	page.expect(".axis", "Value (log scale)", "Orders (log scale)")
	page.expectValues(`[...document.querySelectorAll("#plot text")].filter(text => {
		const box = text.getBoundingClientRect(), frame = text.closest("svg").getBoundingClientRect();
		return text.textContent && (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom);
	}).map(text => text.textContent)`)

	page.tap(".marker:last-child")
	page.await(`document.querySelector(".marker.current") !== null`)
	if named := page.texts(".picked bdi"); len(named) != 59 || named[58] != "part58" {
		t.Errorf("a tap names %q", named)
	}
	page.press(".marker.current", kb.ArrowLeft)
	page.expect(".picked li", "#2 Crème cake 70,000 in 20,000 orders")
	page.press(".marker.current", kb.ArrowLeft)
	page.press(".picked button", kb.Enter)
	page.expect("dialog[open] h2", "Tea")
}

func testPrint(t *testing.T, browser context.Context) {
	page := open(t, browser, longResult(10_000))
	page.press(filterBox, "p007")
	var headed, rows int
	for _, sheet := range page.print() {
		found := strings.Count(sheet, "Product p007")
		if _, table, started := strings.Cut(sheet, "All bundles"); started {
			found = strings.Count(table, "Product p007")
			if !strings.Contains(table, "1–100 of 100 matching “p007”, out of 10,000") {
				t.Errorf("the filter leaves no trace in:\n%s", table)
			}
			sheet = table
		} else if headed == 0 {
			continue
		}
		// Each row ends in Product p200, so a row that is split would count on two sheets.
		if ends := strings.Count(sheet, "Product p200"); found > 0 && (ends != found || !regexp.MustCompile(`Bundle\s+Value\s+Orders`).MatchString(sheet)) {
			t.Errorf("a sheet has no headings, or a part of a row:\n%s", sheet)
		}
		headed, rows = headed+1, rows+found
	}
	if headed < 2 || rows != 100 {
		t.Errorf("%d rows are printed on %d sheets", rows, headed)
	}
	page.expect("#table caption", "1–50 of 100 matching “p007”, out of 10,000")
}

func testGroups(t *testing.T, browser context.Context) {
	page := open(t, browser, stores())
	page.expect("option", "All groups", "(none)", "north", "south (no bundles)")
	page.expect("#table td.text:not(.bundle)", "(none)", "north", "north")
	page.expect("#tracked td.loss", "−11.53")
	page.expect("#shared li", "Tea + Crème cake2 of 3")
	page.click("#shared button")
	page.expect("dialog .holders li", "north#1, 20 orders 90.00", "(none)#1, 10 orders 70.50")
	page.click("dialog form button")

	page.set("[name=group]", "1")
	page.expect("#table caption", "1–2 of 2 · north")
	page.expect("section[id]:not([hidden]) h2", "Value against orders", "Tracked bundles", "All bundles")
	page.set("[name=group]", "2")
	page.expect("#chosen", "south: 100 orders, Value 12,346 in all. No bundles: none has a value above 0.")
}

func testPeriods(t *testing.T, browser context.Context) {
	pair := func(cents int64) *result.Result { return resultOf(bundle{cents, 10, []string{tea, cake}}) }
	page := open(t, browser, grouping("store,month(day)", map[string]*result.Result{
		"north,2026-01": pair(1000), "north,2026-02": resultOf(bundle{5, 1, []string{jam}}), "north,2026-03": pair(3000), "south,2026-01": pair(2000),
	}))
	page.expect(".goal", "The top 2 bundles by Value, for each store and month.")
	page.click("#table td.bundle button")
	page.expect("dialog h3", "Items", "Course over the periods in north", "In 3 of 4 groups")
	page.expect("dialog .course li", "north, 2026-01#1, 10 orders 10.00", "north, 2026-02not on the list", "north, 2026-03#1, 10 orders 30.00")
}

func testProducts(t *testing.T, browser context.Context) {
	r := longResult(30)
	for i := range r.Itemsets {
		r.Itemsets[i].For = r.Itemsets[i].Items[0] + 1
	}
	r.Query.PerItem = true
	page := open(t, browser, r)
	page.expect("#table th", "#", "Bought with", "Bundle", "Value", "Orders", "Confidence")
	page.press("#choice input", "p024")
	page.expect("#table caption", "1–1 of 1 · bought with Product p024")
	page.expect("#table td:last-child", "34%")
}

func testScored(t *testing.T, browser context.Context) {
	page := open(t, browser, scored())
	page.expect(".goal, #chart .utility, #tracked td.loss", "How the chosen bundles did.", "−1.50", "−1.50")
}

func testNamesStayText(t *testing.T, browser context.Context) {
	for names := range slices.Chunk(awkwardNames, 10) {
		var bundles []bundle
		var want []string
		for i, name := range names {
			bundles, want = append(bundles, bundle{int64(100 - i), int64(1 + i), []string{name}}), append(want, report.Printable(name))
		}
		page := open(t, browser, resultOf(bundles...))
		page.expect("#chart bdi", want...)
		page.expect("tbody bdi", want...)
		page.click("td.bundle button")
		page.expect("dialog h2", want[0])
		page.expect("img, #injected")
		page.expectValues("[document.title]", "Most valuable bundles · Paydirt")
	}
}

func testEmptyResult(t *testing.T, browser context.Context) {
	page := open(t, browser, resultOf())
	page.expect(".notice", "For whoever runs this report: no bundles: none has a value above 0.")
	page.expect("section[id]:not([hidden])")
}

func testWithoutScript(t *testing.T, browser context.Context) {
	page := newTab(t, browser)
	if _, err := chromedp.Call(page.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		t.Fatal(err)
	}
	page.load(teaShop())
	page.expect("#chart .utility", "1,234.50", "99.00", "5.10")
	page.expect("tbody tr")
}
