// Package archive opens the files inside a file. It hides whether that is plain, gzip, zstd or
// zip, which it tells by the first bytes, and it refuses a file that expands without end.
package archive

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/pick"
	"paydirt.dev/paydirt/miner/internal/scratch"
)

const (
	// A compressed file may expand to freeSize, or to maxRatio times its size if that is more.
	// Sales data expands 3 to 30 times.
	freeSize = 256 << 20
	maxRatio = 200
	// maxHeld is the most bytes of a stream that are held in memory for random access.
	maxHeld = 16 << 20
)

// A Member is a file with its compression removed.
type Member struct {
	// Name is what messages call it.
	Name string
	*bufio.Reader
	// Workbook is set for an xlsx file, which is a zip that is not to be opened as one.
	Workbook bool

	of           *Reader
	random       *io.SectionReader // nil for a stream
	decompressed bool
}

var compressed = []string{".gz", ".gzip", ".zst", ".zstd", ".zip"}

// NamedCompressed reports whether the name's ending is that of a compressed file.
func (m *Member) NamedCompressed() bool {
	return slices.Contains(compressed, path.Ext(strings.ToLower(m.Name)))
}

// HasNoBytes reports whether the file is empty as it is stored. Nothing of it may have been read.
func (m *Member) HasNoBytes() bool {
	_, err := m.Peek(1)
	return !m.decompressed && errors.Is(err, io.EOF)
}

