package scenario

import (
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
