package cli

import (
	"os"
	"strings"
	"testing"
)

func TestAShellIsOfferedWhatMayComeNext(t *testing.T) {
	t.Chdir(t.TempDir())
	const own = "param.buffer = 1\n[[player]]\nname = 'eu'\ncount = 2\n[[variant]]\nname = 'rapid'\nmodel = 'reconciled'\n"
	for name, text := range map[string]string{"mine.toml": own, "mine.txt": "", "m\n.toml": "", "broken.toml": "["} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Log(err) // some systems allow no line end in a name
		}
	}
	// The number is cobra's directive: 2 no space after, 4 no files, 8 these extensions, 16 folders.
	for line, want := range map[string]string{
		"run m":                                    "mobile mine.toml :4",
		"show ../":                                 "toml :8",
		"run mobile ":                              ":4",
		"run --rtt ":                               ":4",
		"run --rtt 10ms --game ":                   "arena duel rts soccer :4",
		"serve --link unity/4":                     "unity/4g :4",
		"run mine.toml --variants r":               "rapid reconciled rollback :4",
		"run broken.toml --variants r":             "reconciled rollback :4",
		"run --variants rollback,r":                "rollback,reconciled :4",
		"run --set link.up.lo":                     "link.up.loss= :6",
		"run --netcode mine=x --variants m":        "mine :4",
		"sweep mine.toml --vary par":               "param.buffer= :6",
		"run --set tick":                           "tick_rate= :6",
		"run --set netcode.tick":                   "netcode.tick_rate= :6",
		"run --set game.name=d":                    "game.name=duel :4",
		"run --set bug=no-":                        "bug=no-replay bug=no-trim :4",
		"run --set interp_delay=":                  "interp_delay=auto :4",
		"run --set link.rtt=":                      ":4",
		"run mine.toml --set var":                  "variant.rapid. :6",
		"run mine.toml --set variant.rapid.delta=": "variant.rapid.delta=true variant.rapid.delta=false :4",
		"run mine.toml --set player.eu.link.rt":    "player.eu.link.rtt= :6",
		"run --set player.p2.link.rt":              "player.p2.link.rtt= :6",
		"sweep --vary remote=snap,":                "remote=snap,interpolate remote=snap,extrapolate :4",
		"tune --for-each link.rt":                  "link.rtt= :6",
		"run --budget own_error.p":                 "own_error.p50 own_error.p95 own_error.p99 :4",
		"tune --minimize stall":                    "stall_pct :4",
		"tune --maximize game":                     "game_speed :4",
		"export --to ":                             "netem unity unreal clumsy :4",
		"export mine.toml --player ":               "eu eu1 eu2 :4",
		"proxy --to ":                              ":4",
		"import ":                                  ":0",
		"import x --format ":                       "ping irtt csv mahimahi mtr winmtr pingplotter :4",
		"merge ":                                   ":16",
		"replay diff a.netlog ":                    "netlog :8",
		"replay verify --bug ":                     "variable-dt unseeded-random :4",
	} {
		got := stdoutOf(t, strings.Split("__completeNoDesc "+line, " ")...)
		got = strings.Join(strings.Fields(got), " ")
		if got != want {
			t.Errorf("netlab %s<Tab> offers %q, want %q", line, got, want)
		}
	}
	if got := stdoutOf(t, "__complete", "run", "--set", "tick"); !strings.HasPrefix(got, "tick_rate=\tSimulation ticks") {
		t.Errorf("a key comes without its meaning: %q", got)
	}
}