// Extension returns the name's ending in lower case, such as ".csv", past any of compression.
func (m *Member) Extension() string {
	name := strings.ToLower(m.Name)
	for slices.Contains(compressed, path.Ext(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return path.Ext(name)
}

// StartsWith reports whether the unread bytes start so.
func (m *Member) StartsWith(magic string) bool {
	head, _ := m.Peek(len(magic))
	return string(head) == magic
}

func (m *Member) isZip() bool  { return m.StartsWith("PK\x03\x04") || m.StartsWith("PK\x05\x06") }
func (m *Member) isGzip() bool { return m.StartsWith("\x1f\x8b") }
func (m *Member) isZstd() bool {
	return m.StartsWith("\x28\xb5\x2f\xfd") || m.StartsWith("\x50\x2a\x4d\x18")
}

func (m *Member) isTar() bool {
	const magicAt = 257
	head, _ := m.Peek(magicAt + 8)
	magic := string(head[min(magicAt, len(head)):])
	return magic == "ustar\x0000" || magic == "ustar  \x00"
}

// Random gives random access to a member of which nothing was read. A stream is first copied to memory
// or, if it is long, to scratch disk.
func (m *Member) Random() (*io.SectionReader, error) {
	if m.random != nil {
		return m.random, nil
	}
	start, err := io.ReadAll(io.LimitReader(m.Reader, maxHeld))
	if err != nil {
		return nil, err
	}
	if len(start) < maxHeld {
		m.random = io.NewSectionReader(bytes.NewReader(start), 0, int64(len(start)))
		return m.random, nil
	}
	spool, err := scratch.New()
	if err != nil {
		return nil, err
	}
	m.of.spools = append(m.of.spools, spool)
	if _, err := spool.Write(start); err != nil {
		return nil, err
	}
	// The wrapper hides bufio's WriteTo, which would copy 4 KiB at a time.
	if _, err := io.CopyBuffer(spool, struct{ io.Reader }{m.Reader}, start[:1<<20]); err != nil {
		return nil, err
	}
	m.random = io.NewSectionReader(spool, 0, spool.Size())
	return m.random, nil
}

// A Reader goes through the members of one file.
type Reader struct {
	name     string
	raw      *rawFile
	only     *Member     // of a file that is no zip, until it is handed out
	zipped   []*zip.File // not yet handed out
	expanded int64
	opened   []io.Closer // the current member's decompressors
	// spools outlast their members, whose pieces may still be in work.
	spools []*scratch.File
}

// Open starts on a file of the given size, or -1, and tells read of each run of bytes that it takes.
// A zip file may hold a lake table only with allFiles. The reader has to be closed even after an error.
func Open(name string, file io.Reader, size int64, allFiles bool, read func(bytes int)) (*Reader, error) {
	raw := &rawFile{name: name, file: file, read: read}
	r := &Reader{name: name, raw: raw}
	m := &Member{Name: name, Reader: bufio.NewReader(raw), of: r}
	if _, ok := file.(io.ReaderAt); ok && size >= 0 {
		m.random = io.NewSectionReader(raw, 0, size)
	}
	if m.isZip() {
		return r, r.list(m, allFiles)
	}
	r.only = m
	return r, nil
}

func (r *Reader) list(m *Member, allFiles bool) error {
	whole, err := m.Random()
	if err != nil {
		return err
	}
	index, err := zip.NewReader(whole, whole.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return r.damaged(err)
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(index.File, func(f *zip.File) bool { return slices.Contains(names, f.Name) })
	}
	if has("[Content_Types].xml", "META-INF/manifest.xml") {
		if !has("xl/workbook.xml", `xl\workbook.xml`) {
			return otherWorkbook(r.name)
		}
		r.only, m.Workbook = m, true
		return nil
	}
	tables, taken := pick.Tables{}, []string{}
	for _, f := range index.File {
		// Windows writes backslashes, and tools write "./" and "../".
		name := path.Clean("/" + strings.ReplaceAll(f.Name, `\`, "/"))[1:]
		tables.Note(name)
		if !f.FileInfo().IsDir() && pick.Takes("", name) {
			r.zipped, taken = append(r.zipped, f), append(taken, name)
		}
	}
	for _, name := range taken {
		if err := tables.Check(name, r.name+"/"+name); err != nil && !allFiles {
			return err
		}
	}
	if len(r.zipped) == 0 {
		return fault.InvalidData.Errorf("%s: the zip file holds no data file; names that start with a dot or an underscore are passed over", r.name)
	}
	return nil
}

// Next returns the next member, or io.EOF. The one before can then no longer be read.
func (r *Reader) Next() (*Member, error) {
	r.closeMember()
	m, err := r.nextStored()
	if err == nil {
		m, err = r.decompress(m)
	}
	switch {
	case err != nil:
		return nil, err
	case m.StartsWith("\xd0\xcf\x11\xe0"):
		return nil, otherWorkbook(m.Name)
	case m.Workbook, m.isZip() && slices.Contains([]string{".xlsx", ".xlsm"}, m.Extension()):
		m.Workbook = true
	case m.isZip(), m.isGzip(), m.isZstd():
		return nil, fault.InvalidData.Errorf("%s: this is a compressed file inside another; unpack the outer one first", m.Name)
	case m.StartsWith("\xfd7zXZ"), m.StartsWith("BZh91AY"), m.StartsWith("7z\xbc\xaf"), m.isTar():
		return nil, fault.InvalidData.Errorf("%s: tar, bzip2, xz and 7z are not read; use gzip, zstd or zip", m.Name)
	}
	return m, nil
}

// nextStored returns the file itself, or the next one in a zip.
func (r *Reader) nextStored() (*Member, error) {
	if m := r.only; m != nil {
		r.only = nil
		return m, nil
	}
	if len(r.zipped) == 0 {
		return nil, io.EOF
	}
	f := r.zipped[0]
	r.zipped = r.zipped[1:]
	if f.Flags&1 != 0 {
		return nil, fault.InvalidData.Errorf("%s: the zip file is encrypted; unpack it first", r.name)
	}
	unzipped, err := f.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fault.InvalidData.Errorf("%s: the zip file uses a method other than Deflate; unpack it first", r.name)
	} else if err != nil {
		return nil, r.damaged(err)
	}
	// The name goes into messages, so it loses its control characters.
	quoted := strconv.Quote(strings.ReplaceAll(f.Name, `\`, "/"))
	return r.expand(r.name+"/"+quoted[1:len(quoted)-1], unzipped), nil
}

// decompress removes one layer of gzip or zstd, if there is one.
func (r *Reader) decompress(m *Member) (*Member, error) {
	var plain io.ReadCloser
	switch {
	case m.isGzip():
		reader, err := gzip.NewReader(bufio.NewReaderSize(m, 64<<10))
		if err != nil {
			return nil, r.damaged(err)
		}
		plain = reader
	case m.isZstd():
		reader, err := zstd.NewReader(m, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, r.damaged(err)
		}
		plain = reader.IOReadCloser()
	default:
		return m, nil
	}
	m = r.expand(m.Name, plain)
	m.decompressed = true
	return m, nil
}

// Close frees the decompressors and the scratch disk. It does not close the file.
func (r *Reader) Close() {
	r.closeMember()
	for _, spool := range r.spools {
		_ = spool.Close() // nothing in it is needed
	}
	r.spools = nil
}

func (r *Reader) closeMember() {
	for _, decompressor := range slices.Backward(r.opened) {
		_ = decompressor.Close() // it was only read
	}
	r.opened = nil
}

func otherWorkbook(name string) error {
	return fault.InvalidData.Errorf("%s: of office files, only xlsx with no password is read; save the sheet as xlsx or CSV", name)
}

// damaged blames the file for an error, unless the source failed under the decompressor.
func (r *Reader) damaged(err error) error {
	if failed := r.raw.failure.Load(); failed != nil {
		return *failed
	}
	if fault.KindOf(err) == fault.InvalidData { // an outer layer has said why
		return err
	}
	return fault.InvalidData.Errorf("%s: the compressed data is damaged or cut short: %v", r.name, err)
}
