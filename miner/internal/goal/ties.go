package goal

import "slices"

// A cut is a place where too many itemsets tie, so that only the first few in the order of a
// result are kept. Free items alone make 2^n ties.
type cut struct {
	// Point has a support of 0 for the top k, whose ties may have any.
	Point
	keep int
}

func (c cut) holds(p Point) bool {
	return p.Utility == c.Utility && (c.Support == 0 || p.Support == c.Support)
}

// A tie is an itemset at a cut, with the index of its family.
type tie struct {
	Itemset
	family int
}

// firstTies returns the ties that a cut keeps, in order and with their items numbered by n, and
// how many items they have. It stops short once that is more than the limits allow.
func (k *keeper) firstTies(c cut, n *numbering) (ties []tie, items int) {
	var last *Itemset // what a tie has to come before, once there are enough
	trim := func() {
		slices.SortFunc(ties, func(a, b tie) int { return Compare(a.Itemset, b.Itemset) })
		if len(ties) >= c.keep {
			ties, last, items = ties[:c.keep], new(ties[c.keep-1].Itemset), 0
			for i := range ties {
				items += len(ties[i].Items)
			}
		}
	}
	w := walk{listing: true}
	var f Family
	var spelled []int32
	for i := range k.families {
		s := &k.families[i]
		if s.best < c.Utility || !c.holds(Point{c.Utility, s.support}) {
			continue
		}
		w.visit = func(utility int64) bool {
			if utility != c.Utility {
				return utility > c.Utility
			}
			spelled = w.appendMember(spelled[:0])
			member := Itemset{spelled, utility, s.support, s.tag}
			if !k.limits.allow(len(ties), items) || last != nil && Compare(member, *last) > 0 {
				return false
			}
			member.Items, items = slices.Clone(spelled), items+w.size
			if ties = append(ties, tie{member, i}); len(ties) >= 2*c.keep || !k.limits.allow(len(ties), items) {
				trim()
			}
			return true
		}
		n.renumber(k.family(s), &f)
		w.run(&f, k.sizes)
	}
	trim()
	return ties, items
}

// keptTies returns the ties that the cuts keep. Their items have the database's numbers, in byte order of their names.
func (k *keeper) keptTies(cuts []cut) (kept []Itemset, err error) {
	if len(cuts) == 0 {
		return nil, nil
	}
	n, all := k.numberByName(nil), 0
	for _, c := range cuts {
		ties, items := k.firstTies(c, n)
		all += items
		if err := k.limits.Check(len(kept)+len(ties), all); err != nil {
			return nil, err
		}
		for _, t := range ties {
			for i, number := range t.Items {
				t.Items[i] = n.items[number]
			}
			kept = append(kept, t.Itemset)
		}
	}
	return kept, nil
}

// dropCut puts below the need the families that have nothing but ties which a cut does not keep.
func (k *keeper) dropCut(c cut) {
	ties, items := k.firstTies(c, k.numberByName(nil))
	if !k.limits.allow(len(ties), items) || len(ties) < c.keep {
		return
	}
	for i := range k.families {
		if s := &k.families[i]; c.holds(Point{s.best, s.support}) {
			s.best = 0
		}
	}
	for _, t := range ties {
		s := &k.families[t.family]
		s.best = max(s.best, c.Utility)
	}
	k.rule.cutAfter(Point{c.Utility, ties[len(ties)-1].Support})
}
