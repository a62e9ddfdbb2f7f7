package outdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// ListName is the file in which a report lists its others.
const ListName = "report.files"

const listFormat = 1

// List says what netlab has written in a folder.
type List struct {
	Format  int     `json:"format"`
	Command string  `json:"command"`
	Files   []Entry `json:"files"`
}

// Entry is one file of a List.
type Entry struct {
	// Name is relative to the folder, with slashes.
	Name string `json:"name"`
	Hash string `json:"xxh64"`
	// Lasting is as in File.
	Lasting bool `json:"lasting,omitempty"`
}

// key ignores the name's case, as some file systems do.
func (e Entry) key() Entry { return Entry{Name: strings.ToLower(e.Name), Hash: e.Hash} }

// sound reports whether netlab could have written the entry.
func (e Entry) sound() bool {
	return fs.ValidPath(e.Name) && !strings.HasPrefix(e.Name, ".") && e.Hash != ""
}

func (f *Folder) readList() (List, error) {
	text, err := f.root.ReadFile(ListName)
	if errors.Is(err, fs.ErrNotExist) {
		return f.unlisted(), nil
	} else if err != nil {
		return List{}, err
	}
	return parseList(text)
}

func parseList(text []byte) (l List, err error) {
	unsound := func(e Entry) bool { return !e.sound() }
	if json.Unmarshal(text, &l) != nil || l.Format != listFormat || slices.ContainsFunc(l.Files, unsound) {
		return List{}, fmt.Errorf("%s is damaged, or of a later netlab; delete it, or choose another folder with --out", ListName)
	}
	return l, nil
}

func (f *Folder) unlisted() (l List) {
	if f.Unlisted == nil {
		return l
	}
	l = f.Unlisted(f.root.FS())
	for i, e := range l.Files {
		l.Files[i].Hash = f.hash(e.Name)
	}
	l.Files = slices.DeleteFunc(l.Files, func(e Entry) bool { return !e.sound() })
	return l
}

// hash is empty for anything but a plain file that can be read.
func (f *Folder) hash(name string) string {
	if info, err := f.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := f.root.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := xxhash.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%016x", sum.Sum64())
}

// listFile returns the list of some entries. It has the same bytes in whatever order they came.
func (f *Folder) listFile(entries []Entry) File {
	byName := func(a, b Entry) int { return strings.Compare(a.Name, b.Name) }
	list := List{listFormat, f.Command, slices.SortedFunc(slices.Values(entries), byName)}
	text, _ := json.MarshalIndent(list, "", "  ") // it has only text
	return File{Name: ListName, Data: append(text, '\n')}
}
