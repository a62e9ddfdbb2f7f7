package measure_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
)

func TestLogsOfDifferentRunsAreRefused(t *testing.T) {
	for _, c := range []struct {
		name, later             string
		isFirstRelease, refused bool
	}{
		{"the same run again", "players = 3", false, false},
		{"fewer players", "players = 2", false, true},
		{"another seed", "players = 3\nseed = 2", false, true},
		{"another link", "players = 3\nlink.rtt = '1ms'", false, true},
		{"the same run of release d0e12d6", "players = 3", true, false},
		{"fewer players in release d0e12d6", "players = 2", true, true},
	} {
		// The later run replaces every log but p3's.
		dir := t.TempDir()
		for _, source := range []string{"players = 3", c.later} {
			options := runner.Options{Telemetry: func(_ string, _ uint64, machine string) (io.WriteCloser, error) {
				path := filepath.Join(dir, machine+".log")
				if _, err := os.Stat(path); err == nil && machine == "p3" {
					path += ".unused"
				}
				return os.Create(path)
			}}
			s := must(scenario.Parse("test", []byte("duration = '1s'\nvariant = [{model = 'naive'}]\n"+source)))
			must(runner.Run(t.Context(), s, options))
		}
		for _, path := range must(filepath.Glob(filepath.Join(dir, "*.log"))) {
			if c.isFirstRelease {
				text := regexp.MustCompile(`, match \w+`).ReplaceAll(must(os.ReadFile(path)), nil)
				must(0, os.WriteFile(path, text, 0o666))
			}
		}
		if _, err := judged(t, dir); (err != nil) != c.refused || err != nil && !strings.Contains(err.Error(), "different matches") {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}
