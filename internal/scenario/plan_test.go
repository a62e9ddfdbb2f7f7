package scenario

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

const ms = time.Millisecond

// build reads a file whose lines may be separated by " | ", and applies flags
// written as "--rtt 10ms" or, for --set, "key=value".
func build(text string, flags ...string) (*Scenario, error) {
	s, err := Parse("my.toml", []byte(strings.ReplaceAll(text, " | ", "\n")), duet)
	for _, flag := range flags {
		if err != nil {
			break
		}
		if shorthand, ok := strings.CutPrefix(flag, "--"); ok {
			name, value, _ := strings.Cut(shorthand, " ")
			err = s.Override(name, value)
		} else {
			key, value, _ := strings.Cut(flag, "=")
			err = s.Set(key, value)
		}
	}
	return s, err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// planOf also holds every scenario under test to the promise that show makes.
func planOf(t *testing.T, text string, flags ...string) *plan.Plan {
	t.Helper()
	s := must(build(text, flags...))
	p := must(s.Plan())
	equal(t, "warnings of what show prints", showsTheSame(t, s, p).Warnings, p.Warnings)
	return p
}

func showsTheSame(t *testing.T, s *Scenario, p *plan.Plan) *plan.Plan {
	t.Helper()
	again := must(must(Parse(p.Name+".toml", []byte(must(s.TOML())), duet)).Plan())
	if !json.Valid(p.Resolved.JSON()) {
		t.Errorf("not JSON: %s", p.Resolved.JSON())
	}
	equal(t, "resolved", string(again.Resolved.JSON()), string(p.Resolved.JSON()))
	a, b := *again, *p
	a.Game.New, b.Game.New, a.Warnings, b.Warnings = nil, nil, nil, nil
	a.Redraw, b.Redraw = nil, nil
	equal(t, "plan of what show prints", a, b)
	return again
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func filled(c link.Config) link.Config {
	c.JitterShape, c.Queue = link.Uniform, 64000
	return c
}

func TestEmptyScenarioHasTheDefaults(t *testing.T) {
	p := planOf(t, "")
	perfect := plan.Schedule{Base: filled(link.Config{})}
	equal(t, "player", p.Players[1:], []plan.Player{{Name: "p2", FrameRate: 60, Link: plan.Link{Up: perfect, Down: perfect}}})
	equal(t, "times", []any{p.Name, p.Duration, p.Warmup, p.Seed, p.Seeds}, []any{"my", 30 * time.Second, 2 * time.Second, uint64(1), 1})
	equal(t, "variants", len(p.Variants), len(plan.Models))
	equal(t, "naive", p.Variants[0], plan.Variant{Name: "naive", Bug: plan.NoBug, Transport: plan.UDP, Model: plan.Naive, TickRate: 60, SnapshotRate: 20, Delta: true,
		Remote: plan.Interpolate, InterpDelay: 100 * ms, InputBufferTicks: plan.Auto, ValidateInputs: true, MaxRewind: time.Second})
	equal(t, "lockstep", p.Variants[3], plan.Variant{Name: "lockstep", Bug: plan.NoBug, Transport: plan.UDP, Model: plan.Lockstep, TickRate: 60, InputDelayTicks: plan.Auto, TimeSync: true})
	equal(t, "rollback", p.Variants[4], plan.Variant{Name: "rollback", Bug: plan.NoBug, Transport: plan.UDP, Model: plan.Rollback, TickRate: 60, InputDelayTicks: 2, TimeSync: true, MaxPrediction: 7})
}

func TestNetcodeKeysReachOnlyTheirModels(t *testing.T) {
	p := planOf(t, `[netcode] | interp_delay = "auto" | server_inputs = "buffered" | input_buffer_ticks = 3 | delta = false | max_rewind = 0
smoothing = "80ms" | max_prediction = 4 | input_delay_ticks = "auto"`, "variant.naive.remote=snap")
	naive, reconciled, lockstep, rollback := p.Variants[0], p.Variants[2], p.Variants[3], p.Variants[4]
	equal(t, "reconciled", reconciled, plan.Variant{Name: "reconciled", Bug: plan.NoBug, Transport: plan.UDP, Model: plan.Reconciled, TickRate: 60, SnapshotRate: 20,
		Remote: plan.Interpolate, InterpDelay: plan.Auto, Buffered: true, InputBufferTicks: 3, ValidateInputs: true, Smoothing: 80 * ms})
	equal(t, "naive", []any{naive.Remote, naive.Smoothing}, []any{plan.Snap, 0 * ms})
	equal(t, "peers", []int{lockstep.MaxPrediction, rollback.MaxPrediction, rollback.InputDelayTicks}, []int{0, 4, plan.Auto})
}

func TestBuiltInsRunWithoutWarnings(t *testing.T) {
	for _, entry := range builtIns() {
		s := must(readBuiltIn(entry.Name))
		p := must(s.Plan())
		showsTheSame(t, s, p)
		equal(t, entry.Name, p.Warnings, nil)
	}
}

const layered = `link = {rtt = "100ms", loss = "2%", up.loss = "5%"}
[[player]] | name = "a" | count = 2
[[player]] | name = "b" | link.delay = "10ms" | link.loss = "1%" | frame_rate = 144 | clock = {phase = "3ms", drift_ppm = -50}
[[player]] | name = "c" | link.preset = "chrome/slow-4g" | link.down.rate = "2 Mbit/s"`

func TestLaterLayersReplaceEarlierOnes(t *testing.T) {
	p := planOf(t, layered)
	equal(t, "a2 up", p.Players[1].Link.Up.Base, filled(link.Config{Delay: 50 * ms, Loss: 0.05}))
	equal(t, "a2 down", p.Players[1].Link.Down.Base, filled(link.Config{Delay: 50 * ms, Loss: 0.02}))
	equal(t, "b up", p.Players[2].Link.Up.Base, filled(link.Config{Delay: 10 * ms, Loss: 0.01}))
	equal(t, "c up", p.Players[3].Link.Up.Base, filled(link.Config{Delay: 75 * ms, Rate: 750e3}))
	equal(t, "c down", p.Players[3].Link.Down.Base, filled(link.Config{Delay: 75 * ms, Rate: 2e6}))
	b := p.Players[2]
	equal(t, "machines", []any{p.Players[1].Name, p.Players[1].Group, b.FrameRate, *b.Phase, b.DriftPPM}, []any{"a2", "a", 144, 3 * ms, -50})
}

func TestShorthandReplacesItsKeyEverywhereButInEvents(t *testing.T) {
	p := planOf(t, layered+` | [[event]] | for = "1s" | link.loss = "100%" | [[variant]] | model = "naive" | tick_rate = 128`,
		"--rtt 40ms", "--loss 3%", "--tick-rate 10")
	for _, player := range p.Players {
		up := player.Link.Up
		equal(t, player.Name, []any{up.Base.Delay, up.Base.Loss, up.Changes[0].Config.Loss}, []any{20 * ms, 0.03, 1.0})
	}
	equal(t, "rates", []int{p.Variants[0].TickRate, p.Variants[0].SnapshotRate}, []int{10, 10})
	for _, player := range planOf(t, layered, "--link unity/4g", "--jitter 0").Players {
		equal(t, player.Name, player.Link.Up.Base, filled(link.Config{Delay: 100 * ms, Loss: 0.04}))
	}
}

func TestSetReachesImpliedPlayersAndVariants(t *testing.T) {
	p := planOf(t, "", "player.p3.script=wait 1s\nstop", "players=3", "variant.lockstep.input_delay_ticks=0", "game.speed=100")
	equal(t, "steps", []int{len(p.Players[0].Script), len(p.Players[2].Script)}, []int{0, 2})
	equal(t, "delay", p.Variants[3].InputDelayTicks, 0)
	equal(t, "game", p.GameSettings, map[string]any{"speed": 100.0, "size": 0, "collisions": true})
}

func TestVariantsFlagTakesOwnNamesThenModels(t *testing.T) {
	p := planOf(t, `variant = [{name = "fast", model = "naive", tick_rate = 1_000}, {name = "predicted"}]`, "--variants lockstep,fast")
	equal(t, "chosen", []any{len(p.Variants), p.Variants[0].Model, p.Variants[1].TickRate}, []any{2, plan.Lockstep, 1000})
}

func TestChangingACloneLeavesTheOriginal(t *testing.T) {
	s := must(build(layered))
	before, clone := must(s.TOML()), s.Clone()
	equal(t, "errors", []error{clone.Set("player.b.link.rtt", "1ms"), clone.Override("loss", "9%"), clone.Set("seed", "5")}, make([]error, 3))
	equal(t, "original", must(s.TOML()), before)
}

func TestOverlappingEventsStackInFileOrder(t *testing.T) {
	p := planOf(t, `[[event]] | at = "2s" | for = "2s" | link.loss = "10%" | link.delay = "5ms" | hitch = true
[[event]] | at = "1s" | for = "2s" | link.up.loss = "50%" | hitch = true | player = "p1"`)
	equal(t, "p1 up", p.Players[0].Link.Up.Changes, []link.Change{
		{At: 3e9, Config: filled(link.Config{Loss: 0.5})},
		{At: 4e9, Config: filled(link.Config{Loss: 0.5, Delay: 5 * ms})},
		{At: 5e9, Config: filled(link.Config{Loss: 0.1, Delay: 5 * ms})},
		{At: 6e9, Config: filled(link.Config{})},
	})
	equal(t, "p1 down", p.Players[0].Link.Down, p.Players[1].Link.Up)
	equal(t, "p1 hitches", p.Players[0].Hitches, []plan.Period{{From: 3e9, To: 6e9}})
	equal(t, "p2 hitches", p.Players[1].Hitches, []plan.Period{{From: 4e9, To: 6e9}})
}

func TestDirectRouteGivesEachPairALink(t *testing.T) {
	p := planOf(t, `players = 3 | link.rtt = "80ms" | netcode.route = "direct"
[[path]] | between = ["p3", "p1"] | link.up.delay = "7ms"
[[event]] | for = "1s" | player = "p2" | link.up.loss = "100%"`)
	var got []any
	for _, pair := range [][2]int{{0, 1}, {0, 2}, {1, 2}} {
		l := p.Paths[pair]
		got = append(got, l.Up.Base.Delay, l.Down.Base.Delay, len(l.Up.Changes), len(l.Down.Changes))
	}
	equal(t, "paths", got, []any{40 * ms, 40 * ms, 0, 2, 7 * ms, 40 * ms, 0, 0, 40 * ms, 40 * ms, 2, 0})
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		// Uniform on -40 to 60, cut at zero: 60² / 2 / 100.
		`link = {delay = "10ms", jitter = "50ms"}`: "mean 18ms",
		// Half a normal: 10 / sqrt(2π) = 3.989.
		`link = {jitter = "10ms", jitter_shape = "normal"}`:                                                   "mean 3.9",
		`link = {delay = "18ms", jitter = "10ms", jitter_shape = "normal"}`:                                   "", // moved by 0.8%
		`link = {delay = "16ms", jitter = "10ms", jitter_shape = "normal"}`:                                   "mean 16.2ms",
		`link.preset = "unity/congested"`:                                                                     "",
		`link.burst = "80ms"`:                                                                                 "burst has no effect",
		`link = {burst = "80ms", up.loss = "1%"}`:                                                             "",
		`netcode = {remote = "snap", interp_delay = "50ms"}`:                                                  `interp_delay has no effect on naive without remote = "interpolate"`,
		`variant = [{name = "reconciled", predict = "all", remote = "snap"}]`:                                 `remote has no effect on reconciled without predict = "own"`,
		`variant = [{name = "reconciled", predict = "all", interp_delay = "50ms"}]`:                           `interp_delay has no effect on reconciled without predict = "own"`,
		`netcode = {predict = "all", interp_delay = "50ms"}`:                                                  "", // naive still interpolates
		`netcode.input_buffer_ticks = 2`:                                                                      `without server_inputs = "buffered"`,
		`netcode.interp_delay = "50ms" | variant = [{name = "naive", remote = "snap"}, {name = "predicted"}]`: "",
		`players = 33`:             "lockstep is left out",
		`players = 1`:              "lockstep is left out",
		`netcode.input_copies = 2`: "server models only",
		`[[event]] | name = "late" | at = "30s" | for = "1s" | hitch = true`: `"late" starts at 30s`,
	} {
		if got := strings.Join(planOf(t, text).Warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const text = "title = \"Zürich\"\r\n[link]\r\nrtt = \"120 ms\"\r\n"
	for _, saved := range []string{"\ufeff" + text, must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))} {
		p := planOf(t, saved)
		equal(t, "read", []any{p.Title, p.Players[0].Link.Up.Base.Delay}, []any{"Zürich", 60 * ms})
	}
}

func BenchmarkSweepPoint(b *testing.B) {
	s := must(readBuiltIn("compare"))
	b.ReportAllocs()
	for b.Loop() {
		point := s.Clone()
		if err := point.Set("link.rtt", "80ms"); err != nil {
			b.Fatal(err)
		}
		must(point.Plan())
	}
}
