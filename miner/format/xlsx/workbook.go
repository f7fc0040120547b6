// Package xlsx reads a sheet of an Excel workbook. It hides which sheet has the columns, and the
// formats in which cells are shown: a number comes with all its digits, and a date in ISO 8601.
package xlsx

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
)

// maxSize is the most bytes that a workbook may unpack to, since the library holds them in memory.
const maxSize = 512 << 20

// Options says what is known of a workbook.
type Options struct {
	// Sheet is empty where the hints have to tell it.
	Sheet string
	// Header names the columns of a sheet that has no header.
	Header []string
}

type workbook struct {
	*excelize.File
	name string
}

// Open reads a workbook as far as the header of the sheet that has the most hints.
func Open(name string, file *io.SectionReader, hints format.Hints, options Options) (table format.Table, err error) {
	if file.Size() == 0 {
		return format.Empty{}, nil
	}
	w := &workbook{name: name}
	err = w.guard(func() (err error) {
		w.File, err = excelize.OpenReader(io.LimitReader(file, maxSize),
			excelize.Options{UnzipSizeLimit: maxSize, UnzipXMLSizeLimit: maxSize, ShortDatePattern: "yyyy-mm-dd hh:mm:ss"})
		if file.Size() > maxSize || err != nil && strings.Contains(err.Error(), "unzip size") {
			return fault.InvalidData.Errorf("%s unpacks to more than a workbook's limit of %d MiB; save the sheet as CSV", name, maxSize>>20)
		} else if err != nil {
			return err
		}
		w.simplifyFormats()
		table, err = w.chooseSheet(hints, options)
		return err
	})
	return table, err
}

func (w *workbook) chooseSheet(hints format.Hints, options Options) (format.Table, error) {
	names := slices.DeleteFunc(w.GetSheetList(), func(name string) bool {
		if options.Sheet != "" {
			return !strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(options.Sheet))
		}
		visible, _ := w.GetSheetVisible(name) // the name is valid
		return !visible
	})
	if len(names) == 0 {
		return nil, fault.InvalidSpec.Errorf("%s: set `dataset.sheet` to one of its sheets: %s", w.name, format.QuoteAll(w.GetSheetList()))
	}
	var sheets []*sheet
	for _, name := range names {
		s, err := w.openSheet(name, hints, options.Header)
		if err != nil {
			return nil, err
		}
		if s.Names() != nil {
			sheets = append(sheets, s)
		}
	}
	if len(sheets) == 0 {
		return format.Empty{}, nil
	}
	// Where the hints don't tell, the widest sheet is the one to show.
	best := slices.MaxFunc(sheets, func(a, b *sheet) int { return cmp.Or(a.found-b.found, len(a.Names())-len(b.Names())) })
	var equals []string
	for _, s := range sheets {
		if s.found == best.found {
			equals = append(equals, s.name)
		}
	}
	if len(equals) > 1 && best.found > 0 {
		return nil, fault.InvalidSpec.Errorf("%s: the sheets %s fit the columns equally well; set `dataset.sheet` to one", w.name, format.QuoteAll(equals))
	}
	return best, nil
}

// The number formats that are left in use. The library shows a cell of an unknown one as it is stored.
const (
	asStored = -1
	asDate   = 14
	asClock  = 21
)

// simplifyFormats keeps the library from rounding numbers and from spelling dates as some locale does.
func (w *workbook) simplifyFormats() {
	if w.Styles == nil || w.Styles.CellXfs == nil {
		return
	}
	codes := make(map[int]string)
	if w.Styles.NumFmts != nil {
		for _, custom := range w.Styles.NumFmts.NumFmt {
			codes[custom.NumFmtID] = custom.FormatCode
		}
	}
	w.Styles.NumFmts = nil
	for _, style := range w.Styles.CellXfs.Xf {
		if id := style.NumFmtID; id != nil {
			*id = simplified(*id, codes[*id])
		}
	}
}

// literals matches the parts of a format code that don't tell its kind: text, colours, locales,
// padding and the fraction of a second.
var literals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|\.0+`)

// simplified returns the format that stands in for one with this id and, unless it is built in, this code.
func simplified(id int, code string) int {
	switch kind := literals.ReplaceAllString(strings.ToLower(code), ""); {
	case code == "" && (id >= 18 && id <= 21 || id == 32 || id == 33):
		return asClock
	case code == "" && (id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 50 && id <= 58):
		return asDate
	case strings.ContainsAny(kind, "0#?"):
		return asStored
	case strings.ContainsAny(kind, "yd") || strings.Contains(kind, "mmm"):
		return asDate
	case strings.Contains(kind, "h"):
		return asClock
	default:
		return asStored
	}
}

// checkSheets parses the sheets' XML to its end. At a fault there, the library just gives no more rows.
func (w *workbook) checkSheets() (err error) {
	w.Pkg.Range(func(path, content any) bool {
		if !strings.HasPrefix(path.(string), "xl/worksheets/") || !strings.HasSuffix(path.(string), ".xml") {
			return true
		}
		decoder := xml.NewDecoder(bytes.NewReader(content.([]byte)))
		for decoder.CharsetReader = w.CharsetReader; err == nil; {
			_, err = decoder.Token()
		}
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return err == nil
	})
	return err
}

func (w *workbook) guard(read func() error) error {
	return format.Guard(w.name, "an xlsx workbook", read)
}
