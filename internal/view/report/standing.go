package report

import (
	"cmp"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/tool/margin"
	"github.com/netlab/netlab/lab/result"
)

// This file decides which variant is better than which, column by column.

// merit says how one measure is judged. A measure without one, such as the round trip, has no best.
type merit struct {
	// A difference matters when it reaches both least, in the measure's unit, and share of the larger figure.
	least, share float64
	higherWins   bool
	// detail is a cause of what another column shows, so it is marked but decides nothing.
	detail bool
}

var merits = map[metric.ID]merit{
	metric.InputDelay:        {least: 5, share: 0.05},
	metric.RemoteDelay:       {least: 5, share: 0.05},
	metric.Staleness:         {least: 5, share: 0.1},
	metric.OwnError:          {least: 0.5, share: 0.1},
	metric.RemoteError:       {least: 0.5, share: 0.1},
	metric.ObjectError:       {least: 0.5, share: 0.1},
	metric.RemoteJump:        {least: 0.1, share: 0.1},
	metric.Missing:           {least: 0.5},
	metric.HitAgreement:      {least: 2, higherWins: true},
	metric.GameSpeed:         {least: 0.01, higherWins: true},
	metric.UpKbps:            {least: 5, share: 0.1},
	metric.DownKbps:          {least: 5, share: 0.1},
	metric.CorrectionsPerMin: {least: 5, share: 0.2, detail: true},
	metric.RollbackDepth:     {least: 1, share: 0.2, detail: true},
}

// gap returns how far a's figure is ahead of b's, in differences that matter.
func (c column) gap(a, b result.Variant) float64 {
	m, judged := merits[c.measure]
	x, hasX := a.Metrics.Get(c.figure())
	y, hasY := b.Metrics.Get(c.figure())
	otherUnits := metric.All[c.measure].Unit == "units" && (isProgram(a) || isProgram(b))
	if !judged || c.perMinute || !hasX || !hasY || otherUnits {
		return 0
	}
	if m.higherWins {
		x, y = y, x
	}
	return (y - x) / max(m.least, m.share*max(x, y))
}

// lead is the gap, or 0 if that is too small to matter or sampling error could explain it.
func (c column) lead(a, b result.Variant) float64 {
	gap := c.gap(a, b)
	if gap < 1 {
		return 0
	}
	x, _ := margin.Of(&a, margin.All, c.figure())
	y, _ := margin.Of(&b, margin.All, c.figure())
	if x.Overlaps(y) {
		return 0
	}
	return gap
}

func (c column) beats(a, b result.Variant) bool { return c.lead(a, b) > 0 }

// flaw says why a variant's figures flatter it, if they do: what stands still or is not drawn has no error and no delay.
func flaw(v result.Variant) string {
	if slices.ContainsFunc(v.Matches, func(m result.Outcome) bool { return m.Desync != nil }) {
		return "its peers desynced"
	}
	if speed, ok := mean(v.Metrics, metric.GameSpeed); ok && speed < 0.95 {
		return "it runs at " + decimal(100*speed, 1) + "% of full speed"
	}
	for _, f := range []struct {
		measure metric.ID
		most    float64
		words   string
	}{
		{metric.Frozen, 5, "% of its frames are frozen"},
		{metric.Missing, 1, "% of what it should draw is missing"},
		{metric.PressesUnseen, 5, "% of a player's own presses never show"},
		{metric.RemoteUnseen, 5, "% of the others' presses never show"},
	} {
		if share, ok := mean(v.Metrics, f.measure); ok && share > f.most {
			return decimal(share, 1) + f.words
		}
	}
	if _, drawn := mean(v.Metrics, metric.RemoteJump); !drawn && len(v.Players) > 1 && !isProgram(v) {
		return "no screen drew another player"
	}
	return ""
}

// standing ranks the variants that have no flaw.
type standing struct {
	sound []result.Variant
	// deciding has one column for each measure that a player feels.
	deciding columns
}

func newStanding(r *result.Results) standing {
	deciding := slices.DeleteFunc(headline.shownFor(r), func(c column) bool { return merits[c.measure].detail })
	return standing{
		sound:    slices.DeleteFunc(slices.Clone(r.Variants), func(v result.Variant) bool { return flaw(v) != "" }),
		deciding: slices.CompactFunc(deciding, func(a, b column) bool { return a.measure == b.measure }),
	}
}

// best reports whether v beats some variant in a column, and none beats it.
func (s standing) best(c column, v result.Variant) bool {
	return flaw(v) == "" &&
		slices.ContainsFunc(s.sound, func(other result.Variant) bool { return c.beats(v, other) }) &&
		!slices.ContainsFunc(s.sound, func(other result.Variant) bool { return c.beats(other, v) })
}

// wins returns the columns in which a beats b, the widest lead first.
func (s standing) wins(a, b result.Variant) columns {
	won := slices.DeleteFunc(slices.Clone(s.deciding), func(c column) bool { return !c.beats(a, b) })
	slices.SortStableFunc(won, func(c, d column) int { return cmp.Compare(d.lead(a, b), c.lead(a, b)) })
	return won
}

// outdoneBy returns the variant that beats v in the most columns and loses to it in none.
// One that misses a budget outdoes none that meets them all, and a program shows too little to say.
func (s standing) outdoneBy(v result.Variant) (better result.Variant, found bool) {
	most := 0
	for _, other := range s.sound {
		if isProgram(v) || isProgram(other) || len(missed(other)) > 0 && len(missed(v)) == 0 {
			continue
		}
		if won := len(s.wins(other, v)); won > most && len(s.wins(v, other)) == 0 {
			better, most = other, won
		}
	}
	return better, most > 0
}

// missed returns the budgets that a variant misses.
func missed(v result.Variant) (budgets []string) {
	for _, verdict := range v.Budgets {
		if verdict.Met != nil && !*verdict.Met {
			budgets = append(budgets, verdict.Budget)
		}
	}
	return budgets
}
