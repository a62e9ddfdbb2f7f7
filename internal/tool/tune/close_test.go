package tune

import (
	"testing"

	"github.com/netlab/netlab/internal/tool/sweep"
)

// Snapshots are lost as often as packets: 10%. A second has 60 of them, so a seed may well give 5% or 15%.
func TestTuneSettlesCloseVerdictsEitherWay(t *testing.T) {
	const lossy = "duration = '1s'\nplayers = 1\nlink.loss = '10%'\n[[variant]]\nname = 'reconciled'\n"
	for budget, fits := range map[string]bool{"snapshots_incomplete_pct <= 14": true, "snapshots_incomplete_pct <= 6": false} {
		search := least(sweep.Bandwidth)
		search.ForEach = 1
		tuning := tune(t, search, "budgets = ['"+budget+"']\n"+lossy, "seed=100,200,300,400,500,600,700,800,900,1000,1100,1200", "snapshot_rate=60")
		turned := 0
		for i, choice := range tuning.Choices {
			if verdict := tuning.Points[i].Variants[0].Budgets[0]; *verdict.Met != fits {
				turned++
				if !verdict.Close || verdict.Samples < 59 || verdict.Samples > 61 {
					t.Errorf("%s, seed %s: luck gave %+v", budget, choice.For, verdict)
				}
			}
			if (len(choice.Ranking) == 1) != fits || (choice.Best != nil) != fits {
				t.Errorf("%s, seed %s: got %+v", budget, choice.For, choice)
			}
			if c := choice.Best; c != nil && c.More != nil && (c.More.Seeds > 16 || c.Check.Seed != c.More.Seed+uint64(c.More.Seeds)) {
				t.Errorf("played %+v, and then %+v", c.More, c.Check)
			}
		}
		if turned == 0 {
			t.Errorf("%s: no seed was unlucky, so nothing was tested", budget)
		}
	}
}
