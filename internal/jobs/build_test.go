package jobs

import (
	"runtime/debug"
	"testing"
)

func TestOnlyKnownSourceIsOneBuildOnEverySystem(t *testing.T) {
	source := func(system, revision, modified string, deps ...*debug.Module) (string, bool) {
		return sourceOf(&debug.BuildInfo{Deps: deps, Settings: []debug.BuildSetting{
			{Key: "GOOS", Value: system}, {Key: "vcs.revision", Value: revision}, {Key: "vcs.modified", Value: modified},
		}})
	}
	linux, known := source("linux", "a", "false")
	windows, _ := source("windows", "a", "false", &debug.Module{Sum: "h1:"})
	later, _ := source("linux", "b", "false")
	_, edited := source("linux", "a", "true")
	_, replaced := source("linux", "a", "false", &debug.Module{Replace: &debug.Module{Path: "../game"}})
	if !known || linux != windows || linux == later || edited || replaced {
		t.Error(known, linux, windows, later, edited, replaced)
	}
}
