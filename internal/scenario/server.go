package scenario

import (
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

const hostPath = "server.host"

func isServerPath(path string) bool { return strings.HasPrefix(path, "server.") }

// server gives the server's machine its place, and its settings over time.
func (r *resolver) server() error {
	given := r.top.only(isServerPath)
	for _, s := range given.settings {
		r.use(s)
	}
	if shown := resolvedServer(given); len(shown) > 0 {
		r.plan.Resolved.Add("server", shown)
	}
	for _, e := range r.events {
		for _, s := range e.server.settings {
			r.use(s)
		}
	}
	r.scheduleServer(given)
	if err := r.host(given.find(hostPath)); err != nil || r.playsNoVariant {
		return err
	}
	return r.checkServerFits()
}

// checkServerFits refuses a server's machine that some variant would play without.
func (r *resolver) checkServerFits() error {
	machine := &r.plan.Server
	const builtIn = "is for naive, predicted and reconciled"
	for _, v := range r.plan.Variants {
		served, udp := serverModels.has(v.Model), v.Transport == plan.UDP
		var key, why string
		switch {
		case machine.HasTickTime() && !served:
			key, why = "server.tick_time", builtIn
		case len(machine.Hitches) > 0 && !served:
			key, why = "a hitch of the server", builtIn
		case machine.Host != nil && !served:
			key, why = hostPath, builtIn
		case machine.HasUpload() && v.Model.Peer():
			key, why = "server.upload", "is for netcodes with a server"
		case machine.Host != nil && !udp:
			key, why = hostPath, `needs transport = "udp"`
		case machine.HasUpload() && !udp:
			key, why = "server.upload", `needs transport = "udp"`
		default:
			continue
		}
		return r.originOfServer(key).errorf("%s %s; remove it, or leave out the variant %q with --variants", key, why, v.Name)
	}
	return nil
}

// originOfServer returns where one of the server's keys is first set. Any other words stand for its hitch.
func (r *resolver) originOfServer(path string) *origin {
	for _, t := range append([]table{r.top}, r.tables[events]...) {
		if s := t.find(path); s != nil {
			return s.from
		}
		if who := t.find("player"); !isServerPath(path) && who != nil && who.value == plan.Server {
			return who.from
		}
	}
	return nil
}

// scheduleServer lays the events over the keys of [server].
func (r *resolver) scheduleServer(given table) {
	machine := &r.plan.Server
	base := plan.ServerSettings{Upload: link.Config{Queue: link.DefaultQueue}}
	applyServerKeys(&base, given)
	machine.ServerSettings = withoutIdleUpload(base)
	current, limited := machine.ServerSettings, base.Upload.Rate > 0
	changes := func(i int) bool { return len(r.events[i].server.settings) > 0 }
	for _, stretch := range overlay(base, r.events, changes, func(s *plan.ServerSettings, i int) { applyServerKeys(s, r.events[i].server) }) {
		if settings := withoutIdleUpload(stretch.settings); settings != current {
			machine.Changes = append(machine.Changes, plan.ServerChange{At: stretch.from, ServerSettings: settings})
			current, limited = settings, limited || settings.Upload.Rate > 0
		}
	}
	machine.Hitches = r.hitches(func(e *event) bool { return e.onServer })
	for _, name := range []string{"server.queue", "server.cross_traffic"} {
		inEvent := slices.ContainsFunc(r.events, func(e event) bool { return e.server.find(name) != nil })
		if !limited && (inEvent || given.find(name) != nil) {
			r.warnf("%s has no effect with no server.upload; set that too.", name)
		}
	}
}

func applyServerKeys(settings *plan.ServerSettings, t table) {
	for _, k := range serverKeys {
		if s := t.find("server." + k.name); s != nil {
			k.apply(settings, s.value)
		}
	}
}

// withoutIdleUpload drops the queue and the traffic of an upload that is no bottleneck.
func withoutIdleUpload(s plan.ServerSettings) plan.ServerSettings {
	if s.Upload.Rate == 0 {
		s.Upload = link.Config{}
	}
	return s
}

func (r *resolver) host(given *setting) error {
	if given == nil {
		return nil
	}
	name := given.value.(string)
	found, err := r.membersOf(name, given.from)
	if err != nil {
		return err
	}
	host := r.plan.Players[found[0]]
	switch {
	case len(found) > 1:
		return given.from.errorf("%q is a group of %d; name one of them, such as %q", name, len(found), host.Name)
	case host.JoinAt > 0 || host.LeaveAt > 0:
		return given.from.errorf("%q has join_at or leave_at, and a host must be there throughout; remove that key, or choose another host", name)
	case host.DriftPPM != 0:
		return given.from.errorf("%q has clock.drift_ppm, and the server's clock cannot drift; set it to 0 for the host", name)
	}
	r.plan.Server.Host = new(found[0])
	return nil
}

// resolvedServer returns the server's keys that a table sets, as the results show them.
func resolvedServer(t table) (shown plan.Table) {
	for _, k := range append(under("", serverKeys...), hostKey) {
		if s := t.find("server." + k.name); s != nil {
			shown.Add(k.name, k.kind.resolved(s.value))
		}
	}
	return shown
}
