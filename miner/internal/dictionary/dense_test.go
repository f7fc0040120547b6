package dictionary_test

import (
	"math/rand/v2"
	"testing"

	"paydirt.dev/paydirt/miner/internal/dictionary"
)

func TestDenseNumbersKeysAsADictionaryDoes(t *testing.T) {
	const bytes = "00112233456789012/:a \x00\xff\xf9"
	random := rand.New(rand.NewPCG(1, 2))
	var dense dictionary.Dense
	var plain dictionary.Dictionary
	for range 100_000 {
		key := make([]byte, random.IntN(9), 8+random.IntN(2))
		for i := range key {
			key[i] = bytes[random.IntN(14+random.IntN(len(bytes)-13))]
		}
		if dense.Find(key) != plain.Find(key) || dense.Add(key) != plain.Add(key) {
			t.Fatalf("%q has the number %d, want %d", key, dense.Find(key), plain.Find(key))
		}
	}
}
