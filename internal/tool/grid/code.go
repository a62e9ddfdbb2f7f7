package grid

import (
	"cmp"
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

// add takes in one point's programs.
func (c *programCode) add(p *plan.Plan) error {
	for _, v := range p.Variants {
		var roles []plan.Role
		if v.Command != nil {
			roles = []plan.Role{{Name: v.Name, Command: v.Command}}
		} else if v.Real != nil {
			roles = v.Real.Roles()
			c.addOnce(fmt.Sprintln(v.Clock(), v.Real.TCP))
		}
		for _, role := range roles {
			if err := cmp.Or(c.addCommand(role), c.addArguments(p, role.Command[1:])); err != nil {
				return err
			}
		}
	}
	return nil
}

// addArguments takes in the files that they name. A placeholder may name another at each point and for each machine.
func (c *programCode) addArguments(p *plan.Plan, arguments []string) error {
	outright := pathsIn(arguments)
	for _, path := range pathsIn(filledForAll(p, arguments)) {
		if c.seen[path] {
			continue
		}
		c.seen[path] = true
		info, err := c.addFile(path)
		if err != nil {
			return err
		}
		if info != nil && slices.Contains(outright, path) {
			c.arguments[path] = info
		}
	}
	return nil
}

// filledForAll returns the arguments of every machine, and what follows an = in them, as in --config=mine.ini.
func filledForAll(p *plan.Plan, arguments []string) (words []string) {
	for machine := range len(p.Players) + 1 {
		for _, argument := range arguments {
			// One with a placeholder that is known only in a match, such as {port}, names none of the program's files.
			if filled, err := argv.Fill([]string{argument}, p.Placeholders(p.Machine(machine))); err == nil {
				_, value, _ := strings.Cut(filled[0], "=")
				words = append(words, filled[0], value)
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// pathsIn returns the words, and each of them within any folder that another names, as in --path game --script server.gd.
func pathsIn(words []string) []string {
	paths := slices.Clone(words)
	for _, dir := range words {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		for _, word := range words {
			paths = append(paths, filepath.Join(dir, word))
		}
	}
	return paths
}

// addOnce adds a line to the summary, and reports whether it is new.
func (c *programCode) addOnce(line string) bool {
	if c.seen[line] {
		return false
	}
	c.seen[line], c.summary = true, append(c.summary, line...)
	return true
}

func (c *programCode) addCommand(role plan.Role) error {
	if !c.addOnce(fmt.Sprintf("%q %q\n", role.Name, role.Command)) {
		return nil
	}
	executable, err := exec.LookPath(role.Command[0])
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
