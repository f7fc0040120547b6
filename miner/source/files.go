package source

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/pick"
)

// Paths reads files, pipes, folders with all below them, and globs (*, **, ?, [a-z], {a,b}). A path
// that exists is never taken for a glob. Folders and globs pass over names that start with a dot or
// an underscore, such as _SUCCESS. A file that is reached twice is read once.
func Paths(patterns ...string) Source {
	return Func(func(ctx context.Context, window Window) ([]File, error) {
		if len(patterns) == 0 {
			return nil, fault.InvalidSpec.Errorf("no file is named")
		}
		list := listing{tree: hostFS{}, open: os.Open, skip: window.Skip, seen: map[stamp][]fs.FileInfo{}}
		for _, pattern := range patterns {
			if err := list.addPattern(ctx, filepath.ToSlash(pattern)); err != nil {
				return nil, err
			}
		}
		return list.files, refuseTables("", list.files, window)
	})
}

// Folder reads what [Paths] would find for pattern in root, and nothing outside root, wherever a
// symbolic link points. The empty pattern is the whole of root. Files are named relative to root.
func Folder(root, pattern string) Source {
	return Func(func(ctx context.Context, window Window) ([]File, error) {
		inside := path.Clean(strings.TrimLeft(pattern, "/"))
		if !fs.ValidPath(inside) {
			return nil, fault.InvalidSpec.Errorf("the path %q leads out of its volume", pattern)
		}
		confined, err := os.OpenRoot(root)
		if err != nil {
			return nil, fileError(root, err)
		}
		defer confined.Close()
		list := listing{
			tree: confined.FS(),
			open: func(name string) (*os.File, error) { return os.OpenInRoot(root, name) },
			skip: window.Skip,
			seen: map[stamp][]fs.FileInfo{},
		}
		if err := list.addPattern(ctx, inside); err != nil {
			return nil, err
		}
		return list.files, refuseTables(root, list.files, window)
	})
}

// A listing gathers the files of a tree.
type listing struct {
	tree  fs.FS
	open  func(name string) (*os.File, error)
	skip  func(folder string) bool
	files []File
	// seen holds the files and folders met so far, which also ends a loop of links.
	seen map[stamp][]fs.FileInfo
	// found is set once the current pattern reaches a file, a folder to skip, or something that an
	// earlier pattern did.
	found bool
}

// A stamp narrows down the files that may be one and the same.
type stamp struct{ size, modified int64 }

func (l *listing) addPattern(ctx context.Context, pattern string) error {
	l.found = false
	info, err := fs.Stat(l.tree, pattern)
	switch {
	case err == nil:
		err = l.add(ctx, pattern, info)
	case strings.ContainsAny(pattern, "*?[{"):
		err = l.addGlob(ctx, path.Clean(pattern))
	default:
		return fileError(pattern, err)
	}
	if err == nil && !l.found {
		return fault.SourceRefused.Errorf("no data file is found at %q", pattern)
	}
	return err
}

func (l *listing) addGlob(ctx context.Context, pattern string) error {
	// The folders that exist are taken literally, so their names may hold glob characters.
	base, glob := path.Split(pattern)
	for base != "" {
		if _, err := fs.Stat(l.tree, path.Clean(base)); err == nil {
			break
		}
		parent, _ := path.Split(strings.TrimSuffix(base, "/"))
		base, glob = parent, pattern[len(parent):]
	}
	matches, err := doublestar.Glob(globFS{l, base, glob}, glob, doublestar.WithFailOnIOErrors(), doublestar.WithNoFollow())
	if errors.Is(err, doublestar.ErrBadPattern) {
		return fault.InvalidSpec.Errorf("%q is neither a file nor a valid glob", pattern)
	} else if err != nil {
		return fileError(pattern, err)
	}
	slices.Sort(matches)
	for _, match := range matches {
		if err := l.addListed(ctx, path.Join(base, match)); err != nil {
			return err
		}
	}
	return nil
}

// addListed adds what a folder or a glob turned up. That is never a pipe, which could block forever.
func (l *listing) addListed(ctx context.Context, name string) error {
	info, err := fs.Stat(l.tree, name)
	if err != nil {
		return fileError(name, err)
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil
	}
	return l.add(ctx, name, info)
}

func (l *listing) add(ctx context.Context, name string, info fs.FileInfo) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	key := stamp{info.Size(), info.ModTime().UnixNano()}
	if slices.ContainsFunc(l.seen[key], func(met fs.FileInfo) bool { return os.SameFile(met, info) }) {
		l.found = l.found || len(l.files) > 0
		return nil
	}
	l.seen[key] = append(l.seen[key], info)
	if info.IsDir() {
		return l.addFolder(ctx, name)
	}
	size := info.Size()
	if !info.Mode().IsRegular() {
		size = -1
	}
	open := l.open
	l.found = true
	l.files = append(l.files, File{Name: name, Size: size, Open: func(context.Context) (io.ReadCloser, error) {
		file, err := open(name)
		if err != nil {
			return nil, fileError(name, err)
		}
		if size < 0 {
			return file, nil
		}
		return &steadyFile{file: file, name: name, listed: info}, nil
	}})
	return nil
}

func (l *listing) addFolder(ctx context.Context, name string) error {
	entries, err := globFS{listing: l}.ReadDir(name)
	if err != nil {
		return fileError(name, err)
	}
	for _, entry := range entries {
		if err := l.addListed(ctx, path.Join(name, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// hostFS is the whole file system. Unlike [os.DirFS] it takes any path that the host does.
type hostFS struct{}

func (hostFS) Open(name string) (fs.File, error)     { return os.Open(name) }
func (hostFS) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// globFS is the part of a tree below base, without the names that glob passes over and the
// folders to skip.
type globFS struct {
	*listing
	base, glob string
}

func (g globFS) Open(name string) (fs.File, error) { return g.tree.Open(path.Join(g.base, name)) }

func (g globFS) Stat(name string) (fs.FileInfo, error) {
	return fs.Stat(g.tree, path.Join(g.base, name))
}

func (g globFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(g.tree, path.Join(g.base, name))
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		if pick.Skips(g.glob, e.Name()) {
			return true
		}
		skipped := e.IsDir() && g.skip != nil && g.skip(path.Join(g.base, name, e.Name())+"/")
		g.found = g.found || skipped
		return skipped
	}), err
}

func fileError(name string, err error) error {
	kind := fault.SourceRefused
	transient, cause := fault.OfFile(err)
	if transient {
		kind = fault.SourceUnavailable
	}
	return kind.Errorf("cannot read %q: %w", name, cause)
}
