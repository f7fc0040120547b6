package orders

import (
	"context"
	"encoding/binary"
	"unsafe"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/internal/scratch"
)

// mostBatchBytes keeps a batch's index near the processor's caches, however much memory there is.
const mostBatchBytes = 32 << 20

// readBack gives the assembly all spilled orders, as batches of whole partitions.
func (s *spill) readBack(ctx context.Context, a *Assembly) error {
	var sizes [partitions]int64
	var largest int64
	for _, spiller := range s.spillers {
		for i := range spiller.partitions {
			p := &spiller.partitions[i]
			if err := spiller.write(p); err != nil {
				return err
			}
			p.pending, sizes[i] = nil, sizes[i]+p.bytes()
			largest = max(largest, sizes[i])
		}
	}
	// The batches that are in memory at once take a quarter of it.
	room := a.options.Store.Memory / 4
	threads := int(max(1, min(int64(a.options.Threads), room/max(largest, 1))))
	var cuts []int
	var size int64
	for i, more := range sizes {
		if size += more; i == 0 || size > min(room/int64(threads), mostBatchBytes) {
			cuts, size = append(cuts, i), more
		}
	}
	cuts = append(cuts, partitions)
	readers := make([]batchReader, threads)
	return scan.InParallel(ctx, threads, len(cuts)-1, func(thread, i int) error {
		b, err := readers[thread].read(ctx, s, cuts[i], cuts[i+1])
		if err != nil {
			return err
		}
		return a.add(ctx, b, a.options.Threads/threads)
	})
}

// bytes estimates the memory that it takes to gather a partition, were each run an order of its own.
func (p *partition) bytes() int64 {
	const lineBytes, runBytes, orderBytes = 5, 7, 64
	return gatherBytes(p.lines*lineBytes+p.runs*runBytes+p.parts*int64(unsafe.Sizeof(part{})), p.runs*orderBytes, p.lines)
}

// A batchReader turns chunks back into parts.
type batchReader struct {
	batch  *batch
	draft  draft
	origin origin
	buffer []byte
}

// read returns the batch of a range of partitions.
func (r *batchReader) read(ctx context.Context, s *spill, from, to int) (*batch, error) {
	r.batch = &batch{index: newIndex()}
	var chunks []scratch.Extent
	for _, spiller := range s.spillers {
		for _, p := range spiller.partitions[from:to] {
			chunks = append(chunks, p.chunks...)
		}
	}
	for i := range chunks {
		var err error
		if r.buffer, err = s.file.ReadInTurn(chunks, i, r.buffer); err != nil {
			return nil, err
		} else if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		r.decode(r.buffer, s.origins)
	}
	r.finishPart()
	return r.batch, nil
}

func (r *batchReader) decode(chunk []byte, origins []origin) {
	d, data := &r.draft, varints(chunk)
	for len(data) > 0 {
		// Runs of many parts share one again, as long as their numbers mean the same.
		if number := data.unsigned(); number > 0 {
			if from := &origins[number-1]; from.file != r.origin.file || from.numberings != r.origin.numberings || from.places != r.origin.places {
				r.finishPart()
				r.origin = *from
			}
		}
		if d.full() {
			r.finishPart()
		}
		length := data.unsigned()
		id := data[:length]
		data = data[length:]
		d.startRun(id, int32(data.unsigned()), int32(data.signed()))
		for range data.unsigned() {
			d.items = append(d.items, database.Item(data.unsigned()))
			d.utilities.Values = append(d.utilities.Values, data.signed())
		}
	}
}

func (r *batchReader) finishPart() {
	if len(r.draft.starts) > 0 {
		r.batch.parts = append(r.batch.parts, r.draft.finish(r.origin, r.batch.index))
	}
}

// varints gives up its numbers one at a time.
type varints []byte

func (v *varints) unsigned() uint64 {
	value, size := binary.Uvarint(*v)
	*v = (*v)[size:]
	return value
}

func (v *varints) signed() int64 {
	value, size := binary.Varint(*v)
	*v = (*v)[size:]
	return value
}
