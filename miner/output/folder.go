package output

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/fault"
)

// Folder puts files into the folder dir of root, which it makes if need be, and never outside root.
// Locations are relative to root.
func Folder(root, dir string) Destination {
	return folder{root: root, dir: path.Clean(strings.TrimLeft(dir, "/"))}
}

const draftPrefix = ".paydirt-"

// IsDraft reports whether name is that of a file that is still being written, or whose writer was
// killed. The prefix alone does not tell: the slot of paydirt-top.csv is in .paydirt-top.csv.slot.
func IsDraft(name string) bool {
	random, ok := strings.CutPrefix(name, draftPrefix)
	return ok && len(random) == len(rand.Text()) && strings.Trim(random, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

type folder struct{ root, dir string }

// Check takes every step of Put, on a hidden file: some mounts of object stores can't rename.
func (f folder) Check(ctx context.Context, name string) error {
	return f.within(ctx, name, func(root *os.Root, _ string) error {
		probe := f.draftName()
		if err := f.put(ctx, root, probe, func(w io.Writer) error {
			_, err := io.WriteString(w, name)
			return err
		}, root.Rename); err != nil {
			return err
		}
		return root.Remove(probe)
	})
}

func (f folder) Put(ctx context.Context, name, _ string, write func(io.Writer) error) (string, error) {
	return path.Join(f.dir, name), f.within(ctx, name, func(root *os.Root, target string) error { return f.put(ctx, root, target, write, root.Rename) })
}

// draftName starts with a dot, so that readers of the folder pass over the file.
func (f folder) draftName() string { return path.Join(f.dir, draftPrefix+rand.Text()) }

// put fills a draft, and then gives it the target's name.
func (f folder) put(ctx context.Context, root *os.Root, target string, write func(io.Writer) error, rename func(draft, target string) error) error {
	if err := root.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	draft := f.draftName()
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	// Closing the file is what stops a long write.
	defer context.AfterFunc(ctx, func() { file.Close() })()
	if err = cmp.Or(write(file), file.Sync(), file.Close(), ctx.Err()); err == nil {
		err = rename(draft, target)
	}
	if err != nil {
		_ = root.Remove(draft)
		return err
	}
	// This makes the new name outlast a crash. Some file systems cannot, and need not.
	if dir, err := root.Open(f.dir); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
	return nil
}

func (f folder) Replace(ctx context.Context, name, _ string, slot time.Time, write func(io.Writer) error) (location string, err error) {
	err = f.within(ctx, name, func(root *os.Root, target string) error {
		return f.put(ctx, root, target, write, func(draft, target string) error {
			return withSlot(root, target, func(record *os.File, present time.Time) error {
				if present.After(slot) {
					return root.Remove(draft)
				}
				// The record goes first, so that after a crash it is too new rather than too old.
				_, err := record.WriteAt([]byte(stamp(slot)), 0)
				if err = cmp.Or(err, record.Sync()); err != nil {
					return err
				}
				location = target
				return root.Rename(draft, target)
			})
		})
	})
	return location, err
}

func (f folder) Slot(ctx context.Context, name string) (slot time.Time, err error) {
	err = f.within(ctx, name, func(root *os.Root, target string) error {
		return withSlot(root, target, func(_ *os.File, present time.Time) error {
			slot = present
			return nil
		})
	})
	return slot, err
}

// withSlot locks the hidden file that records the target's slot, and runs act.
func withSlot(root *os.Root, target string, act func(record *os.File, present time.Time) error) error {
	dir, name := path.Split(target)
	if err := root.MkdirAll(path.Clean(dir), 0o777); err != nil {
		return err
	}
	record, err := root.OpenFile(dir+"."+name+".slot", os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer record.Close()
	if err := lock(record); err != nil {
		return err
	}
	text, err := io.ReadAll(record)
	if err != nil {
		return err
	}
	if _, err := root.Stat(target); errors.Is(err, fs.ErrNotExist) {
		text = nil
	}
	return act(record, slotOf(string(text)))
}

func (f folder) Get(ctx context.Context, name string) (data []byte, err error) {
	err = f.within(ctx, name, func(root *os.Root, target string) error {
		data, err = root.ReadFile(target)
		return err
	})
	return data, err
}

func (f folder) Remove(ctx context.Context, name string) error {
	if err := f.within(ctx, name, (*os.Root).Remove); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f folder) Hidden(ctx context.Context) (map[string]time.Time, error) {
	hidden := map[string]time.Time{}
	return hidden, f.within(ctx, ".", func(root *os.Root, dir string) error {
		entries, err := fs.ReadDir(root.FS(), dir)
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), ".") || entry.IsDir() {
				continue
			}
			if info, err := entry.Info(); err == nil {
				hidden[entry.Name()] = info.ModTime()
			}
		}
		return err
	})
}

// within runs act on the file called name, and gives its error a kind.
func (f folder) within(ctx context.Context, name string, act func(root *os.Root, target string) error) error {
	target := path.Join(f.dir, name)
	if !fs.ValidPath(target) {
		return fault.InvalidSpec.Errorf("the output path %q leads out of its volume", target)
	}
	root, err := os.OpenRoot(f.root)
	if err == nil {
		defer root.Close()
		err = act(root, target)
	}
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	kind, hint := fault.OutputRefused, ""
	transient, cause := fault.OfFile(err)
	if transient {
		kind = fault.OutputUnavailable
	} else if errors.Is(err, fs.ErrPermission) {
		hint = "; in a pod, set `pod.securityContext` to a user or group that may write there"
	}
	return kind.Errorf("cannot use the output file %q: %w%s", target, cause, hint)
}
