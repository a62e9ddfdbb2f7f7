package scenario

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestARealGameKeepsTheLinksAndIsWarnedOfTheRest(t *testing.T) {
	s := must(build(`seeds = 3 | frame_rate = 30 | [netcode] | tick_rate = 20 | [[variant]] | model = "naive" | ` +
		`[[event]] | at = "1s" | for = "1s" | hitch = true | [[event]] | at = "3s" | for = "1s" | link.loss = "100%"`))
	warnings := must(s.ForRealGame("game", served))
	for _, key := range []string{"seeds", "frame_rate", "netcode.tick_rate", "[[variant]]", "hitch"} {
		equal(t, "a warning of "+key, strings.Contains(strings.Join(warnings, " "), key), true)
	}
	p := must(s.Plan())
	equal(t, "seeds, hitches and events", []int{p.Seeds, len(p.Players[0].Hitches), len(p.Events)}, []int{1, 0, 1})
	equal(t, "the event that stays", p.Events[0].Name, "event2")
	equal(t, "shows a frame rate", strings.Contains(string(p.Resolved.JSON()), "frame_rate"), false)
	equal(t, "shows the links", strings.Contains(string(p.Resolved.JSON()), `"jitter"`), true)
}

func TestARealGamesTickRateIsKnownOnlyFromAFlag(t *testing.T) {
	playtest := func(flag string) *Scenario {
		s := must(build(`[netcode] | tick_rate = 20 | [[variant]] | model = "naive" | tick_rate = 40`))
		if flag != "" {
			equal(t, "the flag's error", s.Override("tick-rate", flag), nil)
		}
		must(s.ForRealGame("game", served))
		return s
	}
	logs := func(flag string) *Scenario {
		s := must(OfLogs("game", []string{"p1", "p2"}, time.Second, time.Second))
		if flag != "" {
			equal(t, "the flag's error", s.Override("tick-rate", flag), nil)
		}
		return s
	}
	for flag, want := range map[string]int{"": 0, "1": 1, "60": 60, "1000": 1000} {
		for _, s := range []*Scenario{playtest(flag), logs(flag)} {
			p := must(s.Plan())
			equal(t, "the known rate with the flag "+flag, p.Variants[0].KnownTickRate, want)
			equal(t, "shows a tick rate", strings.Contains(string(p.Resolved.JSON()), "tick_rate"), want > 0)
		}
	}
}

func TestAProgramInVirtualTimeHasTheScenariosTickRate(t *testing.T) {
	for text, want := range map[string]int{`players = 2`: 60, `[netcode] | tick_rate = 20`: 20} {
		s := must(build(text))
		equal(t, "the program's error", s.AddProgram("mine", []string{"mine"}), nil)
		variants := must(s.Plan()).Variants
		equal(t, "the known rate", variants[len(variants)-1].KnownTickRate, want)
	}
}

var served = plan.RealGame{Server: []string{"serve"}, Client: []string{"join"}}

func TestRealPeersKeepTheirRouteAndPaths(t *testing.T) {
	const text = `link.rtt = "80ms" | netcode.route = "direct" | [[path]] | between = ["p1", "p2"] | link.rtt = "30ms"`
	s := must(build(text))
	equal(t, "warnings", len(must(s.ForRealGame("game", plan.RealGame{Peer: []string{"peer"}}))), 0)
	p := must(s.Plan())
	v := p.Variants[0]
	equal(t, "the peers", []any{v.Model, v.Direct, v.Real.Peer}, []any{plan.PeerProgram, true, []string{"peer"}})
	equal(t, "the pair's link", p.Direction(v, 0, 1).Base.Delay, 15*time.Millisecond)
	for key, want := range map[string]bool{`"route"`: true, `"paths"`: true, "input_delay_ticks": false} {
		equal(t, "shows "+key, strings.Contains(string(p.Resolved.JSON()), key), want)
	}
	equal(t, "another route", s.Vary("route", "merged"), nil)
	_, err := s.Plan()
	wantError(t, err, "--set route=relay")

	s = must(build(text))
	equal(t, "a server's warning", strings.Contains(must(s.ForRealGame("game", served))[0], "netcode.route, [[path]]"), true)
}

func TestAFilesSeedsCountForARealGameOnlyInVirtualTime(t *testing.T) {
	for _, c := range []struct {
		virtual bool
		flag    string
		want    int
	}{{false, "", 1}, {true, "", 9}, {false, "4", 4}} {
		s, game := must(build("seeds = 9")), served
		if c.flag != "" {
			equal(t, "the flag's error", s.Override("seeds", c.flag), nil)
		}
		game.Virtual = c.virtual
		warnings := must(s.ForRealGame("game", game))
		equal(t, "seeds, and whether it warns", []any{must(s.Plan()).Seeds, warnings != nil}, []any{c.want, c.want == 1})
	}
}

func TestARealGamesTOMLHasItsCommandAndWhatIsStoredHasNone(t *testing.T) {
	s := must(build("players = 2"))
	equal(t, "the flags' errors", errors.Join(s.Override("seeds", "3"), s.Override("tick-rate", "30")), nil)
	must(s.ForRealGame("mine", plan.RealGame{Host: []string{"serve", "a b"}, Client: []string{"./client", "{port}"}, TCP: true, Wait: time.Minute}))
	command := strings.Split(must(s.BareTOML()), "\n")[1]
	equal(t, "the command", command, `# netlab playtest FILE --host 'serve '\''a b'\' --client './client {port}' --tcp --wait 60s --name mine --tick-rate 30 --seeds 3`)
	stored := must(s.Stored())
	equal(t, "a stored command", strings.Contains(stored, "./client"), false)
	equal(t, "a stored game", must(must(ParseStored("my", []byte(stored))).Plan()).Variants[0].Real == nil, true)
}
