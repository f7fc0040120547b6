// Package object has what both controllers need to name and write objects. It hides Kubernetes' limits
// on names and labels, and which of the API server's errors only mean that the writer is behind.
package object

import (
	"crypto/sha256"
	"encoding/base32"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

const hashLength = 10

// Hash returns a few letters and digits that stand for text.
func Hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:]))[:hashLength]
}

// Cut returns the start of an object's name, ending in a letter or digit.
func Cut(name string, limit int) string {
	return strings.TrimRight(name[:min(len(name), limit)], "-.")
}

// Shorten returns name if it is within limit, and otherwise its start and a hash of the whole.
func Shorten(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return Cut(name, limit-len("-")-hashLength) + "-" + Hash(name)
}

// Label returns the label value that stands for an object's name.
func Label(name string) string { return Shorten(name, validation.LabelValueMaxLength) }
