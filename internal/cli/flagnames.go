package cli

import (
	"regexp"
	"strings"
)

// nameFlags rewords a message for the command line: a field's path between backticks becomes its
// flag. What stands between double quotes is the user's own text, and stays as it is.
func (f *specFlags) nameFlags(message string) string {
	if !strings.Contains(message, "`") {
		return message
	}
	quotedOrPath := regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|` + "`[][.a-zA-Z0-9]+`")
	return quotedOrPath.ReplaceAllStringFunc(message, func(match string) string {
		if flag, ok := f.names[strings.Trim(match, "`")]; ok {
			return flag
		}
		return match
	})
}
