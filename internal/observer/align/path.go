package align

import (
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
)

// path is one player's true movement around a block, counted both ways.
type path struct {
	// byTicks is in the authority's time. byInputs is in the time at which each input was sampled, and is nil without their numbers.
	byTicks, byInputs *track
	// speed is how fast the player usually goes. Distances are divided by it, so that they mean the same in every game.
	speed float64
	// perInput is how long a rise of one in the inputs' numbers lasts, and inputGap the usual time between two that are printed.
	perInput, inputGap float64
	// sparse is whether the authority usually runs several printed inputs between two positions.
	sparse bool
	// bunched is a path without input numbers that moves in fewer than half of its ticks.
	bunched bool
	// The player keeps to level along the axes for which free is 0, and not along those for which it is 1.
	free, level judge.Vector
	// uplink is about the least time that an input takes to a server, or 0 if that is unknown.
	uplink float64
	halts  []halt
	stalls []span
	// suspects has the standstills that may be halts, though nothing proves it.
	suspects []span
}

// newPath returns nil if the authority has not given the player's position.
func newPath(p *player, from, to float64, s *screen) *path {
	if len(p.fixes) == 0 {
		return nil
	}
	h := new(path)
	tick := usualGap(gaps(p.fixes, func(f fix) float64 { return f.at }))
	// The path ends with the lines, unless the authority has fallen silent, as some do while a player stands.
	if last := p.fixes[len(p.fixes)-1].at; to-last < silence(tick) {
		to = last
	}
	if p.numbered() {
		inputs := p.inputs
		if p.byPeer {
			inputs = withoutStalls(inputs, s.frameSpan)
		}
		h.perInput, h.inputGap = paceOf(inputs)
		h.sparse = tick > 1.5*h.inputGap
		knots := h.knots(p, p.named, tick, true)
		last := knots[len(knots)-1]
		h.byInputs = newTrack(knots, h.inputGap, from, to-max(0, last.ran-last.at))
	}
	h.byTicks = newTrack(h.knots(p, p.fixes, tick, false), tick, from, to)
	if p.numbered() {
		h.byInputs.perInput, h.byTicks.perInput = h.perInput, h.perInput
	}
	if h.sparse {
		h.byInputs.step, h.byTicks.tick = tick, h.inputGap
	}
	h.bunched = !p.numbered() && usualGap(gaps(movesOf(p.fixes), func(f fix) float64 { return f.at })) > 2*max(tick, defaultTick)
	h.findLevel(p.fixes)
	h.speed = h.byTicks.usualSpeed()
	if p.path != nil { // a player who stands, or only sways, is still measured by their run
		h.speed = max(h.speed, p.path.speed/2)
	}
	p.ticksAtRest = p.ticksAtRest || standsIn(p.fixes)
	p.toldAtRest = p.toldAtRest || standsIn(p.named) || !p.numbered() && p.ticksAtRest
	if !p.byPeer {
		h.halts, h.uplink = h.findHalts(p, s.hitches()), h.quickUplink()
		h.stalls = h.findStalls(p.fixes)
	}
	for _, t := range [...]*track{h.byTicks, h.byInputs} {
		for i := 0; t != nil && i < len(t.knots); i++ {
			k := &t.knots[i]
			k.rests = k.rests && !h.haltedAt(k.ran)
		}
	}
	return h
}

func (h *path) findLevel(fixes []fix) {
	h.level = fixes[0].Vector
	for _, f := range fixes {
		if f.X != fixes[0].X {
			h.free.X, h.level.X = 1, 0
		}
		if f.Y != fixes[0].Y {
			h.free.Y, h.level.Y = 1, 0
		}
		if f.Z != fixes[0].Z {
			h.free.Z, h.level.Z = 1, 0
		}
	}
}

// flatten puts a place on the player's level. What a screen does along an axis that they never take, such as a bob, says nothing of its moment.
func (h *path) flatten(v judge.Vector) judge.Vector {
	return judge.Vector{X: float64(v.X * h.free.X), Y: float64(v.Y * h.free.Y), Z: float64(v.Z * h.free.Z)}.Plus(h.level)
}

func (h *path) quickUplink() float64 {
	if h.byInputs == nil {
		return 0
	}
	uplinks := make([]float64, len(h.byInputs.knots))
	for i, k := range h.byInputs.knots {
		uplinks[i] = k.ran - k.sampled
	}
	return max(0, quantile(uplinks, 0.05))
}

// paceOf returns how long a rise of one in the inputs' numbers lasts when the game does not stall, and the usual time between two of them.
func paceOf(inputs []sampledInput) (perInput, gap float64) {
	// A few inputs together even out frames that are no whole number of ticks.
	together := min(6, len(inputs)-1)
	if together == 0 {
		return defaultTick, defaultTick
	}
	paces := make([]float64, 0, len(inputs))
	for i := together; i < len(inputs); i++ {
		paces = append(paces, (inputs[i].at-inputs[i-together].at)/float64(inputs[i].number-inputs[i-together].number))
	}
	quick := quantile(paces, 0.1)
	perInput = max(1e-9, mean(slices.DeleteFunc(paces, func(pace float64) bool { return pace < quick || pace > 1.2*quick })))
	rise := usualGap(gaps(inputs, func(in sampledInput) float64 { return float64(in.number) }))
	return perInput, perInput * rise
}

