package source

import (
	"os"
	"path/filepath"

	"paydirt.dev/paydirt/miner/internal/pick"
)

// refuseTables looks for a lake table's log beside every folder above the files, which are named
// relative to root. It goes by the folders' real paths, since a link or the working directory may
// lead into a table.
func refuseTables(root string, files []File, window Window) error {
	if window.AllFiles {
		return nil
	}
	tables, checked, searched := pick.Tables{}, map[string]bool{}, map[string]bool{}
	for _, file := range files {
		folder := filepath.Dir(filepath.Join(root, file.Name))
		if file.Size < 0 || checked[folder] {
			continue
		}
		checked[folder] = true
		resolved, err := realPath(folder)
		if err != nil {
			return fileError(file.Name, err)
		}
		for parent := range pick.Parents(resolved) {
			if parent != "" && !searched[parent] {
				searched[parent] = true
				noteLogs(tables, parent)
			}
		}
		if err := tables.Check(resolved, file.Name); err != nil {
			return err
		}
	}
	return nil
}

// realPath returns a folder's absolute path without links, with a slash at its end.
func realPath(folder string) (string, error) {
	folder, err := filepath.Abs(folder)
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	return filepath.ToSlash(folder) + "/", err
}

func noteLogs(tables pick.Tables, folder string) {
	for _, log := range pick.LogFolders() {
		// A log that may not be read is still a sign of a table.
		if info, err := os.Stat(folder + log); err != nil || !info.IsDir() {
			continue
		}
		tables.Note(folder + log)
		if _, found := tables[folder]; found {
			return
		}
		entries, _ := os.ReadDir(folder + log)
		for _, entry := range entries {
			tables.Note(folder + log + entry.Name())
		}
	}
}
