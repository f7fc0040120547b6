package v1alpha1

// Dataset says where the transactions are, and how to read them.
//
// +kubebuilder:validation:XValidation:rule="!has(self.format) || self.format == 'Baskets' || (self.format == 'SPMF') != has(self.columns)",message="columns is required for every format but SPMF and Baskets, and must not be set for SPMF",fieldPath=".columns"
// +kubebuilder:validation:XValidation:rule="!has(self.columns) || !has(self.columns.quantity) || has(self.columns.unitProfit) != (has(self.items) && has(self.items.columns.unitProfit))",message="columns.quantity needs exactly one of columns.unitProfit and items.columns.unitProfit"
// +kubebuilder:validation:XValidation:rule="!has(self.items) || !has(self.items.columns.unitProfit) || (has(self.columns) ? has(self.columns.quantity) : has(self.format) && self.format == 'Baskets')",message="items.columns.unitProfit needs order lines with columns.quantity"
// +kubebuilder:validation:XValidation:rule="!has(self.window) || has(self.columns) || has(self.format) && self.format == 'Baskets'",message="a window needs order lines, and SPMF has no dates",fieldPath=".window"
// +kubebuilder:validation:XValidation:rule="!has(self.window) || has(self.window.column) || has(self.source.postgres)",message="window.column is required, unless a postgres query applies @from and @to itself",fieldPath=".window"
// +kubebuilder:validation:XValidation:rule="has(self.columns) || has(self.format) && self.format == 'Baskets' || !has(self.where) && !has(self.lookups) && !has(self.orderColumns)",message="where, lookups and orderColumns need order lines: set columns",fieldPath=".columns"
type Dataset struct {
	Table `json:",inline"`

	// Columns says what the columns of the order lines mean. Every format but SPMF and Baskets
	// requires it.
	// +optional
	Columns *Columns `json:"columns,omitempty"`

	// SharedOrders says what an order id in several files means: Merge makes one order of all its
	// lines, Separate makes one for each file, and Once takes it from one file. Unset, files that look
	// like parts of one export are merged, and others are refused.
	// +kubebuilder:validation:Enum=Merge;Separate;Once
	// +optional
	SharedOrders string `json:"sharedOrders,omitempty"`

	// Items is a second table, with each item's unit profit or name.
	// +optional
	Items *ItemTable `json:"items,omitempty"`

	// Lookups join smaller tables to the lines. Their columns then serve as the lines' own.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Lookups []Lookup `json:"lookups,omitempty"`

	// OrderColumns lists columns that only an order's first line fills, as in Shopify's exports.
	// Their values then hold for all of its lines.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	OrderColumns []ColumnName `json:"orderColumns,omitempty"`

	// Where keeps only the lines that meet an SQL condition, such as status <> 'voided'. Unset, all
	// lines count.
	// +optional
	Where Expression `json:"where,omitempty"`

	// TimeZone, such as Europe/Paris, applies to times that name none, and to their days and months.
	// The window's own wins. Unset, it is UTC.
	// +optional
	TimeZone TimeZone `json:"timeZone,omitempty"`

	// Window keeps only the lines of a span of time. Unset, all lines count.
	// +optional
	Window *Window `json:"window,omitempty"`

	// MinTransactions is the fewest transactions that the data must have, in all groups together. With
	// fewer, the run fails and writes no output. Unset, even no data gives a result.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=2147483647
	// +optional
	MinTransactions int32 `json:"minTransactions,omitempty"`
}

