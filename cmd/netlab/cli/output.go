package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/view/page"
)

// outputFlags say how a command that plays matches works and where its results go.
type outputFlags struct {
	out, jobs      once
	noReport, json bool
}

// addOutputFlags takes the default folder, as the help shows it.
func addOutputFlags(cmd *cobra.Command, folder string) *outputFlags {
	f := new(outputFlags)
	cmd.Flags().Var(&f.out, "out", "write the report to `DIR` (default reports/"+folder+")")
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

// dir returns the folder for the results, or "" if no files are wanted. The default is the one of this name in `reports`.
func (f *outputFlags) dir(name string) (string, error) {
	switch {
	case f.noReport && f.out.given:
		return "", badInput{errors.New("--no-report writes nothing to --out; keep one of the two")}
	case f.noReport:
		return "", nil
	case f.out.given && f.out.text == "":
		return "", errEmptyOut
	case f.out.given:
		return f.out.text, nil
	}
	return filepath.Join("reports", name), nil
}

// ownFolder names a command's default folder for a scenario. The scenario's bare name is for run.
func ownFolder(scenario, command string) string { return scenario + "-" + command }

// claim takes the folder for a command's report, before any work. It returns nil if no files are wanted.
func (f *outputFlags) claim(cmd *cobra.Command, command, name string, files []string) (*outdir.Folder, error) {
	dir, err := f.dir(name)
	if dir == "" {
		return nil, err
	}
	waiting := func() {
		say(cmd.ErrOrStderr(), "waiting for another netlab to finish in %s; to run both at once, give each its own --out", dir)
	}
	folder, err := outdir.Claim{Dir: dir, Command: command, Names: files, Unlisted: page.Unlisted, Waiting: waiting}.Open(cmd.Context())
	if err != nil {
		return nil, cannotWrite("a report", dir, err)
	}
	return folder, nil
}

var errEmptyOut = badInput{errors.New("--out is empty; name a directory")}

func cannotWrite(what, dir string, err error) error {
	return badInput{fmt.Errorf("cannot write %s to %q: %w", what, dir, err)}
}

// publish writes the files and closes the folder first, since a closed pipe ends the process.
// It prints the results even if the files fail.
func publish(cmd *cobra.Command, folder *outdir.Folder, write func() error, output func(io.Writer) error) (written bool, err error) {
	if folder != nil {
		err = write()
		written = err == nil
		folder.Close()
	}
	err = errors.Join(err, output(cmd.OutOrStdout()))
	if written {
		say(cmd.ErrOrStderr(), "wrote %s", folder.Path(page.Name))
	}
	return written, err
}

// writePage writes a page that is no part of a report.
func writePage(cmd *cobra.Command, file outdir.Single, html []byte) error {
	if err := file.Write(html); err != nil {
		return err
	}
	say(cmd.ErrOrStderr(), "wrote %s", file.Path)
	return nil
}
