package v1alpha1

import "paydirt.dev/paydirt/miner/query"

// Constraints narrow the itemsets that compete.
//
// +kubebuilder:validation:XValidation:rule="!has(self.minItems) || !has(self.maxItems) || self.minItems <= self.maxItems",message="minItems must not be above maxItems"
// +kubebuilder:validation:XValidation:rule="!has(self.include) || !has(self.maxItems) || size(self.include) <= self.maxItems",message="include must not list more items than maxItems"
// +kubebuilder:validation:XValidation:rule="!has(self.include) || !has(self.exclude) || self.include.all(item, !(item in self.exclude))",message="an item must not be in both include and exclude"
type Constraints struct {
	// MinItems is the fewest items in an itemset. Unset, single items count.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=2147483647
	// +optional
	MinItems int32 `json:"minItems,omitempty"`

	// MaxItems is the most items in an itemset. Unset, there is no limit.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=2147483647
	// +optional
	MaxItems int32 `json:"maxItems,omitempty"`

	// MinSupport is the fewest transactions that must hold an itemset. Unset, one is enough.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=2147483647
	// +optional
	MinSupport int32 `json:"minSupport,omitempty"`

	// Include lists items that every itemset must hold.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=1024
	// +listType=set
	// +optional
	Include []string `json:"include,omitempty"`

	// Exclude lists items to drop from the data, such as postage.
	// +kubebuilder:validation:MaxItems=10000
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=1024
	// +listType=atomic
	// +optional
	Exclude []string `json:"exclude,omitempty"`

	// Closed keeps only itemsets that have no superset with the same support.
	// +optional
	Closed bool `json:"closed,omitempty"`

	// MinAffinity, such as "2", keeps only bundles in which each pair of items sells together at least
	// so many times more often than chance. Such a bundle has two or more items, and is in ten or more
	// transactions. Unset, items need have nothing to do with each other.
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:Pattern=`^[0-9]+(\.[0-9]+)?$`
	// +optional
	MinAffinity string `json:"minAffinity,omitempty"`

	// Disjoint gives the best itemset, then the best that shares no item with it, and so on. Items in
	// include may be shared. SFU refuses it.
	// +optional
	Disjoint bool `json:"disjoint,omitempty"`
}

// forSearch leaves out Exclude, which applies as the data is read.
func (c Constraints) forSearch() query.Constraints {
	return query.Constraints{
		MinItems: int(c.MinItems), MaxItems: int(c.MaxItems), MinSupport: int(c.MinSupport),
		Include: c.Include, Closed: c.Closed, MinAffinity: c.MinAffinity, Disjoint: c.Disjoint,
	}
}
