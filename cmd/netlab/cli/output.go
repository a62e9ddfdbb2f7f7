package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/runreport"
)

// outputFlags say how a command that plays matches works and where its results go.
type outputFlags struct {
	out, jobs      once
	noReport, json bool
}

func addOutputFlags(cmd *cobra.Command) *outputFlags {
	f := new(outputFlags)
	cmd.Flags().Var(&f.out, "out", "write the report to `DIR` (default reports/<scenario>)")
	cmd.Flags().BoolVar(&f.noReport, "no-report", false, "write no files")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the results as JSON in place of the table")
	cmd.Flags().Var(&f.jobs, "jobs", "play at most `N` matches at once (default and limit: one a core); it never changes a result")
	return f
}

// pool returns the cores that --jobs allows.
func (f *outputFlags) pool() (*jobs.Pool, error) {
	if !f.jobs.given {
		return jobs.NewPool(0), nil
	}
	n, err := strconv.Atoi(f.jobs.text)
	if err != nil || n < 1 {
		return nil, badInput{fmt.Errorf("--jobs is %q; give a whole number from 1, or leave it out to use every core", f.jobs.text)}
	}
	return jobs.NewPool(min(n, runtime.GOMAXPROCS(0))), nil // more would be no quicker, and each takes memory
}

// reportDir returns a directory that can take a scenario's report, or "" if none is wanted.
func (f *outputFlags) reportDir(scenario string) (string, error) {
	return f.checkedDir(scenario, runreport.Check)
}

// checkedDir is reportDir for a report whose files check knows.
func (f *outputFlags) checkedDir(scenario string, check func(dir string) error) (string, error) {
	dir := filepath.Join("reports", scenario)
	switch {
	case f.noReport && f.out.given:
		return "", badInput{errors.New("--no-report writes nothing to --out; keep one of the two")}
	case f.noReport:
		return "", nil
	case f.out.given && f.out.text == "":
		return "", errEmptyOut
	case f.out.given:
		dir = f.out.text
	}
	if err := cmp.Or(tryWriting(dir), check(dir)); err != nil {
		return "", cannotWrite("a report", dir, err)
	}
	return dir, nil
}

var errEmptyOut = badInput{errors.New("--out is empty; name a directory")}

func cannotWrite(what, dir string, err error) error {
	return badInput{fmt.Errorf("cannot write %s to %q (set by --out): %w", what, dir, err)}
}

// tryWriting finds out before a long run whether dir could be made and filled.
// It leaves nothing behind, since the run may yet fail.
func tryWriting(dir string) error {
	probe, err := scratchNear(dir)
	if err != nil {
		return err
	}
	return os.Remove(probe)
}

// scratchNear makes a hidden directory on dir's file system: in dir, or in its nearest parent that exists.
func scratchNear(dir string) (string, error) {
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	scratch, err := os.MkdirTemp(dir, ".netlab-")
	return scratch, cmp.Or(errors.Unwrap(err), err) // without the scratch directory's name, which the user never gave
}

// sweepDir is reportDir for the files of a sweep or a population, which check knows.
func (f *outputFlags) sweepDir(scenario string, check func(dir string) error) (string, error) {
	dir, err := f.reportDir(scenario)
	if dir == "" {
		return "", err
	}
	if err := check(dir); err != nil {
		return "", cannotWrite("a report", dir, err)
	}
	return dir, nil
}

// publish writes the files first, since a closed pipe ends the process, and prints the results even if they fail.
func publish(cmd *cobra.Command, dir string, write func() error, output func(io.Writer) error) (written bool, err error) {
	if dir != "" {
		err = write()
		written = err == nil
	}
	err = errors.Join(err, output(cmd.OutOrStdout()))
	if written {
		say(cmd.ErrOrStderr(), "wrote %s", filepath.Join(dir, page.Name))
	}
	return written, err
}
