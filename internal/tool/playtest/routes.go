package playtest

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// route is one direction of a link, between machines by their numbers. The server, or the relay, comes after the players.
type route struct{ from, to int }

// routesOf returns both directions of each link: one for each player, or on a direct route one for each pair.
func routesOf(p *plan.Plan) (routes []route) {
	hub, direct := len(p.Players), p.Variants[0].Direct
	for a := range hub {
		for b := a + 1; b <= hub; b++ {
			if direct == (b < hub) {
				routes = append(routes, route{a, b}, route{b, a})
			}
		}
	}
	return routes
}

func (r route) schedule(p *plan.Plan) plan.Schedule { return p.Direction(p.Variants[0], r.from, r.to) }

// path is the routes that a packet crosses in turn, by their numbers.
type path []int

// pathOf returns the link between two machines if they have one, and otherwise the sender's way up and the receiver's way down.
func pathOf(p *plan.Plan, routes []route, from, to int) path {
	if n := slices.Index(routes, route{from, to}); n >= 0 {
		return path{n}
	}
	hub := len(p.Players)
	return path{slices.Index(routes, route{from, hub}), slices.Index(routes, route{hub, to})}
}

// dials returns the machines whose addresses a machine is given.
func dials(p *plan.Plan, machine int) (others []int) {
	switch v, server := p.Variants[0], len(p.Players); {
	case machine == server || v.Hosted() && machine == 0:
		return nil
	case v.Hosted():
		return []int{0}
	case v.Real.Peer == nil:
		return []int{server}
	}
	for other := range p.Players {
		if other != machine {
			others = append(others, other)
		}
	}
	return others
}
