package measure

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/telemetry"
)

// This file tells a host from a peer by the one log that gives the truth, so the other machines' clocks play no part.

// ownView is how the machine that gives the truth draws one player.
type ownView struct {
	// drawn and truths have each new place of that player, up to mostPlaces.
	drawn, truths []timedPlace
	// numbered counts the truths that name an input of that player's and of the machine's own.
	// slips counts those in which the two rose unequally.
	numbered, slips int
	// apart is the last difference of those inputs.
	apart telemetry.Count
}

type timedPlace struct {
	at float64
	judge.Vector
}

const mostPlaces = 4096

// drawsAsHost reports whether an authority's screen is a host's. A peer draws every player as of its newest tick.
// That is ahead of its truth, or in lockstep level with it, and each tick then runs one input of everyone's.
func drawsAsHost(ctx context.Context, authority *Log, clients []*Log) (bool, error) {
	views, err := readOwnViews(ctx, authority, clients)
	if err != nil {
		return false, err
	}
	i := slices.Index(clients, authority)
	own := views[i]
	other := slices.MaxFunc(slices.Delete(views, i, i+1), func(a, b ownView) int { return len(a.drawn) - len(b.drawn) })
	step := max(authority.frames.usualGap(), authority.ticks.usualGap())
	lag, known := other.lag()
	if !known || lag <= -step {
		return false, nil
	}
	ownLag, ownKnown := own.lag()
	buffers, skipsTicks := lag > 1.5*step, usualHold(other.drawn) > 1.5*max(step, usualHold(other.truths))
	predictsOnlyItself, inStep := ownKnown && lag-ownLag > 1.5*step, 100*other.slips < other.numbered
	return buffers || skipsTicks || predictsOnlyItself || !inStep, nil
}

// readOwnViews returns an authority's view of each client.
func readOwnViews(ctx context.Context, authority *Log, clients []*Log) ([]ownView, error) {
	r, err := authority.open()
	if err != nil {
		return nil, err
	}
	defer r.file.Close()
	views := make([]ownView, len(clients))
	for {
		if err := cmp.Or(ctx.Err(), r.next()); err != nil || r.line == nil {
			return views, err
		}
		for i, client := range clients {
			views[i].take(r.line, authority.key(), client.key())
		}
	}
}

func (v *ownView) take(line *telemetry.Line, own, key string) {
	add := func(places []timedPlace, p *telemetry.Position) []timedPlace {
		if p == nil || len(places) > 0 && places[len(places)-1].Vector == judge.Vector(*p) {
			return places
		}
		return append(places, timedPlace{*line.T, judge.Vector(*p)})
	}
	if max(len(v.drawn), len(v.truths)) < mostPlaces {
		drawn, _ := line.Draw.Of(key)
		truth, _ := line.Truth.Of(key)
		v.drawn, v.truths = add(v.drawn, drawn), add(v.truths, truth)
	}
	mine, _ := line.Inputs.Of(own)
	if theirs, _ := line.Inputs.Of(key); mine != nil && theirs != nil {
		if v.numbered > 0 && *mine-*theirs != v.apart {
			v.slips++
		}
		v.numbered, v.apart = v.numbered+1, *mine-*theirs
	}
}

// lag returns how long after the truth the picture has the player in the same place, in seconds.
func (v *ownView) lag() (lag float64, known bool) {
	const enough, grain, grains = 20, 0.004, 250
	if min(len(v.drawn), len(v.truths)) < enough {
		return 0, false
	}
	least := math.Inf(1)
	// Of two lags that fit alike, as when a bot repeats itself, the shorter is tried first and stays.
	for n := range grains {
		for _, tried := range [...]float64{float64(n) * grain, float64(-n) * grain} {
			var miss float64
			for _, d := range v.drawn {
				next := sort.Search(len(v.truths), func(i int) bool { return v.truths[i].at+tried > d.at })
				miss += d.Minus(v.truths[max(0, next-1)].Vector).Length()
			}
			if miss < 0.99*least {
				lag, least = tried, miss
			}
		}
	}
	return lag, true
}

// usualHold returns the median time from one place to the next.
func usualHold(places []timedPlace) float64 {
	var holds []float64
	for i := 1; i < len(places); i++ {
		holds = append(holds, places[i].at-places[i-1].at)
	}
	slices.Sort(holds)
	return holds[len(holds)/2]
}
