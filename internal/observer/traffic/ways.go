package traffic

// This file says which links a game of each shape sends over.

// hop is one link of a way, from one machine to another.
type hop struct{ from, to int }

// hub returns the machine after the last player: the server, the relay, or where a hosted game's links meet.
func (w *Watcher) hub() int { return len(w.players) }

// way returns the links from one machine to another.
func (w *Watcher) way(from, to int) []hop {
	switch hub := w.hub(); {
	case from == to:
		return nil
	case w.Variant.Direct || from == hub || to == hub:
		return []hop{{from, to}}
	default:
		return []hop{{from, hub}, {hub, to}}
	}
}

// server returns the machine that serves a game which is not among peers.
func (w *Watcher) server() int {
	if host, hosted := w.Plan.HostOf(w.Variant); hosted {
		return host
	}
	return w.hub()
}

// between is way for a built-in netcode, which numbers its server after the players even if one of them hosts it.
// It allocates nothing, as a match may ask on every frame.
func (w *Watcher) between(from, to int) (way [2]hop, hops int) {
	host := w.Plan.Server.Host
	switch hub := w.hub(); {
	case host == nil:
		return [2]hop{{from, to}}, 1
	case from == *host || to == *host:
		return way, 0
	case from == hub:
		return [2]hop{{*host, hub}, {hub, to}}, 2
	default:
		return [2]hop{{from, hub}, {hub, *host}}, 2
	}
}

// legs splits the way from a player's hands to a viewer's screen at the server, the host or the relay. A direct link is all up.
func (w *Watcher) legs(player, viewer int) (up, down []hop) {
	if !w.Variant.Model.Peer() {
		return w.way(player, w.server()), w.way(w.server(), viewer)
	}
	way := w.way(player, viewer)
	first := min(1, len(way))
	return way[:first], way[first:]
}

// roundTrip returns the mean microseconds there and back to whoever a player waits for: the server, the host or the
// furthest peer. A host has none, and neither has a player if a link on the way delivered nothing.
func (w *Watcher) roundTrip(player int) (micros float64, known bool) {
	if !w.Variant.Model.Peer() {
		return w.tripBetween(player, w.server())
	}
	for other := range w.players {
		trip, known := w.tripBetween(player, other)
		if other != player && !known {
			return 0, false
		}
		micros = max(micros, trip)
	}
	return micros, true
}

func (w *Watcher) tripBetween(a, b int) (micros float64, known bool) {
	for _, h := range w.way(a, b) {
		there, back := &w.route(h.from, h.to).delay, &w.route(h.to, h.from).delay
		if there.N == 0 || back.N == 0 {
			return 0, false
		}
		micros += there.Mean() + back.Mean()
	}
	return micros, a != b
}
