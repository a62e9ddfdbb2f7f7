package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/replay/netlog"
)

const (
	logFolder    = "replays"
	logExtension = ".netlog"
)

// stagedLogs keeps a run's logs aside while they are written, so that they replace earlier ones only with the report.
type stagedLogs struct {
	reportDir, scratch string

	mu    sync.Mutex
	files []outdir.File
}

func (s *stagedLogs) prepare() (err error) {
	if s.reportDir == "" {
		return errors.New("--record writes logs, and --no-report writes no files; keep one of the two")
	}
	folder := filepath.Join(s.reportDir, logFolder)
	s.scratch, err = scratchNear(folder)
	if err != nil {
		return fmt.Errorf("cannot write logs to %q: %w", folder, err)
	}
	return nil
}

func (s *stagedLogs) create(variant string, seed uint64, machine string) (io.WriteCloser, error) {
	name := fmt.Sprintf("%s-%d-%s%s", fileSafe(variant), seed, fileSafe(machine), logExtension)
	f := outdir.File{Name: filepath.Join(logFolder, name), From: filepath.Join(s.scratch, name), Mark: netlog.Mark}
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
