// Package payload is the form in which a result travels between processes and is stored. It hides
// the byte layout, the compression and the checks that untrusted bytes need.
//
// A payload is "PDRT", a version byte and a Zstandard stream. In version 2 the stream holds a header
// in JSON and then these tables, a column at a time so that like values compress together. Numbers
// are varints and a text follows its length:
//
//	number of names;    names; labels
//	number of items;    groups, each less the one before; names, as gaps between indexes; supports
//	number of itemsets; lengths, doubled, plus 1 with evidence; groups, each less the one before;
//	                    the place of the item that each is for; utilities, each less the one before;
//	                    supports; items, as gaps between indexes within the group; shares and then
//	                    measures, each itemset's after their number
//	the same for the tracked itemsets
//
// Version 1 has one item for each name, and so only their supports. It has no columns for groups,
// places or measures, no number before shares, and no tracked itemsets.
package payload

import (
	"math"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// A Payload is a result, or the head of one.
type Payload struct {
	Result *result.Result
	// Count is the number of itemsets in the whole result. Where it is above the number in Result,
	// Locations is not empty.
	Count int
	// GroupCount is the number of groups in the whole result, where that is above the number in Result.
	GroupCount int
	// Locations names the files that hold the whole result.
	Locations []string
}

// IsHead reports whether the payload lacks a part of the result, which only the files then have.
func (p *Payload) IsHead() bool {
	return p.Count > len(p.Result.Itemsets) || p.GroupCount > len(p.Result.Groups)
}

// NoLimit is the size limit of a payload that is kept in a file.
const NoLimit = math.MaxInt

const (
	magic   = "PDRT"
	version = 2
	// window is how far back the compression looks, and so what a decoder holds in memory.
	window = 4 << 20
	// maxHead bounds the work of whoever reads a payload whose itemsets are also in files.
	maxHead = 20_000
	// fewGroups take too little room to be worth cutting from a head.
	fewGroups = 50
)

// header holds all of a payload but its tables.
type header struct {
	Query      query.Query        `json:"query"`
	Selection  database.Selection `json:"selection"`
	Dataset    database.Summary   `json:"dataset"`
	Places     int                `json:"places"`
	Groups     []result.Group     `json:"groups,omitempty"`
	Absent     []string           `json:"absent,omitempty"`
	Warnings   []string           `json:"warnings,omitempty"`
	Part       *result.Part       `json:"part,omitempty"`
	Stats      result.Stats       `json:"stats"`
	Count      int                `json:"count"`
	GroupCount int                `json:"groupCount,omitempty"`
	Locations  []string           `json:"locations,omitempty"`
}

// What each thing takes in memory once decoded, in bytes. Encode counts as Decode does, so it
// writes nothing that Decode would refuse.
const (
	headerByteCost = 16 // Three bytes of JSON can stand for a whole struct.
	nameCost       = 32
	itemCost       = 48
	itemsetCost    = 56
	evidenceCost   = 72
	memberCost     = 4
	numberCost     = 8
)

// memoryLimit returns the memory that a payload with this size limit may take once decoded.
func memoryLimit(limit int) int {
	const expansion = 96
	return min(limit, NoLimit/expansion) * expansion
}
