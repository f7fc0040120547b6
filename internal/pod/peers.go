package pod

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner/query"
)

// peersPerRound keeps the load on the API server linear in the number of shards.
const peersPerRound = 8

// peers holds the latest borders of the other shards. They are read one by one, because the right
// to list or watch them together would also cover the results of other jobs.
type peers struct {
	get getter
	// searching is closed once this shard asks for borders.
	searching chan struct{}
	once      sync.Once
	mutex     sync.Mutex
	known     map[string]peer
}

type getter func(ctx context.Context, name string) (*v1alpha1.MiningResult, error)

type peer struct {
	digest string
	border query.Border
	// payloadSize is 0 until the shard has finished.
	payloadSize int
}

func newPeers(get getter) *peers {
	return &peers{get: get, searching: make(chan struct{}), known: map[string]peer{}}
}

// borders returns what is known of the shards that read the same data. It never waits.
func (p *peers) borders(digest string) (borders []query.Border) {
	p.once.Do(func() { close(p.searching) })
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, other := range p.known {
		if other.digest == digest && len(other.border) > 0 {
			borders = append(borders, other.border)
		}
	}
	return borders
}

// follow reads the named shards until they have all finished or ctx ends. The first round takes
// them all, while the data is being read, so that a late shard starts from what the others found.
func (p *peers) follow(ctx context.Context, names []string) {
	names = p.round(ctx, names, len(names))
	select {
	case <-p.searching:
	case <-ctx.Done():
	}
	for start := time.Now(); len(names) > 0; {
		select {
		case <-time.After(pace(start, borderPause/2)):
			names = p.round(ctx, names, min(len(names), peersPerRound))
		case <-ctx.Done():
			return
		}
	}
}

// round reads the first n of names. It returns those still at work, the ones just read last.
func (p *peers) round(ctx context.Context, names []string, n int) []string {
	var group errgroup.Group
	group.SetLimit(peersPerRound)
	for _, name := range names[:n] {
		group.Go(func() error {
			found, err := p.get(ctx, name)
			if err == nil {
				p.note(name, found.Status)
			}
			return err
		})
	}
	_ = group.Wait() // A shard that cannot be read is tried again in its turn.
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.DeleteFunc(slices.Concat(names[n:], names[:n]), func(name string) bool { return p.known[name].payloadSize > 0 })
}

// delivered returns the size of the payloads that the named shards have written by now.
func (p *peers) delivered(ctx context.Context, names []string) (size int) {
	p.round(ctx, names, len(names))
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, other := range p.known {
		size += other.payloadSize
	}
	return size
}

// finished reports whether all the named shards have written their payloads by now.
func (p *peers) finished(ctx context.Context, names []string) bool {
	return len(p.round(ctx, names, len(names))) == 0
}

func (p *peers) note(name string, status v1alpha1.MiningResultStatus) {
	other := peer{digest: status.Digest, payloadSize: len(status.Payload)}
	for _, step := range status.Border {
		other.border = append(other.border, query.Step(step))
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.known[name] = other
}
