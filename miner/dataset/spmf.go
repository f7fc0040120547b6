package dataset

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/spmf"
	"paydirt.dev/paydirt/miner/format/text"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/source"
)

// spmfWorker turns each chunk into a finished block, in its parser's own codes.
type spmfWorker struct {
	parser spmf.Parser
	packer database.Packer
	store  *database.Store
	// lines counts those of all workers.
	lines    *atomic.Int64
	exclude  []bool // by code
	met      []bool // the excluded codes that were met
	excluded int64
	blocks   []spmfBlock
}

type spmfBlock struct {
	at     scan.Position
	packed *database.Packed
	labels []spmf.Label
}

func loadSPMF(ctx context.Context, spec Spec, files []source.File, listed *catalog, store *database.Store) (*database.Database, error) {
	workers := make([]*spmfWorker, spec.Threads)
	work := make([]func(text.Chunk, scan.Position) error, spec.Threads)
	lines := new(atomic.Int64)
	for i := range workers {
		workers[i] = newSPMFWorker(spec.Exclude)
		workers[i].store, workers[i].lines, work[i] = store, lines, workers[i].take
	}
	s := scan.Scan[text.Chunk]{Files: files, Open: spec.openSPMF, Progress: spec.Progress, Failure: new(scan.FirstError)}
	if err := s.Run(ctx, work); err != nil {
		return nil, err
	}

	names := numberSPMFItems(workers)
	var blocks []spmfBlock
	var excluded int64
	for _, w := range workers {
		blocks, excluded = append(blocks, w.blocks...), excluded+w.excluded
	}
	slices.SortFunc(blocks, func(a, b spmfBlock) int { return a.at.Compare(b.at) })
	packed := make([]*database.Packed, len(blocks))
	var own labelList
	for i, b := range blocks {
		packed[i] = b.packed
		for _, label := range b.labels {
			own.add([]byte(label.Item), []byte(label.Text))
		}
	}
	d, err := database.Assemble(names, listed.labels.replace(names, own.replace(names, nil)), packed)
	if err != nil {
		return nil, err
	}
	d.Summary.Skipped.Excluded, d.Warnings = excluded, append(d.Warnings, s.Warnings()...)
	for _, id := range spec.Exclude {
		if slices.ContainsFunc(workers, func(w *spmfWorker) bool {
			code, ok := w.parser.Code([]byte(id))
			return ok && w.met[code]
		}) {
			d.Selection.Exclude = append(d.Selection.Exclude, id)
		}
	}
	d.Selection.ExcludeLabels = listed.labels.replace(d.Selection.Exclude, own.replace(d.Selection.Exclude, nil))
	return d, nil
}

func newSPMFWorker(exclude []string) *spmfWorker {
	w := new(spmfWorker)
	for _, id := range exclude {
		if code, ok := w.parser.Code([]byte(id)); ok {
			w.exclude = append(w.exclude, make([]bool, max(0, int(code)+1-len(w.exclude)))...)
			w.exclude[code] = true
		}
	}
	w.met = make([]bool, len(w.exclude))
	return w
}

func (w *spmfWorker) take(chunk text.Chunk, at scan.Position) error {
	t, err := w.parser.Parse(chunk)
	if err != nil {
		return err
	}
	if w.exclude != nil {
		w.dropExcluded(&t)
	}
	if w.lines.Add(int64(len(t.Items))) > format.MaxLines {
		return format.ErrTooManyLines
	}
	packed, err := w.packer.Pack(t.Block, t.Places)
	if oversize, ok := errors.AsType[*database.OversizeError](err); ok {
		return chunk.Place(int(t.Offsets[oversize.Transaction])).Errorf("%w", err)
	}
	w.blocks = append(w.blocks, spmfBlock{at, packed, t.Labels})
	return w.store.Keep(packed)
}

func (w *spmfWorker) dropExcluded(t *spmf.Transactions) {
	var line, kept int32
	for i, end := range t.Ends {
		for ; line < end; line++ {
			if code := t.Items[line]; int(code) >= len(w.exclude) || !w.exclude[code] {
				t.Items[kept], t.Utilities[kept] = code, t.Utilities[line]
				kept++
			} else {
				w.met[code] = true
			}
		}
		t.Ends[i] = kept
	}
	w.excluded += int64(line - kept)
	left := money.Amounts{Values: t.Utilities[:kept], Places: t.Places}
	left.Trim()
	t.Items, t.Utilities, t.Places = t.Items[:kept], left.Values, left.Places
}

// numberSPMFItems gives the items one numbering, and returns their names: small ids in rising
// order, then large ones and names.
func numberSPMFItems(workers []*spmfWorker) []string {
	workers = slices.DeleteFunc(slices.Clone(workers), func(w *spmfWorker) bool { return w.packer.Limit() == 0 })
	if len(workers) == 0 {
		return nil
	}
	limit, dictionaries := 0, make([]*dictionary.Dictionary, len(workers))
	for i, w := range workers {
		limit, dictionaries[i] = max(limit, min(w.packer.Limit(), spmf.Direct)), w.parser.Large()
	}
	large, ranks := dictionary.Union(dictionaries, func(i int, id int32) bool { return workers[i].packer.Met(spmf.Direct + id) })

	small := make([]database.Item, limit)
	var names []string
	for id := range database.Item(limit) {
		small[id] = database.Item(len(names))
		if slices.ContainsFunc(workers, func(w *spmfWorker) bool { return w.packer.Met(id) }) {
			names = append(names, strconv.Itoa(int(id)))
		}
	}
	for i, w := range workers {
		numbering := slices.Grow(slices.Clip(small), len(ranks[i]))
		for _, rank := range ranks[i] {
			numbering = append(numbering, database.Item(len(names))+rank)
		}
		for _, b := range w.blocks {
			b.packed.Renumber(numbering)
		}
	}
	return append(names, large.Strings()...)
}
