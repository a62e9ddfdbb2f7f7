package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

// Shift is how a figure moved from a baseline to later results.
type Shift struct {
	Standing
	// Judged is false if a side lacks the figure, if neither way is better, or if the units differ. It is then Alike.
	Judged bool
	// Unsure is a shift that would matter, and is Alike only because sampling error could explain it.
	Unsure bool
	// Size is in gaps that matter, so that shifts of different measures can be ranked.
	Size float64
}

// ShiftOf judges a change in a figure, by the gaps and intervals that [Compare] uses. It differs in four ways:
//
//   - A shift that shows seed after seed, or a mean's on the same seed, need only reach the measure's least gap. The
//     gap's share is no reason to pass over it, since small regressions add up from build to build.
//   - It is asked about every figure, some of which luck always moves. So those that rest on a few moments need more support.
//   - Two programs are taken for builds of one game, so their distances are in the same units.
//   - A signed measure is an advantage of one player over another, and is fairer nearer zero.
func ShiftOf(figure string, before, after *result.Variant) Shift {
	id, statistic := metric.Of(figure)
	m := metric.All[id]
	if m.Signed {
		m.Better, m.Gap = metric.Lower, metric.All[metric.RemoteDelay].Gap
	}
	from, hasFrom := merit(m, figure, before.Metrics)
	to, hasTo := merit(m, figure, after.Metrics)
	if !hasFrom || !hasTo || m.Better == 0 || statistic == "n" || m.IsDistance() && before.OwnUnits() != after.OwnUnits() {
		return Shift{Standing: Alike}
	}
	gain := to - from
	share := m.Gap.Share * max(math.Abs(from), math.Abs(to))
	if m.IsDistance() && before.OwnUnits() {
		m.Gap.Least = max(share, 2*m.Scale) // a smaller one may be rounding
	}
	s := Shift{Standing: Alike, Judged: true, Size: math.Abs(gain) / max(m.Gap.Least, share)}
	if math.Abs(gain) < m.Gap.Least {
		return s
	}
	sameLuck, repeated := SameLuck(before, after), repeats(gain, m, figure, before, after)
	// A mean's interval covers the samples that a seed draws, but not its machines' phases, which only the same seed cancels.
	matters := s.Size >= 1 || (statistic == "mean" || m.Signed) && sameLuck
	shown := repeated || matters && apart(figure, before, after)
	meanAgrees := func() bool {
		mean := ShiftOf(m.Name+".mean", before, after).Standing
		return mean == Better && gain > 0 || mean == Worse && gain < 0
	}
	switch {
	case statistic == "min" || statistic == "max": // one sample
		shown = shown && (sameLuck && repeated && matters || meanAgrees())
	case statistic != "" && statistic != "mean": // one burst of loss can fill a tail
		shown = shown && (matters && (sameLuck || repeated) || meanAgrees())
	case id == metric.CorrectionsPerMin || m.Signed: // they vary with the seed, and one match may give them no interval
		shown = shown && (sameLuck || repeated)
	}
	switch {
	case !shown:
		s.Unsure = s.Size >= 1
	case gain > 0:
		s.Standing = Better
	default:
		s.Standing = Worse
	}
	return s
}

// merit returns a figure turned so that more is better.
func merit(m metric.Measure, figure string, metrics result.Metrics) (float64, bool) {
	value, ok := metrics.Get(figure)
	if m.Signed {
		value = math.Abs(value)
	}
	return float64(m.Better) * value, ok
}

func apart(figure string, a, b *result.Variant) bool {
	x, _ := IntervalOf(a, figure)
	y, _ := IntervalOf(b, figure)
	return !x.Overlaps(y)
}

// repeats reports whether the matches show a gain's direction beyond their scatter. Matches of the same seeds are set
// against each other one by one, which takes out the luck that they share.
func repeats(gain float64, m metric.Measure, figure string, before, after *result.Variant) bool {
	merits := func(v *result.Variant) (each []float64) {
		for _, match := range v.Matches {
			if value, ok := merit(m, figure, match.Metrics); ok {
				each = append(each, value)
			}
		}
		return each
	}
	from, to := merits(before), merits(after)
	if len(from) < 2 || len(to) < 2 {
		return false
	}
	margin := math.Hypot(scatterOf(from), scatterOf(to))
	if sameSeeds(before, after) && len(from) == len(before.Matches) && len(to) == len(from) {
		gains := make([]float64, len(from))
		for i := range gains {
			gains[i] = to[i] - from[i]
		}
		margin = scatterOf(gains)
	}
	return math.Copysign(1, gain)*(stat.Mean(to, nil)-stat.Mean(from, nil)) > margin
}

func sameSeeds(a, b *result.Variant) bool {
	return len(a.Matches) > 0 && slices.EqualFunc(a.Matches, b.Matches, func(x, y result.Outcome) bool { return x.Seed == y.Seed })
}

// SameLuck reports whether two variants were played on the same seeds, and the seeds decided all that was left to chance.
func SameLuck(a, b *result.Variant) bool {
	seeded := func(v *result.Variant) bool { return v.KnowsPackets() && v.Clock != "real" && !v.Unrepeatable }
	return sameSeeds(a, b) && seeded(a) && seeded(b) && a.IsProgram() == b.IsProgram()
}

// PlayerShift judges a figure of one player, by their place in both variants. Results keep no player's figure for each
// seed, so luck cannot be told from change, and nothing is judged, unless both had the same luck.
func PlayerShift(figure string, before, after *result.Variant, player int) Shift {
	if !SameLuck(before, after) || len(before.Players) != len(after.Players) {
		return Shift{Standing: Alike}
	}
	alone := func(v *result.Variant) *result.Variant {
		return &result.Variant{
			Model: v.Model, Metrics: v.Players[player].Metrics, Players: v.Players[player : player+1], MeasuredSeconds: v.MeasuredSeconds,
		}
	}
	return ShiftOf(figure, alone(before), alone(after))
}

// recoveryGap is wide, since a recovery is the slowest of all screens, seeds and repeats, and has no interval.
var recoveryGap = metric.Gap{Least: 100, Share: 0.25}

// RecoveryTimes returns how long each side took to recover from an event, in ms. It is infinite if the match ended
// first. Where that cut some repeats short on both sides, the others are compared.
func RecoveryTimes(before, after result.Event) (from, to float64) {
	cutShort := func(e result.Event) bool { return len(e.PlayersHit) > 0 && (e.Unfinished > 0 || e.RecoveryMS == nil) }
	bothHaveOthers := cutShort(before) && cutShort(after) && before.RecoveryMS != nil && after.RecoveryMS != nil
	took := func(e result.Event) float64 {
		switch {
		case len(e.PlayersHit) == 0:
			return 0
		case cutShort(e) && !bothHaveOthers:
			return math.Inf(1)
		}
		return *e.RecoveryMS
	}
	return took(before), took(after)
}

// RecoveryShift judges the time to recover from an event. One unlucky packet can double it, so it is judged only if
// both variants had the same luck. Otherwise a shift that would matter is Unsure.
func RecoveryShift(before, after result.Event, sameLuck bool) Shift {
	if before.Unknown || after.Unknown {
		return Shift{Standing: Alike}
	}
	from, to := RecoveryTimes(before, after)
	s := Shift{Standing: Alike, Judged: true}
	switch {
	case from == to || math.Abs(to-from) < max(recoveryGap.Least, recoveryGap.Share*max(from, to)):
	case !sameLuck:
		s.Unsure = true
	case to < from:
		s.Standing = Better
	default:
		s.Standing = Worse
	}
	return s
}
