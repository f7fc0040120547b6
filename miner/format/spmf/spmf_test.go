package spmf

import (
	"bytes"
	"slices"
	"strconv"
	"testing"

	"paydirt.dev/paydirt/miner/format/text"
)

func chunkOf(lines []byte) text.Chunk {
	return text.Chunk{Text: slices.Grow(append(slices.Clip(lines), '\n'), text.Padding)}
}

// ids spells out the items, since two parsers may give one id different codes.
func ids(p *Parser, t Transactions) (all []string) {
	for _, code := range t.Items {
		if code < Direct {
			all = append(all, strconv.Itoa(int(code)))
		} else {
			all = append(all, string(p.Large().Key(code-Direct)))
		}
	}
	return all
}

// FuzzParse holds the quick path against the general one, which a space before each line forces.
func FuzzParse(f *testing.F) {
	f.Add([]byte("1 20 300:6:1 -2 3\r\n0 9999999:-1:1234567 0\n7:1.5:1.5\n8:1:1"))
	f.Add([]byte("@ITEM=1=a\n12345678901234567890123 007:2:1 1\n1 2:3:1"))
	f.Add([]byte("Green tea\t7:3:1\t2:100\n7 1:2:1 1:101"))
	f.Add([]byte("183456 a183456:2:1 1\n183457x:1:1"))
	f.Fuzz(func(t *testing.T, lines []byte) {
		var quick, general Parser
		got, err := quick.Parse(chunkOf(lines))
		want, wantErr := general.Parse(chunkOf(append([]byte(" "), bytes.ReplaceAll(lines, []byte("\n"), []byte("\n "))...)))
		if (err == nil) != (wantErr == nil) || got.Places != want.Places ||
			!slices.Equal(got.Ends, want.Ends) || !slices.Equal(ids(&quick, got), ids(&general, want)) || !slices.Equal(got.Utilities, want.Utilities) {
			t.Errorf("%q gives %v, %v; want %v, %v", lines, got, err, want, wantErr)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	chunk := chunkOf(bytes.Repeat([]byte("40 121 125 2060 402 5 705 15815:417:18 72 40 9 60 6 35 177\n"), 2000))
	b.SetBytes(int64(len(chunk.Text)))
	var p Parser
	for b.Loop() {
		if _, err := p.Parse(chunk); err != nil {
			b.Fatal(err)
		}
	}
}
