package orders

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"sync"

	"paydirt.dev/paydirt/miner/internal/scan"
)

// A file counts what tells pieces of one export from exports that overlap, or that reuse ids.
type file struct {
	name string
	// at is where its first line is, and number its place among the files that gave lines.
	at     scan.Position
	number int32
	// export is the first file that the same job of Spark or Hadoop wrote, or else this one.
	export int32
	orders int64
	// rows counts its lines, and followers those that come right after another of their order.
	// foreign counts the lines among them that are in another shard's groups.
	rows, followers, foreign int64
	// earlier and later count its orders that another export has too, before or after it.
	earlier, later overlap
	// copies counts its orders that have the very same lines in an earlier file.
	copies int64
}

// A fileKey tells a file from all others. The members of a zip file differ only in name.
type fileKey struct {
	index int
	name  string
}

type files []*file

// count adds what a writer counted in a piece of a file, and returns that file.
func (c *Collector) count(piece *file) *file {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := fileKey{piece.at.File, piece.name}
	f := c.files[key]
	if f == nil {
		f = &file{name: piece.name, at: piece.at}
		c.files[key] = f
	} else if piece.at.Before(f.at) {
		f.at = piece.at
	}
	f.rows, f.followers, f.foreign = f.rows+piece.rows, f.followers+piece.followers, f.foreign+piece.foreign
	return f
}

// jobPart matches the name of a file that Spark or Hadoop wrote, and captures its job's id, if any.
var jobPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^part-(?:[mr]-)?\d{5}(-[-0-9a-f]{36})?\b`)
})

// sortFiles numbers the files in their order, and finds those of one export.
func sortFiles(byKey map[fileKey]*file) files {
	list := slices.SortedFunc(maps.Values(byKey), func(f, g *file) int { return f.at.Compare(g.at) })
	jobs := map[string]int32{}
	for i, f := range list {
		f.number, f.export = int32(i), int32(i)
		if folder, base := path.Split(f.name); len(list) > 1 && jobPart().MatchString(base) {
			job := folder + jobPart().FindStringSubmatch(base)[1]
			if _, ok := jobs[job]; !ok {
				jobs[job] = f.number
			}
			f.export = jobs[job]
		}
	}
	return list
}
