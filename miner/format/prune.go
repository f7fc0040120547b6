package format

// Bounds is what a file's statistics tell of one column in some rows.
type Bounds struct {
	// Min and Max have the type of the column's cells. Text is in byte order, with its spaces.
	Min, Max Cell
	// Known is set where every cell that is not empty is from Min to Max. If those are empty, all cells are.
	Known bool
	// Nulls is set where cells may be empty.
	Nulls bool
}

// A Pruner is a table that can pass over runs of rows without reading them.
type Pruner interface {
	// Prune, which comes before Select, makes the table ask skip about each run of rows, with the bounds
	// of the selected columns. Calls of skip never overlap.
	Prune(skip func(rows int64, bounds []Bounds) bool)
}
