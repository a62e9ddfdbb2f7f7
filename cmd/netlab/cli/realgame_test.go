package cli

import (
	"io"
	"strings"
	"testing"
)

func TestCommandsThatMakeNoGameAreRefused(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"":                               "needs your game's commands",
		"--virtual":                      "--server and --client",
		"--server s":                     "the players need --client",
		"--host h":                       "the players need --client",
		"--client c":                     "--client needs --server",
		"--server s --host h --client c": "both start the server",
		"--peer p --client c":            "--peer starts every player",
		"--peer p --server s":            "--peer starts every player",
		"--peer 'p":                      "--peer: ",
		"--peer p --wait soon":           `--wait is "soon"`,
		"--peer p --game duel":           "--game has no effect",
	} {
		status, stderr := netlab(t.Context(), io.Discard, append([]string{"playtest", "--no-report"}, strings.Fields(flags)...)...)
		if status != exitBadInput || !strings.Contains(stderr, want) {
			t.Errorf("%q exited with %d and said %q; want %q", flags, status, stderr, want)
		}
	}
}
