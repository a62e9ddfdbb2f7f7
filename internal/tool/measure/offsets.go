package measure

import (
	"math"
	"slices"
)

// offsets works out what to add to each client's times, to put them on one clock. All times are in seconds.
//
// An offset cannot be told from a link's delay in one direction alone. So each client is first shifted as if its inputs
// took no time to reach the authority, which leaves it late by its uplink. The match is judged like that. A screen then
// lags by its own round trip and the game's buffer, and half of the difference between two screens is that of their uplinks.
type offsets struct {
	grid grid
	// authority is the machine whose clock the others are put on.
	authority int
	// clients has one for each player.
	clients []offset
}

type offset struct {
	// uplink is how long the quickest inputs seem to take: their real time less the clock's lead. It is nil if no input is known.
	uplink curve
	// ranEarly is whether the inputs prove that the clock is ahead.
	ranEarly bool
	// shift is what to add to the client's times. It is nil while they are taken as they are.
	shift curve
}

// newOffsets compares each client's inputs with the log that ran the most of them.
func newOffsets(logs []*Log, players int) *offsets {
	o := &offsets{clients: make([]offset, players), authority: len(logs) - 1}
	all, most := make([][]trip, players), 0
	for machine, authority := range slices.Backward(logs) { // a server comes last, and wins a tie
		found, served := make([][]trip, players), 0
		for player, client := range logs[:players] {
			if player != machine {
				found[player] = trips(&client.sampled, authority.ran[client.key()])
			}
			served += min(1, len(found[player]))
		}
		if served > most || served == most && served > 0 && o.authority < players {
			all, most, o.authority = found, served, machine
		}
	}
	own := logs[o.authority].own()
	start, end := own.last, own.first
	for _, trips := range all {
		if len(trips) > 0 {
			start, end = min(start, trips[0].ran), max(end, trips[len(trips)-1].ran)
		}
	}
	o.grid = newGrid(min(start, end), max(start, end))
	for player, trips := range all {
		o.clients[player] = offset{uplink: o.quickest(trips), ranEarly: ranEarly(trips)}
	}
	if o.authority < players {
		o.clients[o.authority].uplink = make(curve, o.grid.count)
	}
	return o
}

func (o *offsets) quickest(trips []trip) curve {
	const low, enough = 0.1, 4
	stretches := make([][]float64, o.grid.count)
	for _, t := range trips {
		i := int(o.grid.place(t.ran))
		stretches[i] = append(stretches[i], t.ran-t.sampled)
	}
	return quantiles(stretches, low, enough).filled().steadied()
}

// unnumbered returns the first player whose inputs are not known in both logs, or -1.
func (o *offsets) unnumbered() int {
	return slices.IndexFunc(o.clients, func(c offset) bool { return c.uplink == nil })
}

// hasServer reports whether the authority is a machine with no player.
func (o *offsets) hasServer() bool { return o.authority >= len(o.clients) }

// shiftByUplinks takes the first step. It needs every player's inputs.
func (o *offsets) shiftByUplinks() {
	for i := range o.clients {
		o.clients[i].shift = o.clients[i].uplink
	}
}

func (o *offsets) unshift() {
	for i := range o.clients {
		o.clients[i].shift = nil
	}
}

// shiftAt returns what is added to a player's times, at an instant on the authority's clock.
func (o *offsets) shiftAt(player int, t float64) float64 {
	if shift := o.clients[player].shift; shift != nil {
		return shift.at(o.grid.place(t))
	}
	return 0
}

// correct puts one of a machine's times on the authority's clock.
func (o *offsets) correct(machine int, t float64) float64 {
	if machine >= len(o.clients) || o.clients[machine].shift == nil {
		return t
	}
	roughly := t + o.clients[machine].shift[o.grid.count/2]
	return t + o.shiftAt(machine, roughly)
}

// balance takes the second step, from how far each screen lagged after the first. Among peers that is its lag behind
// the authority's player, and seen has the lag of the authority's screen behind each of them.
func (o *offsets) balance(lags, seen []curve) {
	least := math.Inf(1)
	for _, lag := range lags {
		least = min(least, slices.Min(append(curve{least}, lag...)))
	}
	for player := range o.clients {
		if player == o.authority {
			continue
		}
		c := &o.clients[player]
		shift := make(curve, o.grid.count)
		for i := range shift {
			// With a server, all clients stay late by the shortest uplink, which cannot be told from their buffer.
			other := least
			if !o.hasServer() {
				other = seen[player][i]
			}
			shift[i] = c.uplink[i] - (lags[player][i]-other)/2
		}
		c.shift = shift.steadied()
	}
}

// jumper returns the first player whose clock seems to jump, or -1. No crystal drifts so fast.
func (o *offsets) jumper() int {
	const noise, fastestDrift = 0.08, 0.002
	return slices.IndexFunc(o.clients, func(c offset) bool {
		for i := 1; i < len(c.shift); i++ {
			if math.Abs(c.shift[i]-c.shift[i-1]) > noise+fastestDrift*o.grid.width {
				return true
			}
		}
		return false
	})
}
