package dataset_test

import (
	"fmt"
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
)

const (
	twoLines = `{"lines":[{"sku":"A","price":{"net":1},"tax":[{"rate":1},{"rate":2}]},{"price":{"net":"2.50"},"sku":"B"}],"id":1,"tags":["x","y"]}`
	oneLine  = `{"id":2,"lines":[{"sku":"A","price":{"net":4},"tax":[{"rate":3}]}]}`
)

var nested = naming("id", "Lines.SKU", "lines.price.net")

func TestJSON(t *testing.T) {
	const want, flat = "A=1 B=2.5; A=4", `{"order":1,"item":"A","total":1}`
	json := func(content string, options ...option) dataset.Spec { return specOf(files("a", content), options...) }
	spread := strings.NewReplacer(",", ",\r\n", "{", "\n{\n", "[", "[\n").Replace
	checkReadings(t, map[string]reading{
		"a list of lines":      {json(twoLines+"\n"+oneLine+"\n"+`{"id":3,"lines":[]}`, nested), want},
		"an array":             {json("["+twoLines+","+oneLine+"]", nested), want},
		"a printed array":      {json(spread("["+twoLines+","+oneLine+"]"), nested), want},
		"printed objects":      {json(spread(twoLines+oneLine), nested), want},
		"an answer of an API":  {json(`{"orders":[`+twoLines+","+oneLine+`],"next":null}`, naming("orders.id", "orders.lines.sku", "orders.lines.price.net")), want},
		"a list of items":      {json(`{"order":1,"item":["A",["B","C"]],"total":1}`), "A=1 B=1 C=1"},
		"a key with a dot":     {json(`{"id":1,"lines.sku":"A","lines.price.net":1}`, nested), "A=1"},
		"a line lacks a field": {json(`{"id":1,"lines":[{"sku":"A","price":{"net":1}},{"sku":"B"}]}`, nested), "error: the cell is empty"},
		"one value in a list":  {json(oneLine, naming("id", "lines.sku", "lines.tax.rate")), "A=3"},
		"several in a list":    {json(twoLines, naming("id", "lines.sku", "lines.tax.rate")), `error: line 1: column "lines.tax.rate": it has several values`},
		"a list beside":        {json(twoLines, naming("tags", "lines.sku", "lines.price.net")), `error: column "tags": it has several values`},
		"an object as a cell":  {json(`{"order":1,"item":"A","total":1}` + "\n" + `{"order":1,"item":"A","total":{"net":1}}`), "error: line 2: column \"total\""},
		"an unknown path":      {json(oneLine), `error: its columns are "id", "lines.sku", "lines.price.net", "lines.tax.rate"`},
		"an empty array":       {specOf(files("a.json", "[ ]\n", "b", flat)), "A=1"},
		"objects with no keys": {json("[{},{}]"), "error: expected JSON objects with keys"},
		"an array cut short":   {json("[" + flat + ",\n" + flat + ","), "error: the file ends inside its array"},
		"an object cut short":  {json(flat + "\n\n" + flat[:20]), "error: line 3: " + `"{\"order\":1,\"item\":\"A" is not valid JSON`},
		"a fault far inside":   {json("{\n\"order\":1,\n\"item\" 2}"), "error: 2 lines further down"},
	})
}

func TestALongArrayIsReadInPieces(t *testing.T) {
	const count = 10_000
	var objects []string
	for i := range count {
		objects = append(objects, fmt.Sprintf(`{"order":%d,"item":"}\n{","total":1}`, i))
	}
	for between, place := range map[string]string{",": "object", ",\n": "line"} {
		start := "[" + strings.Join(objects, between)
		if d := load(t, specOf(files("a", start+"]"))); d.Summary.Transactions != count {
			t.Errorf("got %d transactions", d.Summary.Transactions)
		}
		_, err := dataset.Load(t.Context(), specOf(files("a", start+between+`{"order":1,"item":1,"total":"x"}]`)))
		if want := fmt.Sprintf("a, %s %d: ", place, count+1); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// checkBlame holds that a file makes no reader panic, or fail with an error that does not blame the file.
func checkBlame(t *testing.T, spec dataset.Spec) {
	_, err := dataset.Load(t.Context(), spec)
	_, previewErr := dataset.Preview(t.Context(), spec.Table, 3)
	for _, err := range []error{err, previewErr} {
		if err != nil && fault.KindOf(err).Transient() {
			t.Errorf("the error does not blame the file: %v", err)
		}
	}
}

func fuzzLoad(f *testing.F, name string, options ...option) {
	f.Fuzz(func(t *testing.T, content string) { checkBlame(t, specOf(files(name, content), options...)) })
}

func FuzzJSON(f *testing.F) {
	f.Add(twoLines + "\n" + oneLine)
	f.Add("[" + twoLines + "," + oneLine + "]")
	fuzzLoad(f, "a.json", nested)
}
