package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Phase sums up a MiningJob's conditions for display.
//
// +kubebuilder:validation:Enum=Pending;Running;Suspended;Succeeded;Failed
type Phase string

// The phases of a run.
const (
	PhasePending   Phase = "Pending"
	PhaseRunning   Phase = "Running"
	PhaseSuspended Phase = "Suspended"
	PhaseSucceeded Phase = "Succeeded"
	PhaseFailed    Phase = "Failed"
)

// MiningJobStatus describes the latest run.
type MiningJobStatus struct {
	// ObservedGeneration is the generation that this status describes, or -1 before the operator has
	// seen the job.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Phase sums up the conditions for display.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Conditions holds Ready, and Reconciling or Stalled while one of them is true. A suspended job
	// has Suspended alone.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Run identifies the latest run.
	// +optional
	Run *Run `json:"run,omitempty"`

	// StartTime is when the run was started.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// CompletionTime is when the run succeeded or failed. It is unset until then.
	// +optional
	CompletionTime *metav1.Time `json:"completionTime,omitempty"`

	// Progress tells how far the pods are. It is set only while they work.
	// +optional
	Progress *Progress `json:"progress,omitempty"`

	// Window is the span that window.last stands for in this run. It is fixed when the run starts.
	// +optional
	Window *Span `json:"window,omitempty"`

	// Usage is what the run took. It is set when the run ends, also in failure.
	// +optional
	Usage *Usage `json:"usage,omitempty"`

	Findings `json:",inline"`

	// LastSuccess is the latest run that succeeded. It stays while a later run is active or has failed.
	// +optional
	LastSuccess *Success `json:"lastSuccess,omitempty"`

	// PreviousSuccess is the successful run before that.
	// +optional
	PreviousSuccess *Success `json:"previousSuccess,omitempty"`
}

// Findings are the fields of a status that only a successful run sets.
type Findings struct {
	// Dataset describes the data as it was read.
	// +optional
	Dataset *DatasetSummary `json:"dataset,omitempty"`

	// ItemsetCount is the number of itemsets in the whole result.
	// +optional
	ItemsetCount *int64 `json:"itemsetCount,omitempty"`

	// GroupCount is the number of groups in the whole result, with spec.groupBy.
	// +optional
	GroupCount int64 `json:"groupCount,omitempty"`

	// Truncated is true where groups, itemsets or tracked holds only what fits in 256 KiB.
	// +optional
	Truncated *bool `json:"truncated,omitempty"`

	// Advice says why the result is empty, or which constraint would make it more useful.
	// +optional
	Advice string `json:"advice,omitempty"`

	// Warnings says what in the data or the result may be a mistake, though it may well be meant.
	// +listType=atomic
	// +optional
	Warnings []string `json:"warnings,omitempty"`

	// Output lists the files and the table that the run wrote.
	// +listType=atomic
	// +optional
	Output []string `json:"output,omitempty"`

	// Groups describes each group of spec.groupBy. Where not all fit, those without itemsets are kept first.
	// +listType=atomic
	// +optional
	Groups []GroupSummary `json:"groups,omitempty"`

	// Itemsets is the result: by group, then by the item of spec.perItem, then by descending utility.
	// +listType=atomic
	// +optional
	Itemsets []Itemset `json:"itemsets,omitempty"`

	// Tracked holds the figures of spec.track's itemsets, for each group.
	// +listType=atomic
	// +optional
	Tracked []Itemset `json:"tracked,omitempty"`
}

// DropLists removes the fields that grow with the result, which no controller reads.
func (f *Findings) DropLists() { f.Groups, f.Itemsets, f.Tracked = nil, nil, nil }

// GroupSummary describes one group.
type GroupSummary struct {
	// Group holds the group's values, in the order of spec.groupBy.
	// +listType=atomic
	Group []string `json:"group"`

	// Transactions counts the group's transactions.
	Transactions int64 `json:"transactions"`

	// ItemsetCount is the number of the group's itemsets.
	ItemsetCount int64 `json:"itemsetCount"`

	// Reason says why the group has no itemsets.
	// +optional
	Reason string `json:"reason,omitempty"`
}

// Run identifies one run of a MiningJob.
type Run struct {
	// Attempt counts the job's runs from 1. It is part of the names of the run's objects.
	Attempt int32 `json:"attempt"`

	// Hash covers the fields that decide the result.
	Hash string `json:"hash"`

	// SettingsHash covers pod, shards and timeout.
	SettingsHash string `json:"settingsHash"`

	// Rerun is the last value of spec.rerun that started a run.
	// +optional
	Rerun string `json:"rerun,omitempty"`

	// Restarts counts the times that the operator replaced the batch Job because a result was lost or
	// the source changed.
	// +optional
	Restarts int32 `json:"restarts,omitempty"`
}

// Success says where the result of a successful run is kept.
type Success struct {
	// Attempt is the run's attempt number.
	Attempt int32 `json:"attempt"`

	// CompletionTime is when the run succeeded.
	CompletionTime metav1.Time `json:"completionTime"`

	// Results names the MiningResults whose payloads together hold the result.
	// +listType=atomic
	Results []string `json:"results"`

	// BundlesDigest changes when an itemset enters or leaves the result, and not with ranks or figures.
	// It is unset where the data had no transactions.
	// +optional
	BundlesDigest string `json:"bundlesDigest,omitempty"`
}

// Span is a span of time.
type Span struct {
	// From is the inclusive start.
	From metav1.Time `json:"from"`

	// To is the exclusive end.
	To metav1.Time `json:"to"`
}

