package outdir

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
)

// File is one file of a report.
type File struct {
	// Name is relative to the folder, with slashes.
	Name string
	Data []byte
	// From, if set, names a file in the folder that is moved here in place of Data.
	From string
	// Stream, if set, writes the file in place of Data, which then need not fit in memory.
	Stream func(io.Writer) error
	// Lasting is for a file that is of use without its report. Later reports keep it, unless they have one of its name.
	Lasting bool
}

// Write puts a report in the place of the earlier one. If it fails or ctx ends, the folder is left as it was.
func (f *Folder) Write(ctx context.Context, files []File) error {
	c := &change{Folder: f, ctx: ctx}
	if err := c.apply(files); err != nil {
		return fmt.Errorf("cannot write to %s: %w", f.Dir, errors.Join(err, c.revert()))
	}
	if f.Spent != "" {
		_ = f.root.Remove(f.Spent) // one that stays does no harm
	}
	return nil
}

// change remembers how to take back each step of a Write.
type change struct {
	*Folder
	ctx  context.Context
	undo []func() error
	// places counts the names that it has taken in the work folder.
	places int
}

func (c *change) apply(files []File) error {
	var (
		sources []string
		written []Entry
	)
	for _, file := range files {
		source, err := c.stage(file)
		if err == nil {
			err = c.Check(file.Name) // again, since the work may have taken hours
		}
		if err != nil {
			return err
		}
		sources, written = append(sources, source), append(written, Entry{file.Name, c.hash(source), file.Lasting})
	}
	// While the files move, the list has both reports. So the next command knows every file, whenever this one is killed.
	if err := c.putList(slices.Concat(c.earlier.Files, written)); err != nil {
		return err
	}
	for _, file := range files {
		if err := c.remove(file.Name); err != nil {
			return err
		}
	}
	lasting, err := c.removeEarlier()
	if err != nil {
		return err
	}
	for i, file := range files {
		if err := c.move(sources[i], file.Name); err != nil {
			return err
		}
	}
	if err := c.putList(append(lasting, written...)); err != nil {
		return err
	}
	c.removeEmptied(files)
	return nil
}

// stage returns the name under which a file waits.
func (c *change) stage(file File) (string, error) {
	if file.From != "" {
		return file.From, nil
	}
	name := c.newPlace(file.Name)
	out, err := c.root.Create(name)
	if err != nil {
		return "", err
	}
	if file.Stream != nil {
		err = file.Stream(out)
	} else {
		_, err = out.Write(file.Data)
	}
	if err := errors.Join(err, out.Close()); err != nil {
		return "", fmt.Errorf("write %s: %w", file.Name, withoutPath(err))
	}
	return name, nil
}

func (c *change) newPlace(name string) string {
	c.places++
	return c.Work(strconv.Itoa(c.places) + path.Ext(name))
}

// putList replaces the list in one step, so that the folder is never without one.
func (c *change) putList(entries []Entry) error {
	source, err := c.stage(c.listFile(entries))
	if err != nil {
		return err
	}
	undo := func() error { return c.root.Remove(ListName) }
	if before, err := c.root.ReadFile(ListName); err == nil {
		saved, err := c.stage(File{Name: ListName, Data: before})
		if err != nil {
			return err
		}
		undo = func() error { return c.root.Rename(saved, ListName) }
	}
	if err := c.root.Rename(source, ListName); err != nil {
		return err
	}
	c.undo = append(c.undo, undo)
	return nil
}

// removeEarlier removes what is left of the earlier report, and returns the entries of the files that outlast it.
func (c *change) removeEarlier() (lasting []Entry, err error) {
	for _, e := range c.earlier.Files {
		switch {
		case c.hash(e.Name) != e.Hash: // it is gone, or it is now the user's
		case e.Lasting:
			lasting = append(lasting, e)
		default:
			if err := c.remove(e.Name); err != nil {
				return nil, err
			}
		}
	}
	return lasting, nil
}

// removeEmptied removes the subfolders that lost their last file.
func (c *change) removeEmptied(files []File) {
	dirs := map[string]bool{}
	for _, e := range c.earlier.Files {
		dirs[path.Dir(e.Name)] = true
	}
	for _, file := range files {
		dirs[path.Dir(file.From)] = true
	}
	for dir := range dirs {
		if info, err := c.root.Lstat(dir); err == nil && info.IsDir() {
			_ = c.root.Remove(dir) // it stays if it holds anything
		}
	}
}

// remove moves a file, if there is one, to where Close will delete it.
func (c *change) remove(name string) error {
	if !c.has(name) {
		return nil
	}
	return c.move(name, c.newPlace(name))
}

func (c *change) move(from, to string) error {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	if dir := path.Dir(to); !c.has(dir) {
		if err := c.root.Mkdir(dir, 0o777); err != nil {
			return err
		}
		c.undo = append(c.undo, func() error { return c.root.Remove(dir) })
	}
	if err := c.root.Rename(from, to); err != nil {
		return err
	}
	c.undo = append(c.undo, func() error { return c.root.Rename(to, from) })
	return nil
}

// revert stops at the first failure, because the work folder may then hold the only copy of an earlier file.
func (c *change) revert() error {
	for _, undo := range slices.Backward(c.undo) {
		if err := undo(); err != nil {
			c.stranded = true
			return fmt.Errorf("%w; save the earlier files from %s before the next command clears it", err, c.Path(workName))
		}
	}
	return nil
}
