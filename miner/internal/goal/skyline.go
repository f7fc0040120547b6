package goal

import (
	"cmp"
	"slices"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/query"
)

// skyline keeps every candidate that no candidate dominates.
type skyline struct {
	// umax gives the best utility seen at each support or more. It holds only the corners of that
	// staircase, by ascending support, and is replaced whole so that readers need no lock.
	umax atomic.Pointer[[]corner]
	_    [56]byte // every thread reads umax at every node; offers must not evict it
	keeper
}

// A corner is a point that nothing seen so far dominates.
type corner struct {
	Point
	// ties counts the itemsets offered at this point. The mutex guards it.
	ties *int64
}

func (s *skyline) corners() []corner {
	if corners := s.umax.Load(); corners != nil {
		return *corners
	}
	return nil
}

// above returns the index of the first corner with this support or more.
func above(corners []corner, support int32) int {
	low, high := 0, len(corners)
	for low < high {
		if middle := (low + high) / 2; corners[middle].Support < support {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// Need is safe because an itemset below umax at its support is dominated, and so is one that only
// equals a corner of higher support.
func (s *skyline) Need(support int32) int64 {
	corners := s.corners()
	at := above(corners, support)
	switch {
	case at == len(corners):
		return 1
	case corners[at].Support > support:
		return corners[at].Utility + 1
	default:
		return corners[at].Utility
	}
}

// defers and preview have nothing to gain, since a family's best member is counted first, and dominates the rest.
func (s *skyline) defers(*Family) bool { return false }

func (s *skyline) preview(Family) {}

func (s *skyline) count(p Point) bool { return s.record(p, 1) }

// record notes so many itemsets at a point. It reports whether that is a corner whose ties can all
// be kept. It expects the mutex to be held.
func (s *skyline) record(p Point, itemsets int64) bool {
	if p.Utility < s.Need(p.Support) {
		return false
	}
	corners := s.corners()
	end := above(corners, p.Support+1)
	start := end
	for start > 0 && corners[start-1].Utility <= p.Utility {
		start--
	}
	if start == end || corners[start].Point != p {
		corners = slices.Concat(corners[:start], []corner{{p, new(int64)}}, corners[end:])
		s.umax.Store(new(corners))
	}
	*corners[start].ties += itemsets
	return *corners[start].ties <= s.limits.Ties
}

// cuts leaves one itemset at each point that has more ties than the limit.
func (s *skyline) cuts() (cuts []cut) {
	for _, c := range s.corners() {
		if *c.ties > s.limits.Ties {
			cuts = append(cuts, cut{c.Point, 1})
		}
	}
	return cuts
}

// cutAfter has nothing to raise, since a point's ties all have one support.
func (s *skyline) cutAfter(Point) {}

func (s *skyline) Cut(at Point) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.record(at, s.limits.Ties+1)
}

func (s *skyline) Seed(bounds []Point) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, p := range bounds {
		s.record(p, 0)
	}
}

func (s *skyline) Bounds() []Point {
	var bounds []Point
	for _, c := range s.corners() {
		bounds = append(bounds, c.Point)
	}
	return bounds
}

func (s *skyline) Border() query.Border {
	var steps query.Border
	corners := s.corners()
	for i := 0; i < len(corners); i += len(corners)/query.MaxSteps + 1 {
		steps = append(steps, query.Step{Count: int64(corners[i].Support), Utility: corners[i].Utility})
	}
	return steps
}

func (s *skyline) Learn(borders []query.Border) {
	var points []Point
	for _, step := range slices.Concat(borders...) {
		points = append(points, Point{Utility: step.Utility, Support: int32(step.Count)})
	}
	// Best first, so that few of them become corners only to be replaced.
	slices.SortFunc(points, func(a, b Point) int { return cmp.Compare(b.Utility, a.Utility) })
	s.Seed(points)
}
