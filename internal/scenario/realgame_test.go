package scenario

import (
	"strings"
	"testing"
)

func TestARealGameKeepsTheLinksAndIsWarnedOfTheRest(t *testing.T) {
	s := must(build(`seeds = 3 | frame_rate = 30 | [netcode] | tick_rate = 20 | [[variant]] | model = "naive" | ` +
		`[[event]] | at = "1s" | for = "1s" | hitch = true | [[event]] | at = "3s" | for = "1s" | link.loss = "100%"`))
	warnings := must(s.ForRealGame("game"))
	for _, key := range []string{"seeds", "frame_rate", "netcode.tick_rate", "[[variant]]", "hitch"} {
		equal(t, "a warning of "+key, strings.Contains(warnings[0], key), true)
	}
	p := must(s.Plan())
	equal(t, "seeds, hitches and events", []int{p.Seeds, len(p.Players[0].Hitches), len(p.Events)}, []int{1, 0, 1})
	equal(t, "the event that stays", p.Events[0].Name, "event2")
	equal(t, "shows a frame rate", strings.Contains(string(p.Resolved), "frame_rate"), false)
	equal(t, "shows the links", strings.Contains(string(p.Resolved), `"jitter"`), true)
}
