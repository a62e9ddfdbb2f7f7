package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/playtest"
)

// logKind is a kind of file that a run can write for each machine.
type logKind struct{ flag, folder, extension, mark string }

var (
	replayLogs    = logKind{"--record", "replays", ".netlog", netlog.Mark}
	telemetryLogs = logKind{"--telemetry", "telemetry", ".log", telemetry.Heading}
	playtestLogs  = logKind{"playtest", "logs", ".log", playtest.Heading}
)

// leftOut has a warning for each variant that gets no such file.
func (k logKind) leftOut(p *plan.Plan) (warnings []string) {
	for _, v := range p.Variants {
		if !v.RunsGame() {
			warnings = append(warnings, fmt.Sprintf("%s writes no logs for %s: it works only for the built-in netcodes.", k.flag, v.Name))
		}
	}
	return warnings
}

// stagedLogs keeps a run's logs aside while they are written, so that they replace earlier ones only with the report.
type stagedLogs struct {
	logKind
	reportDir, scratch string
	// oneMatch is for a folder that is read as a whole, so that no earlier log may stay in it.
	oneMatch bool

	mu    sync.Mutex
	files []outdir.File
}

func (s *stagedLogs) prepare() (err error) {
	if s.scratch != "" {
		return nil
	}
	if s.reportDir == "" {
		return fmt.Errorf("%s writes logs, and --no-report writes no files; keep one of the two", s.flag)
	}
	folder := filepath.Join(s.reportDir, s.folder)
	s.scratch, err = scratchNear(folder)
	if err != nil {
		return fmt.Errorf("cannot write logs to %q: %w", folder, err)
	}
	return nil
}

func (s *stagedLogs) create(variant string, seed uint64, machine string) (io.WriteCloser, error) {
	file, err := s.createNamed(fmt.Sprintf("%s-%d-%s", fileSafe(variant), seed, fileSafe(machine)))
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (s *stagedLogs) createNamed(stem string) (*os.File, error) {
	name := stem + s.extension
	f := outdir.File{Name: filepath.Join(s.folder, name), From: filepath.Join(s.scratch, name), Mark: s.mark}
	if err := outdir.CheckReplaceable(filepath.Join(s.reportDir, f.Name), f.Mark); err != nil {
		return nil, badInput{err}
	}
	file, err := os.OpenFile(f.From, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if os.IsExist(err) {
		return nil, badInput{fmt.Errorf("two logs would both be named %s; rename a variant or a player", name)}
	} else if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files = append(s.files, f)
	return file, nil
}

// removeEarlier removes the folder's other logs, of those that carry netlab's mark.
func (s *stagedLogs) removeEarlier() error {
	entries, err := os.ReadDir(filepath.Join(s.reportDir, s.folder))
	for _, entry := range entries {
		name := filepath.Join(s.folder, entry.Name())
		path := filepath.Join(s.reportDir, name)
		current := slices.ContainsFunc(s.files, func(f outdir.File) bool { return strings.EqualFold(f.Name, name) })
		info, infoErr := entry.Info()
		if !current && filepath.Ext(name) == s.extension && infoErr == nil && info.Size() > 0 && outdir.CheckReplaceable(path, s.mark) == nil {
			err = cmp.Or(err, os.Remove(path))
		}
	}
	return err
}

var unsafeInName = regexp.MustCompile(`^-|[^\pL\pN_-]`)

// fileSafe returns a name that any file system and shell take as it is. One that had to change gains a hash, to stay apart from others.
func fileSafe(name string) string {
	const longest = 24 // characters, so that two names of four bytes to each fit in a file's 255
	safe := unsafeInName.ReplaceAllString(name, "_")
	if safe == name && len(name) <= 4*longest {
		return name
	}
	return fmt.Sprintf("%.*s_%08x", longest, safe, uint32(xxhash.Sum64String(name)))
}
