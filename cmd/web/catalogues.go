package main

import (
	"fmt"
	"io/fs"
	"os"

	"guessroom/views/locale"
)

// readCatalogues returns a school's own translations, from the data folder.
func readCatalogues(data folder) (files [][]byte, err error) {
	root := os.DirFS(string(data))
	names, err := fs.Glob(root, "languages/*.po")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		file, err := fs.ReadFile(root, name)
		if err == nil {
			err = locale.Check(file)
		}
		if err != nil {
			return nil, fmt.Errorf("%s in the data folder: %w", name, err)
		}
		files = append(files, file)
	}
	return files, nil
}
