package tune

import "testing"

// Lockstep needs an input delay that covers the one-way delay, which at 60 ticks a second is 2 ticks for 20 ms, and 6 for 90 ms.
func TestTheSettingForAllLinksIsTheBestThatFitsEach(t *testing.T) {
	for budgets, want := range map[string]string{
		"'stall_pct <= 1'": "lockstep with input_delay_ticks=8",
		// Only 4 ticks meet this one, and they stall on the longer link.
		"'stall_pct <= 1', 'input_delay_ms.mean <= 110'": "",
	} {
		search := least("input_delay_ms.mean")
		search.ForEach = 1
		tuning := tune(t, search, short+"budgets = ["+budgets+"]\n"+lockstep, "link.rtt=40ms,180ms", "input_delay_ticks=12,4,8")
		if name := tuning.Name(*tuning.Choices[0].Best); name != "lockstep with input_delay_ticks=4" {
			t.Errorf("the shorter link's own winner is %s", name)
		}
		if want == "" && tuning.ForAll != nil || want != "" && len(tuning.ForAll) != 2 {
			t.Fatalf("with %s, got %v for all links, want %q", budgets, tuning.ForAll, want)
		}
		for i, c := range tuning.ForAll {
			if tuning.Name(c) != want || c.Point/3 != i || c.Check.Seeds != leastFreshSeeds {
				t.Errorf("link %d has %s, checked by %+v; want %s", i, tuning.Name(c), c.Check, want)
			}
		}
	}
}
