package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	yamlstream "k8s.io/apimachinery/pkg/util/yaml"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

// objectsOf returns what one document holds. YAML holds one object, and JSON any number.
func objectsOf(document []byte) (objects []json.RawMessage, _ error) {
	// kubectl's decoder lets the last of two equal YAML keys win, silently. The strict one does not, but
	// it also takes a key that overrides a merged one for a repeat.
	if !yamlstream.IsJSONBuffer(document) && !bytes.Contains(document, []byte("<<:")) {
		object, err := yaml.YAMLToJSONStrict(document)
		return []json.RawMessage{object}, err
	}
	for decoder := yamlstream.NewYAMLOrJSONDecoder(bytes.NewReader(document), len(document)); ; {
		var written json.RawMessage
		if err := decoder.Decode(&written); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		} else if len(written) == 0 {
			continue
		}
		// kubectl sends what it has decoded, so 2.0 is a whole number.
		var fields any
		if err := decode(written, &fields); err != nil {
			return nil, err
		}
		object, _ := json.Marshal(fields) // What came from JSON always encodes.
		objects = append(objects, object)
	}
}

// decode refuses an unknown or repeated field, and a value of the wrong type.
func decode(object []byte, into any) error {
	unknown, err := strictjson.UnmarshalStrict(object, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return explain(mismatch)
	}
	// A duration decodes itself, and its error has neither a type nor a path.
	if err != nil && strings.HasPrefix(err.Error(), "time: ") {
		return fmt.Errorf("%w: timeout takes h, m and s, such as 48h for two days", err)
	}
	return cmp.Or(err, errors.Join(unknown...))
}

// explain words a type error for someone who writes YAML rather than Go.
func explain(mismatch *json.UnmarshalTypeError) error {
	// The decoder's path also names embedded structs, which a manifest does not have.
	path := slices.DeleteFunc(strings.Split(mismatch.Field, "."), func(name string) bool { return name != "" && name[0] < 'a' })
	field := strings.Join(path, ".")
	given, _, _ := strings.Cut(mismatch.Value, " ")
	switch wanted := mismatch.Type.Kind().String(); {
	case wanted == "string" && (given == "number" || given == "bool"):
		return fmt.Errorf("%s must be text: put its value in quotes", field)
	case wanted == "string":
		return fmt.Errorf("%s must be text", field)
	case wanted == "slice":
		return fmt.Errorf("%s must be a list, such as [a, b]", field)
	case wanted == "bool":
		return fmt.Errorf("%s must be true or false", field)
	case strings.HasPrefix(wanted, "int"):
		return fmt.Errorf("%s must be a whole number that fits in %d bits, without quotes", field, mismatch.Type.Bits())
	default:
		return fmt.Errorf("%s must be a map of fields", field)
	}
}
