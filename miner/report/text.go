package report

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"paydirt.dev/paydirt/miner/result"
)

// plus stands between the items of a bundle. Product names have too many commas for a comma to.
const plus = " + "

// Printable returns text with a visible escape, such as \x1b or \n, for each character that would
// steer a terminal and each byte that is not UTF-8.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, steers) {
		return text
	}
	var printable strings.Builder
	for len(text) > 0 {
		char, size := utf8.DecodeRuneInString(text)
		if steers(char) || char == utf8.RuneError && size == 1 {
			quoted := strconv.Quote(text[:size])
			printable.WriteString(quoted[1 : len(quoted)-1])
		} else {
			printable.WriteString(text[:size])
		}
		text = text[size:]
	}
	return printable.String()
}

// steers reports whether char moves the cursor, starts an escape sequence or reorders what follows.
func steers(char rune) bool {
	return unicode.IsControl(char) || char >= '\u2028' && char <= '\u202e' || char >= '\u2066' && char <= '\u2069'
}

// Shorten cuts text between characters, where it is wider than room terminal columns.
func Shorten(text string, room int) string {
	if uniseg.StringWidth(text) <= room {
		return text
	}
	var short strings.Builder
	for chars := uniseg.NewGraphemes(text); chars.Next() && chars.Width() < room; room -= chars.Width() {
		short.WriteString(chars.Str())
	}
	return short.String() + "…"
}

// displayName is what people call an item.
func displayName(item result.Item) string { return Printable(item.Called()) }

// fullName is an item's label together with the id that include and exclude take.
func fullName(item result.Item) string { return displayName(item) + idAfterLabel(item) }

func idAfterLabel(item result.Item) string {
	if item.Label == "" || item.Label == item.Name {
		return ""
	}
	return " [" + Printable(item.Name) + "]"
}

// fullNameWithin cuts the label rather than the id, which tells apart labels that start alike,
// unless the id would take most of the room.
func fullNameWithin(room int, item result.Item) string {
	id := idAfterLabel(item)
	if left := room - uniseg.StringWidth(id); left >= room/2 {
		return Shorten(displayName(item), left) + id
	}
	return Shorten(fullName(item), room)
}

// groupName gives a group's empty values a name.
func groupName(group result.Group) string {
	values := make([]string, len(group.Values))
	for i, value := range group.Values {
		values[i] = cmp.Or(value, "(none)")
	}
	return Printable(strings.Join(values, ", "))
}

// distinctNames spells each item of r as people call it, with its id where another is called the same.
func distinctNames(r *result.Result) spellings {
	names, firstID, shared := spell(r, displayName), map[string]string{}, map[string]bool{}
	for i, name := range names {
		firstID[name] = cmp.Or(firstID[name], r.Items[i].Name)
		shared[name] = shared[name] || firstID[name] != r.Items[i].Name
	}
	for i, name := range names {
		if shared[name] {
			names[i] = fullName(r.Items[i])
		}
	}
	return names
}

// grouped puts commas between the thousands of a decimal.
func grouped(decimal string) string {
	end := strings.IndexByte(decimal+".", '.')
	start := len(decimal) - len(strings.TrimPrefix(decimal, "-"))
	for at := end - 3; at > start; at -= 3 {
		decimal = decimal[:at] + "," + decimal[at:]
	}
	return decimal
}

func groupedInt[N int | int64](number N) string { return grouped(strconv.FormatInt(int64(number), 10)) }

// counted returns "1 item" or "2 items".
func counted[N int | int64](number N, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return groupedInt(number) + " " + noun
}
