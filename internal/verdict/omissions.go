package verdict

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
)

// Omission is a share of samples that some measures leave out, as their SpoiledBy says.
type Omission struct {
	Share metric.ID
	// Effect says what leaves the samples out.
	Effect string
	// ofPlayer words one player's share, given that and their name.
	ofPlayer string
}

// Omissions has each measure that is in some SpoiledBy.
var Omissions = []Omission{
	{metric.PressesUnseen, "delays leave out the presses that never showed", "%.3g%% of %s's presses never showed"},
	{metric.RemoteUnseen, "remote delay leaves out the presses that never showed", "%.3g%% of the others' presses never showed on %s's screen"},
	{
		metric.Missing, "errors, jumps and staleness leave out the players who were not drawn",
		"%.3g%% of the players that %s's screen should have were not drawn",
	},
}

// Spoils reports whether a measure leaves out the samples.
func (o Omission) Spoils(id metric.ID) bool {
	return slices.Contains(metric.All[id].SpoiledBy, o.Share)
}

// spoiled names the player who has the most samples left out of the budget's measure, if any has.
// A bound must hold for every sample, so one that is left out is enough.
func (c check) spoiled() string {
	for _, o := range Omissions {
		// A press that its own player never saw is missing from every screen.
		anyPlayer := o.Share == metric.PressesUnseen && c.measure == metric.RemoteDelay
		worst, most := 0, 0.0
		for i := range c.players {
			if share := c.figure(i, o.Share, ""); o.Spoils(c.measure) && share > most && (anyPlayer || slices.Contains(c.covered, i)) {
				worst, most = i, share
			}
		}
		if most > 0 {
			return fmt.Sprintf(o.ofPlayer, most, c.players[worst].Name)
		}
	}
	return ""
}
