package grid

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// programCode is the commands of a sweep's programs, and the files that those name.
// It can show that a program has changed, but never that it has not.
type programCode struct {
	// summary has each command, and a hash of each file, in the order in which the points first name them.
	summary []byte
	// seen holds the commands and words that are already in the summary.
	seen map[string]bool
	// executables and arguments have the files that the commands name outright, as they were when hashed.
	executables, arguments map[string]fs.FileInfo
	firstPoint             sync.Once
}

func newProgramCode() *programCode {
	return &programCode{seen: map[string]bool{}, executables: map[string]fs.FileInfo{}, arguments: map[string]fs.FileInfo{}}
}

// sum is empty if no program plays.
func (c *programCode) sum() string {
	if c.summary == nil {
		return ""
	}
	sum := sha256.Sum256(c.summary)
	return fmt.Sprintf("%x", sum[:8])
}

// add takes in one point's programs. A placeholder may name another file at each point and for each machine.
func (c *programCode) add(p *plan.Plan) error {
	for _, v := range p.Variants {
		if v.Command == nil {
			continue
		}
		if err := c.addCommand(v); err != nil {
			return err
		}
		for _, word := range wordsOf(p, v) {
			if c.seen[word] {
				continue
			}
			c.seen[word] = true
			info, err := c.addFile(word)
			if err != nil {
				return err
			}
			if info != nil && slices.Contains(v.Command, word) {
				c.arguments[word] = info
			}
		}
	}
	return nil
}

// wordsOf returns whatever a program is told that could be a path.
func wordsOf(p *plan.Plan, v plan.Variant) (words []string) {
	machines := []string{plan.Server}
	for _, player := range p.Players {
		machines = append(machines, player.Name)
	}
	for _, machine := range machines {
		filled, _ := argv.Fill(v.Command[1:], p.Placeholders(machine)) // the plan has checked them
		for _, word := range filled {
			_, value, _ := strings.Cut(word, "=") // as in --config=mine.ini
			words = append(words, word, value)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func (c *programCode) addCommand(v plan.Variant) error {
	command := fmt.Sprintf("%q %q\n", v.Name, v.Command)
	if c.seen[command] {
		return nil
	}
	c.seen[command], c.summary = true, append(c.summary, command...)
	executable, err := exec.LookPath(v.Command[0])
	if err != nil {
		return err
	}
	info, err := c.addFile(executable)
	if info != nil {
		c.executables[executable] = info
	}
	return err
}

// addFile hashes a regular file, and returns nil if there is none at the path. Its folder is left out, as it differs between machines.
func (c *programCode) addFile(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	c.summary = fmt.Appendf(c.summary, "%q %x\n", filepath.Base(path), sum.Sum(nil))
	return info, err
}

// checkUnchanged is called after each point, and fails once a program has been edited.
// Each match starts it anew, so the points would be of two programs.
func (c *programCode) checkUnchanged() error {
	// An argument that changes while the first point plays is the program's own output, such as a log.
	c.firstPoint.Do(func() { maps.DeleteFunc(c.arguments, changed) })
	for _, files := range []map[string]fs.FileInfo{c.executables, c.arguments} {
		for path, before := range files {
			if changed(path, before) {
				return fmt.Errorf("%s changed during the sweep; run the command again, and leave the program alone until it ends", path)
			}
		}
	}
	return nil
}

func changed(path string, before fs.FileInfo) bool {
	now, err := os.Stat(path)
	return err != nil || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime())
}
