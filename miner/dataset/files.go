package dataset

import (
	"context"

	"paydirt.dev/paydirt/miner/source"
)

// files lists the table's files.
func (t Table) files(ctx context.Context, window source.Window) ([]source.File, error) {
	return t.filesBut(ctx, window, nil)
}

// filesBut lists those outside the folders that skip picks.
func (t Table) filesBut(ctx context.Context, window source.Window, skip func(folder string) bool) ([]source.File, error) {
	window.AllFiles, window.Skip = t.AllFiles, skip
	files, err := t.Source.Files(ctx, window)
	for i := range files {
		files[i].AllFiles = t.AllFiles
	}
	return files, err
}
