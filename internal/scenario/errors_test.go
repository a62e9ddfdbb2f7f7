package scenario

import (
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
)

// duet is for exactly two players, and scripts cannot play it.
var duet = game.Definition{
	Name: "duet", MinPlayers: 2, MaxPlayers: 2,
	Settings: []game.Setting{{Name: "lives", Default: 3, Min: 1, Max: 9}},
	New: func(s game.Setup) game.Game {
		s.Settings = map[string]any{"speed": 220.0, "collisions": true}
		return struct{ game.Game }{arena.Definition().New(s)} // hides the optional interfaces
	},
}

var mistakes = []struct{ text, flags, place, fix string }{
	{`[link] | jiter = "1ms"`, "", "my.toml:2: link.jiter", `"link.jitter"`},
	{`[link] | loss = 0.02`, "", "my.toml:2: link.loss", `"2%"`},
	{`[link] | rtt = 120ms`, "", "my.toml:2: ", `"120ms"`},
	{`[link] | latency = "1ms"`, "", "my.toml:2: link.latency", "rtt for the round trip, or delay"},
	{`[link] | rtt = "2ms" | delay = "1ms"`, "", "my.toml:3: link.delay", "line 2"},
	{`[link] | duration = "1s"`, "", "my.toml:2: link.duration", "at the top"},
	{`[link] | [game] | [link]`, "", "my.toml:3: ", "not valid TOML"},
	{`link.up.rtt = "1ms"`, "", "my.toml:1: link.up.rtt", "use delay"},
	{`link.preset = "fiber"`, "", "my.toml:1: link.preset", "unity/fiber"},
	{`link.queue = 0`, "", "my.toml:1: link.queue", "1B to 64MB"},
	{`[[player]] | name = "a" | join_at = "30s"`, "", "my.toml:3: player.join_at", "join earlier"},
	{`[[player]] | name = "a" | join_at = "9s" | leave_at = "9s"`, "", "my.toml:4: player.leave_at", "leave later"},
	{`server.host = "p3"`, "", "my.toml:1: server.host", "p1"},
	{`server.host = "eu" | [[player]] | name = "eu" | count = 2`, "", "my.toml:1: server.host", `"eu1"`},
	{`server.host = "p1"`, "player.p1.leave_at=9s", "my.toml:1: server.host", "there throughout"},
	{`[[event]] | for = "1s" | server.host = "p1"`, "", "my.toml:3: event.server.host", "cannot move"},
	{`[[event]] | for = "1s" | player = "server" | hold = true`, "", "my.toml:3: event.player", "no link of its own"},
	{`[[event]] | for = "1s" | player = "p1" | server.tick_time = "1ms"`, "", "my.toml:4: event.server.tick_time", "event of its own"},
	{`[[event]] | for = "1s" | hold = true | random = true`, "", "my.toml:4: event.random", "every"},
	{`[[event]] | rebind = true`, "", "my.toml:2: event.rebind", "playtest or proxy"},
	{`[[event]] | rebind = true | hold = true`, "", "my.toml:1: event", "needs a length"},
	{`[[variant]] | model = "reconciled" | input_delay_ticks = "auto"`, "", "my.toml:3: variant.input_delay_ticks", "a number of ticks"},
	{`tick_rate = 30`, "", "my.toml:1: tick_rate", "netcode.tick_rate"},
	{"seed =\u00a01", "", "my.toml:1: seed", "no-break"},
	{`budgets = ["up_kbps <= 1", "down_kpbs <= 1"]`, "", "my.toml:1: budgets", `"down_kbps"`},
	{`budgets = [{measure = "up_kbps"}]`, "", "my.toml:1: budgets", "only text"},
	{`budgets = ["up_kbps <= 1,000"]`, "", "my.toml:1: budgets", "not a number"},
	{`budgets = ["inputs_late_pct <= 1"]`, "", "my.toml:1: budgets", `server_inputs = "buffered"`},
	{`budgets = ["interp_starved_pct <= 1"]`, "remote=snap", "my.toml:1: budgets", `remote = "interpolate"`},
	{`budgets = ["remote_jump.max <= 1"]`, "players=1", "my.toml:1: budgets", "two players"},
	{`budgets = ["hit_agreement_pct >= 1"]`, "--game duet", "my.toml:1: budgets", "game.Hitter"},
	{`[[variant]] | model = "lockstep" | [[variant]] | model = "naive" | budgets = ["stall_pct <= 1"]`, "", "my.toml:5: variant.budgets", "no variant"},
	{`[[variant]] | model = "naive" | smoothing = "1s"`, "", "my.toml:3: variant.smoothing", "reconciled"},
	{`[[variant]] | model = "program"`, "", "my.toml:2: variant.model", "--netcode"},
	{`[[variant]] | name = "program"`, "", "my.toml:1: variant", "needs a model"},
	{`[[variant]] | command = "node"`, "", "my.toml:2: variant.command", "command"},
	{"", "variant.naive.model=program", "--set variant.naive.model", "--netcode"},
	{`[param] | a = [1]`, "", "my.toml:2: param.a", "text in quotes"},
	{`[param] | a = nan`, "", "my.toml:2: param.a", "finite"},
	{`[param] | a.b = 1`, "", "my.toml:2: param.a.b", "no tables"},
	{`param = 1`, "", "my.toml:1: param", "param.buffer"},
	{`param = {a = "1", b = 2.5}`, "param.c=1e999", "--set param.c", "too large"},
	{`seed = [1]`, "", "my.toml:1: seed", "not a list"},
	{`[[players]]`, "", "my.toml:1: players", `"player"`},
	{`[player]`, "", "my.toml:1: player", "[[player]]"},
	{`[[player]] | name = "server"`, "", "my.toml:2: player.name", "choose another"},
	{`[[player]] | name = "a.b"`, "", "my.toml:2: player.name", "dot"},
	{`[[player]] | name = "a" | count = 2 | [[player]] | name = "a2"`, "", "my.toml:5: player.name", "its own name"},
	{`[[player]] | name = "a" | count = 256 | [[player]] | name = "b"`, "", "my.toml:4: player", "limit of 256"},
	{`[[variant]] | model = "naive" | route = "direct"`, "", "my.toml:3: variant.route", "peer models only"},
	{`[[variant]] | name = "x"`, "", "my.toml:1: variant", "needs a model"},
	{`[[variant]] | model = "lockstep" | input_copies = 2`, "", "my.toml:3: variant.input_copies", "unacked"},
	{`[[event]] | for = "1s" | hitch = true | player = "p3"`, "", "my.toml:4: event.player", `"p1"`},
	{`[[event]] | hitch = true | for = "2s" | every = "1s"`, "", "my.toml:4: event.every", "before it ends"},
	{`[[event]] | hitch = true | for = "1s" | every = "0s"`, "", "my.toml:4: event.every", "1ms"},
	{`duration = "1h" | [[event]] | hitch = true | for = "1ms" | every = "2ms"`, "", "my.toml:5: event.every", "limit of 250000"},
	{`[[event]] | hitch = true`, "", "my.toml:1: event", "needs a length"},
	{`script = """ | wait 1s | """ | game.sped = 1`, "", "my.toml:4: game.sped", "game.speed"},
	{`game.speed = nan`, "", "my.toml:1: game.speed", "not a number"},
	{`game.path = "x"`, "", "my.toml:1: game.path", "reserved"},
	{`game.speed = 100`, "--game duet", "my.toml:1: game.speed", "game.lives"},
	{`players = 3`, "--game duet", "my.toml:1: players", "at most 2"},
	{`script = "wait 1s"`, "--game duet", "my.toml:1: script", "Scriptable"},
	{`netcode.snapshot_rate = 30`, "--tick-rate 20", "--tick-rate 20", "snapshot_rate of 30"},
	{strings.Repeat("[[event]]\n", 1001), "", "my.toml:1001: event", "limit of 1000"},
	{strings.Repeat("#", 1<<20+1), "", "my.toml", "1 MiB"},
	{"", "--duration 25h", "--duration 25h", "24h"},
	{"", "--latency 1ms", "--latency 1ms", "rtt"},
	{"", "--rtt 2ms; --delay 1ms", "--rtt 2ms", "no effect"},
	{"", "--variants lockstop", "--variants lockstop", `"lockstep"`},
	{"", "--players 33; --variants lockstep", "--", "2 to 32"},
	{"", "--variants lockstep; input_copies=2", "--set input_copies=2", "unacked"},
	{"", "--variants naive; route=direct", "--set route=direct", "no effect"},
	{"", "tickrate=3", "--set tickrate=3", `"tick_rate"`},
	{"", "player.p3.frame_rate=30", "--set player.p3", "unknown player"},
	{"", "players=40; variant.lockstep.time_sync=false", "--set variant.lockstep", "left out"},
	{`link = {up.loss = "1%", down.loss = "2%"}`, "link.loss=5%", "--set link.loss=5%", "no effect"},
	{`link = {rtt = "9ms", jitter = 0, loss = 0}`, "link.preset=unity/4g", "--set link.preset", "--link"},
	{`[[player]] | name = "a" | frame_rate = 30`, "frame_rate=60", "--set frame_rate=60", "player.NAME.frame_rate"},
	{layered, "--players 3", "--players 3", "[[player]]"},
	{layered, "route=direct", "--set route=direct", `between = ["a1", "a2"]`},
}