// Progress tells how far a pod, or all pods of a run, have come.
type Progress struct {
	// Stage is what is being done. With shards, it is that of the one furthest behind.
	// +kubebuilder:validation:Enum=Reading;Searching;Merging;Writing
	Stage string `json:"stage"`

	// Percent is how much of the data is read, or how many of the groups are searched. It is unset where
	// that is not known, as it never is within one search.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	// +optional
	Percent *int32 `json:"percent,omitempty"`

	// Nodes counts the prefixes that the search has extended.
	// +optional
	Nodes int64 `json:"nodes,omitempty"`

	// Border is the utility that an itemset now needs to enter the result.
	// +kubebuilder:validation:MaxLength=32
	// +optional
	Border string `json:"border,omitempty"`

	// Advice appears once a search has run for ten seconds. It says what makes it hard, and what helps.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Advice string `json:"advice,omitempty"`
}

// The values of [Progress.Stage], in their order.
const (
	StageReading   = "Reading"
	StageSearching = "Searching"
	StageMerging   = "Merging"
	StageWriting   = "Writing"
)

// DatasetSummary describes a data set as it was read.
type DatasetSummary struct {
	// Transactions counts all transactions in the window, even those that exclusion empties.
	Transactions int64 `json:"transactions"`

	// Items counts the distinct items in use.
	Items int64 `json:"items"`

	// Lines counts the order lines in use.
	Lines int64 `json:"lines"`

	// TotalUtility is the exact sum over the lines in use.
	TotalUtility string `json:"totalUtility"`

	// NegativeLines counts the lines whose utility is below zero, such as returns.
	// +optional
	NegativeLines int64 `json:"negativeLines,omitempty"`

	// RepeatedLines counts the lines that were added to an earlier one of the same item and order.
	// +optional
	RepeatedLines int64 `json:"repeatedLines,omitempty"`

	// LargestTransaction is the most distinct items in one transaction.
	// +optional
	LargestTransaction int64 `json:"largestTransaction,omitempty"`

	// Files counts the files that were read.
	// +optional
	Files int64 `json:"files,omitempty"`

	// SharedOrders counts the orders that are in more than one file.
	// +optional
	SharedOrders int64 `json:"sharedOrders,omitempty"`

	// UnmatchedLines counts the rows that a lookup had no match for.
	// +optional
	UnmatchedLines int64 `json:"unmatchedLines,omitempty"`

	// UnreadFolders counts the partitions that the window or dataset.where ruled out unread.
	// +optional
	UnreadFolders int64 `json:"unreadFolders,omitempty"`

	// UnreadRows counts the rows of the Parquet row groups that they ruled out unread.
	// +optional
	UnreadRows int64 `json:"unreadRows,omitempty"`

	// FirstDate is the day of the first line, such as 2026-01-31, where a time column is known.
	// +optional
	FirstDate string `json:"firstDate,omitempty"`

	// LastDate is the day of the last line.
	// +optional
	LastDate string `json:"lastDate,omitempty"`

	// Skipped counts the rows that were left out on purpose.
	// +optional
	Skipped SkippedRows `json:"skipped,omitzero"`
}

// SkippedRows counts rows by the reason that they were left out.
type SkippedRows struct {
	// OutsideWindow counts the rows outside the window.
	// +optional
	OutsideWindow int64 `json:"outsideWindow,omitempty"`

	// Excluded counts the rows of excluded items.
	// +optional
	Excluded int64 `json:"excluded,omitempty"`

	// NoItem counts the rows that name no item.
	// +optional
	NoItem int64 `json:"noItem,omitempty"`

	// NoTransaction counts the rows that name no order.
	// +optional
	NoTransaction int64 `json:"noTransaction,omitempty"`

	// Filtered counts the rows for which dataset.where is not true.
	// +optional
	Filtered int64 `json:"filtered,omitempty"`

	// Copies counts the rows of orders that were taken from another file, with dataset.sharedOrders.
	// +optional
	Copies int64 `json:"copies,omitempty"`
}

// An Itemset is a bundle of products.
type Itemset struct {
	// Group holds the values of the itemset's group, in the order of spec.groupBy.
	// +listType=atomic
	// +optional
	Group []string `json:"group,omitempty"`

	// For is the item whose list the itemset is in, with spec.perItem.
	// +optional
	For string `json:"for,omitempty"`

	// Items lists the items, in byte order.
	// +listType=atomic
	Items []string `json:"items"`

	// Labels holds the items' names, in the same order. It is unset where the data has none.
	// +listType=atomic
	// +optional
	Labels []string `json:"labels,omitempty"`

	// Utility is the exact sum of the items' utilities in the transactions that hold them all.
	Utility string `json:"utility"`

	// Support is the number of transactions that hold all the items.
	Support int64 `json:"support"`

	// Lift is the support over what independent items would give. Large orders inflate it, so judge
	// a bundle by affinity.
	// +optional
	Lift string `json:"lift,omitempty"`

	// Affinity is how many times more often than chance the items sell together, at the least. It is
	// unset for one item or fewer than 10 transactions. Like the next two figures, it may also be unset
	// past the first 1,000 itemsets.
	// +optional
	Affinity string `json:"affinity,omitempty"`

	// MedianPerOrder is the median of the itemset's utility in the transactions that hold it.
	// +optional
	MedianPerOrder string `json:"medianPerOrder,omitempty"`

	// LargestOrderShare is the fraction of the utility that comes from the one best transaction.
	// +optional
	LargestOrderShare string `json:"largestOrderShare,omitempty"`

	// Confidence is the fraction of the transactions with the item in for that hold all the items.
	// +optional
	Confidence string `json:"confidence,omitempty"`
}
