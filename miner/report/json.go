package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/result"
)

func writeJSON(out io.Writer, r *result.Result, options Options) error {
	dataset, err := json.Marshal(r.Dataset)
	if err != nil {
		return err
	}
	head := fmt.Sprintf("{\n  \"dataset\": %s,\n  \"itemsetCount\": %d,\n", dataset, options.count(r))
	if options.count(r) > len(r.Itemsets) {
		head += "  \"truncated\": true,\n"
	}
	if len(r.Warnings) > 0 {
		head += `  "warnings": ` + jsonStrings(r.Warnings) + ",\n"
	}
	itemsets := newItemsetJSON(r)
	return writeRows(out, head+`  "itemsets": [`, r.Itemsets, "\n  ]\n}\n", func(row []byte, rank int, set result.Itemset) []byte {
		if rank > 1 {
			row = append(row, ',')
		}
		return itemsets.append(append(row, "\n    "...), set)
	})
}

// itemsetJSON writes a result's itemsets as [result.Described] would marshal. It appends instead,
// because a million itemsets would take longer to marshal than to find.
type itemsetJSON struct {
	*result.Result
	names, labels spellings
}

func newItemsetJSON(r *result.Result) itemsetJSON {
	return itemsetJSON{
		Result: r,
		names:  spell(r, func(item result.Item) string { return jsonString(item.Name) }),
		labels: spell(r, func(item result.Item) string { return jsonString(item.Label) }),
	}
}

func (j itemsetJSON) append(text []byte, set result.Itemset) []byte {
	text = j.names.join(append(text, `{"items":[`...), set.Items, ",")
	if j.Labeled(&set) {
		text = j.labels.join(append(text, `],"labels":[`...), set.Items, ",")
	}
	text = money.Append(append(text, `],"utility":"`...), set.Utility, j.Places)
	text = strconv.AppendInt(append(text, `","support":`...), set.Support, 10)
	text = result.Figures[2].Append(j.Result, append(text, `,"lift":"`...), &set)
	return append(text, `"}`...)
}

// jsonString quotes text. Unlike encoding/json it also escapes DEL, the C1 controls and the
// bidirectional overrides, since JSON is read in terminals too.
func jsonString(text string) string {
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for _, char := range text {
		switch {
		case char == '"' || char == '\\':
			quoted = append(quoted, '\\', byte(char))
		case steers(char):
			quoted = fmt.Appendf(quoted, `\u%04x`, char)
		default:
			quoted = utf8.AppendRune(quoted, char)
		}
	}
	return string(append(quoted, '"'))
}

func jsonStrings(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = jsonString(text)
	}
	return "[" + strings.Join(quoted, ",") + "]"
}
