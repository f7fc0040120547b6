package dataset_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
)

type sale struct {
	Order int64   `parquet:"order"`
	Item  string  `parquet:"item,dict"`
	Name  string  `parquet:"name,optional"`
	Total float64 `parquet:"total"`
}

// sales returns lines of about 7 to an order. Only the second half has thousandths.
func sales(count, items int, scattered bool) []sale {
	random := rand.New(rand.NewPCG(1, 2))
	lines := make([]sale, count)
	for i := range lines {
		lines[i] = sale{Order: int64(9_999_000 + i/7), Item: strconv.Itoa(random.IntN(items)), Total: float64(random.IntN(2000) - 100)}
		if i > count/2 {
			lines[i].Total /= 1000
		}
		if random.IntN(20) == 0 {
			lines[i].Name = fmt.Sprintf("say \"%d\",\nplease", i)
		}
	}
	if scattered {
		random.Shuffle(count, func(i, j int) { lines[i].Order, lines[j].Order = lines[j].Order, lines[i].Order })
	}
	return lines
}

func writeCSV(lines []sale) string {
	text := []byte("order,item,name,total\n")
	for _, l := range lines {
		text = fmt.Appendf(text, "%d,%s,\"%s\",%v\n", l.Order, l.Item, strings.ReplaceAll(l.Name, `"`, `""`), l.Total)
	}
	return string(text)
}

func writeJSONL(lines []sale) string {
	var text []byte
	for _, l := range lines {
		text = fmt.Appendf(text, `{"order":%d,"item":%q,"name":%q,"total":%v}`+"\n", l.Order, l.Item, l.Name, l.Total)
	}
	return string(text)
}

func writeParquet[T any](rows []T) string {
	var out bytes.Buffer
	if err := parquet.Write(&out, rows, parquet.MaxRowsPerRowGroup(20_000), parquet.PageBufferSize(5000), parquet.Compression(&parquet.Snappy)); err != nil {
		panic(err)
	}
	return out.String()
}

var writers = map[string]func([]sale) string{"CSV": writeCSV, "JSONL": writeJSONL, "Parquet": writeParquet[sale]}

// digestByHand groups lines with maps.
func digestByHand(t *testing.T, lines []sale) string {
	var names, labels []string
	items, orders := make(map[string]int32), make(map[int64]*database.Block)
	for _, l := range lines {
		item, ok := items[l.Item]
		if !ok {
			item = int32(len(names))
			items[l.Item], names, labels = item, append(names, l.Item), append(labels, "")
		}
		if labels[item] == "" || l.Name != "" && l.Name < labels[item] { // no label stands twice
			labels[item] = l.Name
		}
		if orders[l.Order] == nil {
			orders[l.Order] = new(database.Block)
		}
		thousandths, _ := strconv.ParseInt(strconv.FormatFloat(l.Total*1000, 'f', 0, 64), 10, 64)
		b := orders[l.Order]
		b.Items, b.Utilities, b.Ends = append(b.Items, item), append(b.Utilities, thousandths), []int32{int32(len(b.Items) + 1)}
	}
	var blocks []database.Block
	for _, b := range orders {
		blocks = append(blocks, *b)
	}
	d, err := database.New(names, labels, 3, blocks)
	if err != nil {
		t.Fatal(err)
	}
	return d.Digest()
}

func TestEveryFormatAndThreadCountGivesTheSameData(t *testing.T) {
	for _, scattered := range []bool{false, true} {
		lines := sales(50_000, 300, scattered)
		want := digestByHand(t, lines)
		for name, write := range writers {
			spec := specOf(files("a", write(lines[:30_001]), "b", write(lines[30_001:])), labelled)
			for _, spec.Threads = range []int{1, 5} {
				d := load(t, spec)
				d.Summary.Files, d.Summary.SharedOrders = 0, 0 // a database that is built by hand has no files
				if d.Digest() != want {
					t.Errorf("%s, scattered %v, %d threads: other data: %+v", name, scattered, spec.Threads, d.Summary)
				}
			}
		}
	}
}

func TestTheFirstErrorWins(t *testing.T) {
	filler := strings.Repeat("1234567890,ABCDEFGHIJKLMNOPQRSTUVWXYZ,1\n", 10_000)
	for want, content := range map[string]string{
		`a, line 10002: column "total": "x"`:                     filler + "1,A,x\n" + filler + "1,A,y\n",
		`a, line 10003: column "total": "1,5" and "1.5" (a, lin`: "1,A,1.5\n" + filler + "1,A,\"1,5\"\n" + filler + "1,A,2.5\n1,A,y\n",
	} {
		spec := specOf(files("a", head+content, "b", head+"1,A,\"3,5\"\n1,A,z\n"))
		for spec.Threads = 1; spec.Threads <= 8; spec.Threads++ {
			if _, err := dataset.Load(t.Context(), spec); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%d threads: got %v, want %s", spec.Threads, err, want)
			}
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, scattered := range []bool{false, true} {
		lines := sales(1_000_000, 46_000, scattered)
		for name, write := range writers {
			b.Run(fmt.Sprintf("%s/scattered=%v", name, scattered), func(b *testing.B) {
				content := write(lines)
				spec := specOf(files("a", content))
				b.SetBytes(int64(len(content)))
				for b.Loop() {
					load(b, spec)
				}
				b.ReportMetric(float64(b.N*len(lines))/b.Elapsed().Seconds(), "lines/s")
			})
		}
	}
}
