package jsonl

import (
	"bytes"
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// FuzzMembers holds the scanner against the standard library wherever that finds an object.
func FuzzMembers(f *testing.F) {
	f.Add([]byte(`{"a": 1.5e3, "b\u00e9": "x\"y", "c": {"d": ["}"]}, "e": null}`))
	f.Add([]byte(` { } `))
	f.Fuzz(func(t *testing.T, text []byte) {
		if text = bytes.TrimSpace(text); len(text) == 0 {
			return
		}
		found, after := members(text, nil)
		var want map[string]json.RawMessage
		if json.Unmarshal(text, &want) != nil || want == nil || !utf8.Valid(text) {
			return
		}
		got := make(map[string]string)
		for _, m := range found {
			key, _ := unquote(m.key)
			got[string(key)] = string(m.value)
		}
		if after == nil || len(got) != len(want) {
			t.Fatalf("%q gives %q", text, got)
		}
		for key, value := range want {
			if got[key] != string(value) {
				t.Errorf("%q: %q is %q, want %q", text, key, got[key], value)
			}
		}
	})
}

// BenchmarkMembers times the scanner beside the standard library and beside its successor's tokenizer.
// Neither takes Python's NaN.
func BenchmarkMembers(b *testing.B) {
	line := []byte(`{"order":9999123,"item":"85123A","name":"White hanging heart","quantity":6,"at":"2026-01-31T08:26:00Z","total":15.3}`)
	b.Run("scanner", func(b *testing.B) {
		var found []member
		for b.Loop() {
			found, _ = members(line, found[:0])
		}
	})
	b.Run("jsontext", func(b *testing.B) {
		var decoder jsontext.Decoder
		var input bytes.Buffer
		for b.Loop() {
			input.Write(line)
			decoder.Reset(&input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
			for _, err := decoder.ReadToken(); err == nil && decoder.PeekKind() != '}'; {
				_, err = decoder.ReadValue()
			}
		}
	})
	b.Run("encoding/json", func(b *testing.B) {
		var row struct{ Order, Item, Total json.RawMessage }
		for b.Loop() {
			if err := json.Unmarshal(line, &row); err != nil {
				b.Fatal(err)
			}
		}
	})
}