func TestMistakeNamesItsPlaceAndTheFix(t *testing.T) {
	for _, m := range mistakes {
		var flags []string
		if m.flags != "" {
			flags = strings.Split(m.flags, "; ")
		}
		s, err := build(m.text, flags...)
		if err == nil {
			_, err = s.Plan()
		}
		t.Log(err)
		if err == nil || !strings.HasPrefix(err.Error(), m.place) || !strings.Contains(err.Error(), m.fix) {
			t.Errorf("%.80s %s: got %v; want %q and %q", m.text, m.flags, err, m.place, m.fix)
		}
	}
}

func TestBadGameIsRefusedWhenAdded(t *testing.T) {
	for want, spoil := range map[string]func(*game.Definition){
		"another game": func(d *game.Definition) { d.Name = "arena" },
		"New is nil":   func(d *game.Definition) { d.New = nil },
		"reserved":     func(d *game.Definition) { d.Settings = []game.Setting{{Name: "version", Default: 1}} },
		"is a string":  func(d *game.Definition) { d.Settings = []game.Setting{{Name: "map", Default: "x"}} },
		"1 to 5":       func(d *game.Definition) { d.Settings = []game.Setting{{Name: "n", Default: 0, Min: 1, Max: 5}} },
	} {
		def := duet
		spoil(&def)
		if _, err := Parse("empty", nil, def); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, m := range mistakes {
		f.Add(m.text[:min(len(m.text), 500)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := build(text); err == nil {
			if p, err := s.Plan(); err == nil {
				showsTheSame(t, s, p)
			}
		}
	})
}

func FuzzSet(f *testing.F) {
	for _, m := range mistakes {
		f.Add(m.text[:min(len(m.text), 500)], m.flags)
	}
	f.Fuzz(func(t *testing.T, text, flags string) {
		if s, err := build(text, strings.Split(flags, "; ")...); err == nil {
			if p, err := s.Plan(); err == nil {
				showsTheSame(t, s, p)
			}
		}
	})
}
