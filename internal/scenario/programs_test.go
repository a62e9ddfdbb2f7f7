package scenario

import (
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/scenario/plan"
)

var mine = []string{"node", "secret.js", "{player}"}

func withProgram(t *testing.T, text string, command []string) *Scenario {
	s := must(build(text))
	equal(t, "adding", s.AddProgram("mine", command), nil)
	return s
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestParamsKeepTheirTypes(t *testing.T) {
	p := planOf(t, `[param] | a = 0.05 | b = "5" | c = true | d = 0x10 | e = 1e-7 | f = 'say "true"' | g = 9007199254740993`,
		"param.h=2.0", "param.i=50ms", `param.j="false"`, "param.c=false")
	equal(t, "params", p.Params, map[string]any{
		"a": 0.05, "b": "5", "c": false, "d": int64(16), "e": 1e-7, "f": `say "true"`, "g": int64(9007199254740993), "h": int64(2), "i": "50ms", "j": "false",
	})
	equal(t, "as a word", p.Placeholders("p1")["param.e"], "0.0000001")
	equal(t, "warned", len(p.Warnings) == 1 && strings.Contains(p.Warnings[0], "--netcode"), true)
	equal(t, "warnings with a program", must(withProgram(t, "param.a = 1", mine).Plan()).Warnings, nil)
	equal(t, "an empty table is shown", strings.Contains(string(planOf(t, "[param]").Resolved.JSON()), "param"), false)
}

func TestAProgramJoinsTheDefaultsAndTakesOnlyTheTickRate(t *testing.T) {
	s := withProgram(t, `[netcode] | tick_rate = 30 | snapshot_rate = 10 | transport = "quic-stream"`, mine)
	p := must(s.Plan())
	equal(t, "after the five", p.Variants[5:], []plan.Variant{{Name: "mine", Model: plan.Program, TickRate: 30, KnownTickRate: 30, Transport: plan.UDP, Command: mine}})
	equal(t, "warnings", p.Warnings, []string{"transport does not apply to mine: a program's messages go over plain UDP."})
	equal(t, "choosing", s.Override("variants", "naive"), nil)
	equal(t, "warnings", must(s.Plan()).Warnings, []string{"mine does not play, because --variants does not name it."})
}

func TestMistakesWithAProgram(t *testing.T) {
	equal(t, "the limit", maxProgramPlayers, align.MaxPlayers)
	for set, want := range map[string]string{
		"players=65": "limit of 64", "variant.mine.delta=false": "param.delta", "variant.mine.model=naive": "no other model",
	} {
		s := withProgram(t, "", mine)
		key, value, _ := strings.Cut(set, "=")
		equal(t, set, s.Set(key, value), nil)
		_, err := s.Plan()
		wantError(t, err, want)
	}
	_, err := withProgram(t, "", []string{"node", "{param.a}"}).Plan()
	wantError(t, err, `--netcode mine: the placeholder "{param.a}"`)
	for name, want := range map[string]string{"mine": "already", "naive": "already", "a,b": "commas", "a.b": "dot", "": "empty"} {
		wantError(t, withProgram(t, "", mine).AddProgram(name, mine), want)
	}
}

func TestARealGameDropsTheVariantsWithTheirKeysAndBudgets(t *testing.T) {
	s := must(build(`[netcode] | bug = "no-replay" | interp_delay = "1s" | [[variant]] | model = "lockstep" | route = "direct" | budgets = ["stall_pct <= 1"]`))
	equal(t, "replacing", s.onlyRealGame("game"), nil)
	p := must(s.Plan())
	equal(t, "variants", p.Variants, []plan.Variant{{Name: "game", Model: plan.Program, TickRate: 60, Transport: plan.UDP}})
	equal(t, "budgets and warnings", len(p.Budgets)+len(p.Warnings), 0)
}

func TestStoredTextKeepsAProgramsPlaceAndNeverItsCommand(t *testing.T) {
	s := withProgram(t, `budgets = ["missing_pct <= 1"]`, mine)
	equal(t, "choosing", s.Override("variants", "mine,naive"), nil)
	p, stored := must(s.Plan()), must(s.Stored())
	equal(t, "holds the command", strings.Contains(stored+string(p.Resolved.JSON()), "secret"), false)
	again := must(must(ParseStored("my", []byte(stored))).Plan())
	equal(t, "resolved", string(again.Resolved.JSON()), string(p.Resolved.JSON()))
	equal(t, "command", again.Variants[0].Command, nil)
	_, err := Parse("my", []byte(stored))
	wantError(t, err, "--netcode")
	_, err = ParseStored("my", []byte(stored+"command = 'node'\n"))
	wantError(t, err, "command")
}

func TestTOMLSaysWhichFlagsBringAProgramBack(t *testing.T) {
	s := withProgram(t, "", []string{"node", "mine.js"})
	equal(t, "choosing", s.Override("variants", "mine"), nil)
	equal(t, "setting", s.Set("variant.mine.tick_rate", "30"), nil)
	_, flags, _ := strings.Cut(must(s.BareTOML()), "netlab run FILE ")
	equal(t, "flags", flags, "--netcode 'mine=node mine.js' --set variant.mine.tick_rate=30 --variants mine\n")
}

func withPeerProgram(t *testing.T, text string) *Scenario {
	s := must(build(text))
	equal(t, "adding", s.AddPeerProgram("mine", []string{"node", "mine.js"}), nil)
	equal(t, "choosing", s.Override("variants", "mine"), nil)
	return s
}

func TestAPeerProgramTakesTheRouteAndRollbacksSettings(t *testing.T) {
	s := withPeerProgram(t, `link.rtt = "80ms" | netcode.route = "direct" | [[path]] | between = ["p1", "p2"] | link.rtt = "30ms"`)
	equal(t, "setting", s.Set("variant.mine.max_prediction", "3"), nil)
	p := must(s.Plan())
	v := p.Variants[0]
	equal(t, "settings", []any{v.Direct, v.InputDelayTicks, v.MaxPrediction, v.TimeSync}, []any{true, 2, 3, true})
	equal(t, "the pair's link", p.Direction(v, 0, 1).Base.Delay.Milliseconds(), 15)
	again := must(must(ParseStored("my", []byte(must(s.Stored())))).Plan())
	equal(t, "stored", string(again.Resolved.JSON()), string(p.Resolved.JSON()))
	_, flags, _ := strings.Cut(must(s.BareTOML()), "netlab run FILE ")
	flags, _, _ = strings.Cut(flags, "\n")
	equal(t, "flags", flags, "--peer-netcode 'mine=node mine.js' --set variant.mine.max_prediction=3 --variants mine")
}

func TestMistakesWithAPeerProgram(t *testing.T) {
	for text, want := range map[string]string{`netcode.route = "merged"`: "cannot merge", "players = 1": "2 to 32 players"} {
		_, err := withPeerProgram(t, text).Plan()
		wantError(t, err, want)
	}
	_, err := build(`[[variant]] | model = "peer-program"`)
	wantError(t, err, "--peer-netcode")
}
