package cli

import (
	"cmp"
	"runtime/debug"
)

const module = "github.com/netlab/netlab"

// version replaces the module's version in a build with
// -ldflags "-X github.com/netlab/netlab/cmd/netlab/cli.version=v1.2.3".
var version string

func buildVersion() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(version, versionIn(info), "(devel)")
}

// versionIn returns the version of netlab's code in a build, or "" if Go recorded none.
func versionIn(info *debug.BuildInfo) string {
	if info == nil {
		return ""
	}
	// In a user's own program, netlab is a dependency.
	for _, m := range append(info.Deps, &info.Main) {
		if m.Path == module {
			return cmp.Or(m.Replace, m).Version
		}
	}
	return ""
}
