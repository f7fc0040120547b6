package dictionary

// A Dense is a dictionary for keys that are often small whole numbers, as products' ids are. It finds
// those in a plain array, which stays in a core's own cache where the hash table does not.
type Dense struct {
	Dictionary
	// small holds 1 + the number of each such key, or 0.
	small []int32
}

// denseLimit keeps the array within a megabyte.
const denseLimit = 1 << 18

// smallValue returns the number that a key spells with no leading zero, or else at least denseLimit.
func smallValue(p Print) uint64 {
	const ones = 0x0101010101010101
	length := uint64(p >> 56)
	if length-1 >= 6 || byte(p) == '0' {
		return denseLimit
	}
	// The digits go to the top of the word, behind zeros, and are then combined in pairs.
	digits := (uint64(p) ^ ones*'0') << ((64 - 8*length) & 63)
	if (digits|(digits+ones*6))&(ones*0xf0) != 0 {
		return denseLimit
	}
	digits = (digits * (10<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
	digits = (digits * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
	return digits * (10000<<32 + 1) >> 32
}

// Find is [Dictionary.Find].
func (d *Dense) Find(key []byte) int32 {
	p := PrintOf(key)
	if value := smallValue(p); value < uint64(len(d.small)) {
		return d.small[value] - 1
	}
	if len(d.slots) == 0 {
		return -1
	}
	return d.probe(p, key).number - 1
}

// Add is [Dictionary.Add].
func (d *Dense) Add(key []byte) int32 {
	p := PrintOf(key)
	value := smallValue(p)
	if value < uint64(len(d.small)) && d.small[value] != 0 {
		return d.small[value] - 1
	}
	number := d.AddPrinted(p, key)
	if value < denseLimit {
		d.small = append(d.small, make([]int32, max(0, int(value)+1-len(d.small)))...)
		d.small[value] = number + 1
	}
	return number
}