// Table is a source and the way to read it.
type Table struct {
	// Source is where the data is. Files may be compressed with gzip, zstd or zip.
	// +required
	Source Source `json:"source"`

	// Format is the format of the files. Baskets has an order in each row and an item in each cell.
	// Unset, the format follows from the files' names.
	// +kubebuilder:validation:Enum=SPMF;CSV;JSONL;Parquet;XLSX;Baskets
	// +optional
	Format string `json:"format,omitempty"`

	// Encoding is the text encoding, such as windows-1252. Unset, it is UTF-8.
	// +kubebuilder:validation:MaxLength=40
	// +optional
	Encoding string `json:"encoding,omitempty"`

	// Delimiter separates the cells of a CSV file. Unset, it follows from the header.
	// +kubebuilder:validation:Enum=",";";";"\t";"|"
	// +optional
	Delimiter string `json:"delimiter,omitempty"`

	// Quote is how a CSV file quotes its cells: Double doubles a quote inside quotes, Backslash
	// escapes it, and None takes quotes as text. Unset, it is Double, but a stray quote is refused.
	// +kubebuilder:validation:Enum=Double;Backslash;None
	// +optional
	Quote string `json:"quote,omitempty"`

	// Header names the columns of files that have no header. Unset, each file names its own.
	// +kubebuilder:validation:MaxItems=1000
	// +listType=atomic
	// +optional
	Header []ColumnName `json:"header,omitempty"`

	// Sheet names the sheet of a workbook. Unset, it is the one that has the columns.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Sheet string `json:"sheet,omitempty"`

	// DecimalMark is the decimal mark in numbers. Unset, it follows from each column's values.
	// +kubebuilder:validation:Enum=".";","
	// +optional
	DecimalMark string `json:"decimalMark,omitempty"`

	// DateOrder is the order of day, month and year in dates. Unset, it follows from the values.
	// +kubebuilder:validation:Enum=DMY;MDY;YMD
	// +optional
	DateOrder string `json:"dateOrder,omitempty"`

	// AllFiles reads a Delta Lake, Hudi or Iceberg table as plain files, which is right only for one
	// that was never changed but by appending. Unset, such a table is refused.
	// +optional
	AllFiles bool `json:"allFiles,omitempty"`
}

// ColumnName is the name of a column. Case and outer spaces do not matter.
//
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=256
type ColumnName string

// Expression is the name of a column or, where no column has that name, an SQL expression such as
// quantity * (price - cost).
//
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=4096
type Expression string

// Columns says what the columns of the order lines mean. Each may be an expression.
//
// +kubebuilder:validation:XValidation:rule="has(self.utility) ? !has(self.quantity) && !has(self.unitProfit) : has(self.quantity)",message="set either utility (the line's total), or quantity and a unit profit"
type Columns struct {
	// Transaction lists the columns that together identify an order.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +required
	Transaction []Expression `json:"transaction"`

	// Item is the column that identifies the product.
	// +required
	Item Expression `json:"item"`

	// Label is the column with the product's name. Unset, names come from the items table, if any.
	// +optional
	Label Expression `json:"label,omitempty"`

	// Quantity is the column with the number of units. It is multiplied by the unit profit.
	// +optional
	Quantity Expression `json:"quantity,omitempty"`

	// UnitProfit is the column with the profit on one unit. Unset, it comes from the items table.
	// +optional
	UnitProfit Expression `json:"unitProfit,omitempty"`

	// Utility is the column with the line's total, in place of quantity and unit profit.
	// +optional
	Utility Expression `json:"utility,omitempty"`
}

// Lookup is a table that is joined to the order lines, as by a left join.
//
// +kubebuilder:validation:XValidation:rule="!has(self.format) || self.format != 'SPMF'",message="a lookup is a table with columns, which SPMF is not",fieldPath=".format"
type Lookup struct {
	Table `json:",inline"`

	// Match lists the columns that must be equal. Two different rows with one key are an error.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +required
	Match []Match `json:"match"`
}

// Match pairs a column of the order lines with one of a lookup.
type Match struct {
	// Column is the order lines' column.
	// +required
	Column Expression `json:"column"`

	// Equals is the lookup's column. Unset, it has the same name.
	// +optional
	Equals ColumnName `json:"equals,omitempty"`
}

// ItemTable has one row for each item.
//
// +kubebuilder:validation:XValidation:rule="!has(self.format) || self.format != 'SPMF'",message="an items table is a table with columns, which SPMF is not",fieldPath=".format"
type ItemTable struct {
	Table `json:",inline"`

	// Columns says what the table's columns mean.
	// +required
	Columns ItemColumns `json:"columns"`
}

// ItemColumns says what the columns of the items table mean.
//
// +kubebuilder:validation:XValidation:rule="has(self.unitProfit) || has(self.label)",message="the items table needs unitProfit, label or both"
type ItemColumns struct {
	// Item is the column that identifies the product.
	// +required
	Item ColumnName `json:"item"`

	// UnitProfit is the column with the profit on one unit. Unset, the table gives only names.
	// +optional
	UnitProfit ColumnName `json:"unitProfit,omitempty"`

	// Label is the column with the product's name. Unset, the table gives only unit profits.
	// +optional
	Label ColumnName `json:"label,omitempty"`
}
