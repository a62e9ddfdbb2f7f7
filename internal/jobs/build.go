package jobs

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
)

// Build names the code of the running program, games included. That is its
// source where Go recorded which that was, so that builds for other systems
// agree, and otherwise the executable itself.
func Build() (string, error) {
	if info, ok := debug.ReadBuildInfo(); ok {
		if source, known := sourceOf(info); known {
			return source, nil
		}
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer program.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, program)
	return fmt.Sprintf("executable %x", sum.Sum(nil)[:8]), err
}

// sourceOf hashes a build's source, if all of it is committed or from a published module.
func sourceOf(info *debug.BuildInfo) (source string, known bool) {
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	known = info.Main.Sum != "" || settings["vcs.modified"] == "false"
	sum := sha256.New()
	fmt.Fprintln(sum, info.GoVersion, info.Path, info.Main.Sum, settings["vcs.revision"], settings["-tags"], settings["-ldflags"])
	// The main module's go.mod pins the others. Their list is left out, as it differs between systems.
	for _, m := range info.Deps {
		if m.Replace != nil {
			m = m.Replace
		}
		known = known && m.Sum != ""
	}
	return fmt.Sprintf("source %x", sum.Sum(nil)[:8]), known
}
