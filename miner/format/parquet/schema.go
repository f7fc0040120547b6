package parquet

import (
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	schema "github.com/parquet-go/parquet-go/format"
)

// A leaf is a column that holds values.
type leaf struct {
	*parquet.Column
	// name is its path, without the levels that only make up a list or a map.
	name string
	// lists holds the repeated fields on its path, the outermost first.
	lists []*parquet.Column
}

// leavesOf lists the leaves under a field, whose own name is already in the path.
func leavesOf(field *parquet.Column, path []string, lists []*parquet.Column) []leaf {
	if field.Leaf() {
		return []leaf{{field, strings.Join(path, "."), lists}}
	}
	var leaves []leaf
	for _, child := range field.Columns() {
		path, lists := slices.Clip(path), slices.Clip(lists)
		if child.Repeated() {
			lists = append(lists, child)
		}
		if !child.Repeated() || !isListOrMap(field) {
			path = append(path, child.Name())
		} else if wrapsElement(field, child) {
			if child = child.Columns()[0]; child.Repeated() {
				lists = append(lists, child)
			}
		}
		leaves = append(leaves, leavesOf(child, path, lists)...)
	}
	return leaves
}

func isListOrMap(field *parquet.Column) bool {
	switch logicalType(field.Type()).(type) {
	case *schema.ListType, *schema.MapType:
		return true
	default:
		return false
	}
}

// wrapsElement reports whether a list's repeated field only holds the element. In the files of old
// writers, which these names tell, it is the element itself.
func wrapsElement(list, repeated *parquet.Column) bool {
	return len(repeated.Columns()) == 1 && repeated.Name() != "array" && repeated.Name() != list.Name()+"_tuple"
}

func logicalType(t parquet.Type) schema.LogicalTypeValue {
	if annotation := t.LogicalType(); annotation != nil {
		return annotation.Value
	}
	return nil
}

// sharedLists counts the lists that hold both leaves.
func (l leaf) sharedLists(other leaf) int {
	count := 0
	for count < min(len(l.lists), len(other.lists)) && l.lists[count] == other.lists[count] {
		count++
	}
	return count
}
