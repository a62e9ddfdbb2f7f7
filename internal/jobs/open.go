package jobs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/netlab/netlab/internal/base/outdir"
)

// Open finds or starts the journal in dir. That of a whole list is named by its key, so that another run in the same directory leaves it alone.
// It carries on with an earlier journal of the same jobs. Any other that has finished jobs is set aside.
func (l List) Open(dir string, shard Shard) (*Work, error) {
	id := l.Header.identity()
	id.Shard = shard
	name := "sweep-" + id.Key + ".journal"
	if shard != (Shard{}) {
		name = fmt.Sprintf("shard-%d-of-%d.journal", shard.Index, shard.Count)
	}
	place := outdir.Single{Path: filepath.Join(dir, name), Mark: journalMark}
	if err := place.Check(); err != nil {
		return nil, fmt.Errorf("cannot write a journal to %q: %w", dir, err)
	}
	w := &Work{list: l, path: place.Path}
	j, err := readJournalAt(place.Path)
	if err != nil || !l.carriesOn(j) {
		// One that cannot be read may be of a later netlab.
		worthKeeping := err == nil && len(j.results) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist)
		j = &journal{Identity: *id}
		if err := w.start(place, worthKeeping); err != nil {
			return nil, err
		}
	}
	w.pending, w.Kept = j.missing(), len(j.results)
	w.file, err = openToAdd(dir, name)
	if err == nil && w.Kept > 0 {
		_, err = w.file.WriteString("\n") // ends a line that was cut short
	}
	if err != nil {
		w.file.Close()
		return nil, err
	}
	return w, nil
}

// openToAdd opens a file through a Root, since Windows then lets it be removed while it is still being read.
func openToAdd(dir, name string) (*os.File, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.OpenFile(name, os.O_RDWR|os.O_APPEND, 0)
}

// NeedsResume reports whether a program plays. netlab cannot see all that a program is made of,
// so only the user can say that it is still the one that played the earlier jobs.
func (l List) NeedsResume() bool { return l.Header.identity().Programs != "" }

func (l List) carriesOn(j *journal) bool {
	id := l.Header.identity()
	return len(j.results) > 0 && j.Key == id.Key && j.Shard == id.Shard && (l.Resume || !l.NeedsResume())
}

// readJournalAt returns a journal whose results can be counted, but not read.
func readJournalAt(path string) (*journal, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readJournal(path, file)
}

// start writes a journal that has only its header. If that fails, as on a full disk, the earlier one stays in its place.
func (w *Work) start(place outdir.Single, keepEarlier bool) error {
	header, err := compact(w.list.Header)
	if err != nil {
		return err
	}
	if keepEarlier {
		w.SetAside = outdir.Unused(place.Path + ".earlier-")
		if err := os.Rename(place.Path, w.SetAside); err != nil {
			return err
		}
	}
	err = place.Write(fmt.Appendf(nil, "%s%s\n%s", journalMark, journalVersion, line(headerTag, header)))
	if err != nil && keepEarlier {
		return errors.Join(err, os.Rename(w.SetAside, place.Path))
	}
	return err
}
