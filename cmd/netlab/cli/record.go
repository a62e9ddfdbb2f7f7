package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// logKind is a kind of file that a run can write for each machine.
type logKind struct {
	flag, subfolder, extension string
	// lasting is whether later reports keep such files.
	lasting bool
}

var (
	// Replay logs last, since users gather them over many runs, and each needs no other.
	replayLogs    = logKind{"--record", "replays", ".netlog", true}
	telemetryLogs = logKind{"--telemetry", "telemetry", ".log", false}
	playtestLogs  = logKind{"playtest", "logs", ".log", false}
)

// name returns a log's name in the report's folder.
func (k logKind) name(stem string) string { return k.subfolder + "/" + stem + k.extension }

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
	folder *outdir.Folder
	// aside is the subfolder in which they wait.
	aside string

	mu    sync.Mutex
	files []outdir.File
}

// prepare is for logs that can be made again, and so go if the run fails.
func (s *stagedLogs) prepare() error {
	if s.folder == nil {
		return fmt.Errorf("%s writes logs, and --no-report writes no files; keep one of the two", s.flag)
	}
	s.aside = s.folder.Work(s.subfolder)
	return os.Mkdir(s.folder.Path(s.aside), 0o777)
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
	f := outdir.File{Name: s.name(stem), From: s.aside + "/" + name, Lasting: s.lasting}
	if err := s.folder.Check(f.Name); err != nil {
		return nil, cannotWrite("logs", s.folder.Dir, err)
	}
	file, err := os.OpenFile(s.folder.Path(f.From), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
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