// withoutStalls closes up the long gaps in a peer's inputs. It may stall so often that no few in a row show its pace.
func withoutStalls(inputs []sampledInput, frameSpan float64) []sampledInput {
	longest := 2.5 * max(frameSpan, usualGap(gaps(inputs, func(in sampledInput) float64 { return in.at })))
	steady := []sampledInput{inputs[0]}
	for i := 1; i < len(inputs); i++ {
		if gap, last := inputs[i].at-inputs[i-1].at, steady[len(steady)-1]; gap <= longest {
			steady = append(steady, sampledInput{last.number + inputs[i].number - inputs[i-1].number, last.at + gap})
		}
	}
	return steady
}

// sampledAt returns an input's place on the track by inputs. Those that one frame printed together are spread over the time before it.
func (h *path) sampledAt(p *player, input int64) float64 {
	i := min(p.firstSampling(input), len(p.inputs)-1)
	next, each := p.inputs[i], h.perInput
	if i > 0 && input < next.number {
		last := p.inputs[i-1]
		each = min(each, (next.at-last.at)/float64(next.number-last.number))
	}
	return next.at - float64(each*float64(next.number-input))
}

// knots turns positions into the corners of a track. A move after a silence or a stall takes only its own time, at the end.
func (h *path) knots(p *player, fixes []fix, tick float64, byInputs bool) []knot {
	knots := make([]knot, 0, len(fixes)+8)
	for i, f := range fixes {
		k := knot{at: f.at, ran: f.at, sampled: f.at, Vector: f.Vector, warped: true}
		if p.numbered() && f.input != noInput {
			k.sampled = h.sampledAt(p, f.input)
		}
		if byInputs {
			k.at = k.sampled
		}
		if i > 0 {
			before, last := fixes[i-1], knots[len(knots)-1]
			k.at, k.warped, k.played = max(k.at, last.at), f.life != before.life, f.at-before.at
			if p.numbered() && before.input != noInput {
				k.played = float64(f.input-before.input) * h.perInput
			}
			moving := k.at - last.at
			if byInputs && moving > 2.5*k.played {
				moving = k.played
			}
			silent := p.silentBefore(f, tick)
			if silent {
				moving, k.played = min(moving, tick), min(k.played, tick)
			}
			if wait := k.at - last.at - moving; wait > 0 {
				knots = append(knots, knot{at: last.at + wait, ran: max(last.ran, k.ran-moving), sampled: max(last.sampled, k.sampled-moving), Vector: last.Vector, rests: silent})
			}
		}
		knots = append(knots, k)
	}
	if !p.numbered() {
		countSteps(knots, tick)
	}
	return knots
}

// countSteps sets how much time each knot played where it plainly ran no input or several, as on an authority that runs them as they come.
func countSteps(knots []knot, tick float64) {
	moves := make([]judge.Vector, len(knots))
	for i := 1; i < len(knots); i++ {
		moves[i] = knots[i].Minus(knots[i-1].Vector)
	}
	for i, usual := range withoutStutter(moves) {
		if usual == (judge.Vector{}) || knots[i].warped {
			continue
		}
		steps := math.Round(moves[i].Dot(usual) / usual.Dot(usual))
		if moves[i] == (judge.Vector{}) || steps >= 2 && distance(moves[i], usual.Times(steps)) < usual.Length()*steps/4 {
			knots[i].played, knots[i].counted = steps*tick, true
		}
	}
}

// silentBefore reports whether the authority had long said nothing of the player, as one without ticks does while they stand.
func (p *player) silentBefore(f fix, tick float64) bool {
	i := sort.Search(len(p.fixes), func(i int) bool { return p.fixes[i].at >= f.at })
	return i > 0 && f.at-p.fixes[i-1].at > silence(tick)
}

// silence returns how long an authority must say nothing for that to be more than an uneven tick.
func silence(tick float64) float64 { return max(0.11, 3*tick) }

// standsIn reports whether some positions in a row are all the same.
func standsIn(fixes []fix) bool {
	const enough = 4
	alike := 0
	for i := 1; i < len(fixes) && alike < enough; i++ {
		if alike++; fixes[i].Vector != fixes[i-1].Vector {
			alike = 0
		}
	}
	return alike == enough
}

// defaultTick stands in where the lines are too few to show one.
const defaultTick = 1.0 / 60

func gaps[T any](items []T, value func(T) float64) []float64 {
	gaps := make([]float64, max(0, len(items)-1))
	for i := range gaps {
		gaps[i] = value(items[i+1]) - value(items[i])
	}
	return gaps
}

// usualGap returns the mean of some gaps, less the long ones. It reorders them.
func usualGap(gaps []float64) float64 {
	gaps = slices.DeleteFunc(gaps, func(gap float64) bool { return gap <= 0 })
	if len(gaps) == 0 {
		return defaultTick
	}
	limit := 2.5 * quantile(gaps, 0.5)
	return mean(slices.DeleteFunc(gaps, func(gap float64) bool { return gap > limit }))
}

// quantile sorts the values, of which there must be one.
func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	return values[int(share*float64(len(values)-1))]
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// span is a stretch of time, or the bounds of a moment or an age.
type span struct{ from, to float64 }

var anyTime = span{math.Inf(-1), math.Inf(1)}

func (s span) join(t span) span { return span{min(s.from, t.from), max(s.to, t.to)} }

func distance(a, b judge.Vector) float64 { return a.Minus(b).Length() }

func between(a, b judge.Vector, share float64) judge.Vector { return a.Plus(b.Minus(a).Times(share)) }
