package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/result"
)

// saved is what the JSON form of a result, or of a MiningJob, has of it.
type saved struct {
	Query        savedQuery
	Itemsets     []result.Described
	Tracked      []result.Described
	ItemsetCount *int
	Truncated    bool
	Status       *saved
}

// savedQuery is enough of a query to tell a score from a search.
type savedQuery struct {
	K         int
	Algorithm string
	Track     [][]string
}

// Read reads back a result that was saved as [JSON] or [CSV], or a MiningJob in JSON. Of each itemset
// it keeps the list, the items and their labels, the utility and the support. Where the file
// holds only the first itemsets, the result has a warning and is a head. An error is of kind
// [fault.InvalidData].
func Read(in io.Reader) (r *result.Result, isHead bool, err error) {
	// Windows PowerShell saves a command's output as UTF-16.
	text := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	start, _ := text.Peek(text.Size()) // A failure comes again with the next read.
	read := readCSV
	if bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) {
		read = readJSON
	}
	file, err := read(text)
	if err == nil {
		r, err = file.result()
	}
	if err != nil {
		return nil, false, fault.InvalidData.Errorf("not a result as Paydirt saves it in JSON or CSV: %w", err)
	}
	return r, len(r.Warnings) > 0, nil
}

func readJSON(in io.Reader) (*saved, error) {
	data, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	file := &saved{}
	if err := json.Unmarshal(data, file); err != nil {
		return nil, err
	}
	if file = cmp.Or(file.Status, file); file.Itemsets == nil && file.ItemsetCount == nil {
		return nil, errors.New(`it has no field "itemsets"`)
	}
	if q := file.Query; q.Track != nil && q.K == 0 && q.Algorithm == "" {
		// A score lists its itemsets in the order given, and they have no rank.
		file.Itemsets, file.Tracked, file.ItemsetCount = nil, file.Itemsets, nil
	}
	return file, nil
}

func readCSV(in io.Reader) (*saved, error) {
	reader, file := csv.NewReader(in), &saved{}
	header, err := reader.Read()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("it is empty")
	}
	for _, needed := range []string{"items", "rank", "utility", "support"} {
		if !slices.Contains(header, needed) {
			return nil, fmt.Errorf("its first line has no column %q between commas", needed)
		}
	}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return file, nil
		} else if err != nil {
			return nil, err
		}
		cell := func(name string) string {
			if c := slices.Index(header, name); c >= 0 {
				return cells[c]
			}
			return ""
		}
		set, err := describedIn(cell)
		if err != nil {
			line, _ := reader.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		if cell("rank") == "" {
			file.Tracked = append(file.Tracked, set)
		} else {
			file.Itemsets = append(file.Itemsets, set)
		}
	}
}

// describedIn reads the itemset in a row of CSV.
func describedIn(cell func(column string) string) (set result.Described, err error) {
	if json.Unmarshal([]byte(cell("items")), &set.Items) != nil || json.Unmarshal([]byte(cmp.Or(cell("group"), "null")), &set.Group) != nil {
		return set, errors.New(`items or group is not a list such as ["A","B"]`)
	}
	if set.Support, err = strconv.ParseInt(cell("support"), 10, 64); err != nil {
		return set, fmt.Errorf("the support %.40q is not a whole number", cell("support"))
	}
	set.Utility, set.For = cell("utility"), cell("for")
	if i := slices.IndexFunc(set.Items, func(id string) bool { return csvText(id) == set.For }); i >= 0 {
		set.For = set.Items[i]
	}
	return set, nil
}

func (s *saved) result() (*result.Result, error) {
	r, all := &result.Result{}, slices.Concat(s.Itemsets, s.Tracked)
	byValues := func(group result.Group, values []string) int { return slices.Compare(group.Values, values) }
	for _, described := range all {
		if at, found := slices.BinarySearchFunc(r.Groups, described.Group, byValues); !found && len(described.Group) > 0 {
			r.Groups = slices.Insert(r.Groups, at, result.Group{Values: described.Group})
		}
	}
	sets, numbers := make([]result.Itemset, len(all)), map[result.Item]int32{}
	var utilities money.Amounts
	for i, described := range all {
		group, grouped := slices.BinarySearchFunc(r.Groups, described.Group, byValues)
		utility, isNumber := money.Parse([]byte(described.Utility))
		switch names := slices.Sorted(slices.Values(described.Items)); {
		case len(names) == 0 || len(slices.Compact(names)) < len(described.Items):
			return nil, fmt.Errorf("itemset %d has no items, or has one twice", i+1)
		case len(r.Groups) > 0 && !grouped:
			return nil, fmt.Errorf("itemset %d has no group, though others have", i+1)
		case !isNumber || utilities.AppendProduct(utility, money.New(1, 0)) != nil:
			return nil, fmt.Errorf("the utility %.40q of itemset %d is not a plain number, or is too large", described.Utility, i+1)
		}
		sets[i] = result.Itemset{Key: result.Key{Group: int32(group)}, Support: described.Support}
		for j, name := range described.Items {
			item := result.Item{Name: name, Group: int32(group)}
			if j < len(described.Labels) {
				item.Label = described.Labels[j]
			}
			if _, known := numbers[item]; !known {
				numbers[item], r.Items = int32(len(r.Items)), append(r.Items, item)
			}
			if sets[i].Items = append(sets[i].Items, numbers[item]); name == described.For && name != "" {
				sets[i].For = numbers[item] + 1
			}
		}
	}
	for i, utility := range utilities.Values {
		sets[i].Utility = utility
	}
	r.Places, r.Itemsets, r.Tracked = utilities.Places, sets[:len(s.Itemsets)], sets[len(s.Itemsets):]
	r.Renumber()
	// Someone may have sorted the rows in a spreadsheet.
	slices.SortStableFunc(r.Itemsets, result.Compare)
	slices.SortStableFunc(r.Tracked, func(a, b result.Itemset) int { return cmp.Compare(a.Group, b.Group) })
	if s.ItemsetCount != nil && *s.ItemsetCount > len(s.Itemsets) {
		r.Warnings = []string{fmt.Sprintf("the saved result holds only the first %d of its %d itemsets", len(s.Itemsets), *s.ItemsetCount)}
	} else if s.Truncated && len(s.Tracked) > 0 {
		r.Warnings = []string{"the saved result is truncated, and may lack tracked itemsets"}
	}
	return r, nil
}
