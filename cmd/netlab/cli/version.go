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
	built := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		// In a user's own program, netlab is a dependency.
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module {
				built = m.Version
			}
		}
	}
	return cmp.Or(version, built, "(devel)")
}
