//go:build unix

package source_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/internal/sourcetest"
)

// tree makes files that hold their own base name, and links written as "name -> target".
func tree(t *testing.T, entries ...string) string {
	t.Helper()
	root := t.TempDir()
	for _, entry := range entries {
		name, target, isLink := strings.Cut(entry, " -> ")
		path := filepath.Join(root, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil && isLink {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(filepath.Base(name)), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func withContent(names ...string) []string {
	files := make([]string, len(names))
	for i, name := range names {
		files[i] = name + "=" + filepath.Base(name)
	}
	return files
}

func TestPatterns(t *testing.T) {
	root := tree(t, sourcetest.Lake()...)
	t.Chdir(root)
	for pattern, want := range sourcetest.Patterns() {
		t.Run(pattern, func(t *testing.T) {
			sourcetest.Holds(t, source.Paths(pattern), withContent(want...)...)
			sourcetest.Holds(t, source.Folder(root, pattern), withContent(want...)...)
			sourcetest.Holds(t, source.Folder(root, "/"+pattern), withContent(want...)...)
		})
	}
	sourcetest.Holds(t, source.Paths(root+"/sales/a*"), withContent(root+"/sales/a.csv")...)
	t.Chdir("sales")
	sourcetest.Holds(t, source.Paths("../sales/a*"), withContent("../sales/a.csv")...)
}

func TestLakeTablesAreRefused(t *testing.T) {
	root := tree(t, append(sourcetest.Lake(), "yesterday -> lake/delta/day=1")...)
	sourcetest.RefusesTables(t, func(pattern string) source.Source { return source.Folder(root, pattern) })
	sourcetest.Fails(t, source.Folder(root, "yesterday"), fault.SourceRefused, "Delta Lake", root)
	t.Chdir(root)
	sourcetest.RefusesTables(t, func(pattern string) source.Source { return source.Paths(pattern) })
	t.Chdir("lake/hudi/day=1")
	sourcetest.Fails(t, source.Paths("j.parquet"), fault.SourceRefused, "Hudi")
}

func TestSkippedFolders(t *testing.T) {
	root := tree(t, sourcetest.Partitions()...)
	sourcetest.SkipsFolders(t, func(pattern string) source.Source { return source.Folder(root, pattern) })
	sourcetest.SkipsFolders(t, func(pattern string) source.Source { return source.Paths(root + "/" + pattern) })
}

func TestFileThatChangesWhileItIsRead(t *testing.T) {
	for name, change := range map[string]func(file string) error{
		"cut": func(file string) error { return os.Truncate(file, 4) },
		"rewritten": func(file string) error {
			return errors.Join(os.WriteFile(file, []byte("SALES.CSV"), 0), os.Chtimes(file, time.Time{}, time.Now().Add(time.Second)))
		},
	} {
		file := filepath.Join(tree(t, "sales.csv"), "sales.csv")
		files, err := source.Paths(file).Files(t.Context(), source.Window{})
		if err != nil {
			t.Fatal(err)
		}
		stream, err := files[0].Open(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer stream.Close()
		if _, err := stream.Read(make([]byte, 4)); err != nil || change(file) != nil {
			t.Fatal(err)
		}
		_, inOrder := io.ReadAll(stream)
		_, byRange := stream.(io.ReaderAt).ReadAt(make([]byte, 2), 0)
		for _, err := range []error{inOrder, byRange} {
			if fault.KindOf(err) != fault.SourceUnavailable || !strings.Contains(err.Error(), "changed while") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

func TestFileReachedTwiceIsReadOnce(t *testing.T) {
	t.Chdir(tree(t, "d/a", "d/b", "d/latest -> b", "d/loop -> ../d"))
	sourcetest.Holds(t, source.Paths("d/b", "d", "d/*", "./d/a", "d/**"), "d/b=b", "d/a=a")
}

func TestConfigMapMount(t *testing.T) {
	root := tree(t, "..2027_01_02/sales.csv", "..data -> ..2027_01_02", "sales.csv -> ..data/sales.csv")
	for _, pattern := range []string{"sales.csv", "*", "**", ""} {
		sourcetest.Holds(t, source.Folder(root, pattern), "sales.csv=sales.csv")
	}
}

func TestFolderIsConfined(t *testing.T) {
	outer := tree(t, "private", "volume/a", "volume/up -> ../private", "volume/parent -> ..")
	root := filepath.Join(outer, "volume")
	sourcetest.Fails(t, source.Folder(root, "../private"), fault.InvalidSpec, "leads out")
	for _, pattern := range []string{"up", "u*", "", "parent/private"} {
		sourcetest.Fails(t, source.Folder(root, pattern), fault.SourceRefused, "escapes", outer)
	}
	sourcetest.Fails(t, source.Folder(root, "parent/*"), fault.SourceRefused, "parent/*", "private")
}

func TestNothingToRead(t *testing.T) {
	t.Chdir(tree(t, "a.csv", "empty/_SUCCESS", "broken/link -> nowhere"))
	sourcetest.Fails(t, source.Paths("b.csv"), fault.SourceRefused, `"b.csv": no such file`)
	sourcetest.Fails(t, source.Paths("a.csv", "*.tsv"), fault.SourceRefused, `no data file is found at "*.tsv"`)
	sourcetest.Fails(t, source.Paths("missing/*.csv"), fault.SourceRefused, "no data file")
	sourcetest.Fails(t, source.Paths("empty"), fault.SourceRefused, "no data file")
	sourcetest.Fails(t, source.Paths("broken"), fault.SourceRefused, "broken/link")
	sourcetest.Fails(t, source.Paths("[a.csv"), fault.InvalidSpec, "valid glob")
	sourcetest.Fails(t, source.Paths(), fault.InvalidSpec, "no file")
}

func TestPipe(t *testing.T) {
	t.Chdir(tree(t, "a"))
	if err := syscall.Mkfifo("pipe", 0o600); err != nil {
		t.Fatal(err)
	}
	sourcetest.Holds(t, source.Paths("."), "a=a")
	go func() { _ = os.WriteFile("pipe", []byte("streamed"), 0) }()
	sourcetest.Holds(t, source.Paths("pipe"), "pipe=streamed")
	if files, _ := source.Paths("pipe").Files(t.Context(), source.Window{}); files[0].Size != -1 {
		t.Errorf("a pipe has size %d", files[0].Size)
	}
}

func TestStreams(t *testing.T) {
	inline := source.Bytes("inline", []byte("one"))
	sourcetest.Holds(t, source.Join(inline, source.Reader("stdin", strings.NewReader("two"))), "inline=one", "stdin=two")
	sourcetest.Fails(t, source.Join(inline, source.Paths("nowhere")), fault.SourceRefused, "nowhere")

	files, _ := inline.Files(t.Context(), source.Window{})
	stream, _ := files[0].Open(t.Context())
	if _, ok := stream.(io.ReaderAt); !ok {
		t.Error("bytes cannot be read at an offset, so Parquet would be spooled")
	}
}
