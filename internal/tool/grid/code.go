package grid

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// sourceEndings mark the files that a script may import. Taking every file beside it would take the sweep's own output too.
var sourceEndings = strings.Fields(".c .cc .cjs .cpp .cs .dart .ex .exs .gd .go .h .hpp .hs .java .jl .js .kt .lua .mjs .mts .php .pl .pm .py .rb .rs .sh .swift .ts .zig")

func isSource(path string) bool { return slices.Contains(sourceEndings, filepath.Ext(path)) }

// programCode is what a sweep's programs are made of, as far as their commands tell.
type programCode struct {
	// summary has each command, and a hash of each file, in the order in which the points first name them.
	summary []byte
	// commands, words and folders hold those that are already in the summary.
	commands, words, folders map[string]bool
	// watched has the executables and source files, as they were when hashed.
	// Other files are not watched, since a program may write them.
	watched map[string]fs.FileInfo
}

func newProgramCode() *programCode {
	return &programCode{nil, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]fs.FileInfo{}}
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
			if err := c.addWord(word); err != nil {
				return err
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
	if c.commands[command] {
		return nil
	}
	c.commands[command], c.summary = true, append(c.summary, command...)
	executable, err := exec.LookPath(v.Command[0])
	if err != nil {
		return err
	}
	return c.addNamed(executable, true)
}

func (c *programCode) addWord(word string) error {
	if c.words[word] {
		return nil
	}
	c.words[word] = true
	if info, err := os.Stat(word); err == nil && info.IsDir() {
		return c.addFolder(word)
	}
	return c.addNamed(word, isSource(word))
}

// addNamed takes in a file that a command names, and for a script the sources beside it.
func (c *programCode) addNamed(path string, watch bool) error {
	found, err := c.addFile(path, watch)
	if !found || err != nil || !isSource(path) {
		return err
	}
	// Interpreters look for imports beside a link's target.
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return c.addFolder(filepath.Dir(path))
}

func (c *programCode) addFolder(folder string) error {
	if c.folders[folder] {
		return nil
	}
	c.folders[folder] = true
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if err == nil && isSource(entry.Name()) && !strings.HasPrefix(entry.Name(), ".") {
			_, err = c.addFile(filepath.Join(folder, entry.Name()), true)
		}
	}
	return err
}

// addFile hashes a regular file, if there is one at the path. Its folder is left out, as it differs between machines.
func (c *programCode) addFile(path string, watch bool) (found bool, err error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	c.summary = fmt.Appendf(c.summary, "%q %x\n", filepath.Base(path), sum.Sum(nil))
	if watch {
		c.watched[path] = info
	}
	return true, err
}

// checkUnchanged fails once a program has been edited. Each match starts it anew, so the points would be of two programs.
func (c *programCode) checkUnchanged() error {
	for path, before := range c.watched {
		if now, err := os.Stat(path); err != nil || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime()) {
			return fmt.Errorf("%s changed during the sweep; run the command again, and leave the program alone until it ends", path)
		}
	}
	return nil
}
