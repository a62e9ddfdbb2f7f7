package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/view/junit"
)

// junitFlag is --junit.
type junitFlag struct{ once }

// addJUnitFlag takes what a test case is for, such as "budget".
func addJUnitFlag(cmd *cobra.Command, what string) *junitFlag {
	f := new(junitFlag)
	cmd.Flags().Var(&f.once, "junit", "also write a JUnit XML `FILE`, with a test case for each "+what+" and variant")
	return f
}

func (f *junitFlag) file() outdir.Single { return outdir.Single{Path: f.text, Mark: junit.Mark} }

// check refuses a path that cannot be taken, before any work.
func (f *junitFlag) check() error {
	switch {
	case !f.given:
		return nil
	case f.text == "":
		return badInput{errors.New("--junit is empty; name a file")}
	}
	if err := f.file().Check(); err != nil {
		return badInput{fmt.Errorf("--junit %s: %w", f.text, err)}
	}
	return nil
}

// write does nothing unless the flag was given.
func (f *junitFlag) write(suite string, cases []junit.Case) error {
	if !f.given {
		return nil
	}
	text, err := junit.Marshal(suite, cases)
	if err != nil {
		return err
	}
	return f.file().Write(text)
}
