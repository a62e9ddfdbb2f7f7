package scenario

import (
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// This file declares every key. Parsing, --set, show, the resolved scenario,
// completion and the reference in docs/reference/scenarios.md all follow from it.

const (
	maxFileBytes = 1 << 20
	maxPlayers   = 256
	minPeers     = 2
	maxPeers     = 32
	maxRate      = 1000 // ticks, frames or snapshots a second
	maxDelay     = time.Minute
	maxDuration  = 24 * time.Hour
)

type key struct {
	name string
	kind kind
	// fallback is the default, or nil if the key has none.
	fallback any
	doc      string
}

var generalKeys = []key{
	{"title", oneLine, "", "The heading of the report."},
	{"duration", span(time.Millisecond, maxDuration), 30 * time.Second, "Measured time, after the warm-up."},
	{"warmup", span(0, time.Hour), 2 * time.Second, "Time played before anything is measured."},
	{"seed", whole(0, math.MaxInt), 1, "Decides every random draw of the first match."},
	{"seeds", whole(1, 100_000), 1, "Matches for each variant, with seeds seed, seed+1, ..."},
}

var (
	playersKey = key{"players", whole(1, maxPlayers), 2, "Alike players p1, p2, ...; in place of [[player]] tables."}
	budgetsKey = key{"budgets", budgetList, []plan.Budget(nil), `Bounds that each player must keep, such as "down_kbps <= 256".`}
	gameKey    = key{"name", identifier, "arena", "The game to play. The table's other keys are the game's own."}
)

// A machineKey is set for everyone at the top of a scenario, or on a [[player]].
type machineKey struct {
	key
	apply func(*plan.Player, any)
}

var machineKeys = []machineKey{
	{key{"frame_rate", whole(1, maxRate), 60, "Frames that a player's machine draws a second."},
		func(p *plan.Player, v any) { p.FrameRate = v.(int) }},
	{key{"script", commands, parsedScript{}, "What a player does; empty means the game's seeded bot."},
		func(p *plan.Player, v any) { p.Script = v.(parsedScript).steps }},
	{key{"clock.phase", span(0, 10*time.Second), nil, "When the first frame runs; unset draws it from the seed."},
		func(p *plan.Player, v any) { p.Phase = new(v.(time.Duration)) }},
	{key{"clock.drift_ppm", whole(-100_000, 100_000), 0, "How fast the clock runs, in parts per million above true time."},
		func(p *plan.Player, v any) { p.DriftPPM = v.(int) }},
	{key{"device.input", span(0, time.Second).quietly(), time.Duration(0), "The delay from the finger to the game."},
		func(p *plan.Player, v any) { p.InputLag = v.(time.Duration) }},
	{key{"device.display", span(0, time.Second).quietly(), time.Duration(0), "The delay from a finished frame to the eye."},
		func(p *plan.Player, v any) { p.DisplayLag = v.(time.Duration) }},
}

// These two stand for other link keys, and belong to a link as a whole.
var (
	presetKey = key{"preset", presetName(), nil, "A published link to start from. It discards the layers before it."}
	rttKey    = key{"rtt", span(0, 2*maxDelay), nil, "Round trip, half each way. One setting with delay."}
)

var traceHostKey = key{"trace_host", oneLine, nil, "The host to replay, where the trace beside it measured several."}

// starterKeys stand for other keys of a direction. In a table they apply in this order, after the preset.
var starterKeys = []key{
	{"netem", starterKind("netem's options", parseNetem), nil, "A tc netem line for each direction to start from. It discards the layers before it."},
	{"trace", traceKind(false), nil, "A capture of round trips to replay. It gives delay, jitter and loss."},
	{"rate_trace", traceKind(true), nil, "A Mahimahi trace whose capacity is replayed. It gives rate."},
}

// A linkKey describes one direction.
type linkKey struct {
	key
	// needs names the key without which this one does nothing.
	needs string
	apply func(*link.Config, any)
}

var linkKeys = [...]linkKey{
	{key{"delay", span(0, maxDelay), time.Duration(0), "One-way delay."}, "",
		func(c *link.Config, v any) { c.Delay = v.(time.Duration) }},
	{key{"jitter", span(0, maxDelay), time.Duration(0), "How much each packet's delay varies."}, "",
		func(c *link.Config, v any) { c.Jitter = v.(time.Duration) }},
	{key{"jitter_shape", choice("shape", link.Uniform, link.Normal, link.Pareto), string(link.Uniform), "uniform is ± jitter; for normal and pareto, jitter is the standard deviation."}, "jitter",
		func(c *link.Config, v any) { c.JitterShape = link.Shape(v.(string)) }},
	{key{"ordered", boolean, false, "Whether a packet waits for those sent before it."}, "",
		func(c *link.Config, v any) { c.Ordered = v.(bool) }},
	{key{"loss", share, 0.0, "Packets lost."}, "",
		func(c *link.Config, v any) { c.Loss = v.(float64) }},
	{key{"burst", span(time.Millisecond, time.Hour).orZero(), time.Duration(0), "Mean length of the bad periods that hold all the loss; 0 loses packets independently."}, "loss",
		func(c *link.Config, v any) { c.Burst = v.(time.Duration) }},
	{key{"duplicate", share, 0.0, "Packets sent twice."}, "",
		func(c *link.Config, v any) { c.Duplicate = v.(float64) }},
	{key{"rate", bitRate, int64(0), "Speed of the bottleneck; 0 means none."}, "",
		func(c *link.Config, v any) { c.Rate = v.(int64) }},
	{key{"queue", queueSize, int64(link.DefaultQueue), "The bottleneck's buffer. A packet that does not fit is dropped."}, "rate",
		func(c *link.Config, v any) { c.Queue = int(v.(int64)) }},
	{key{"cross_traffic", crossRate.quietly(), int64(0), "Other packets that enter the bottleneck, at a steady rate."}, "rate",
		func(c *link.Config, v any) { c.CrossTraffic = v.(int64) }},
}

// A serverKey is set in [server], or for a time by an [[event]].
type serverKey struct {
	key
	apply func(*plan.ServerSettings, any)
}

var serverKeys = []serverKey{
	{key{"tick_time", span(0, time.Second), time.Duration(0), "How long a tick takes to compute."},
		func(s *plan.ServerSettings, v any) { s.TickTime = v.(time.Duration) }},
	{key{"upload", bitRate, int64(0), "Speed of one bottleneck that all of the server's packets share; 0 means none."},
		func(s *plan.ServerSettings, v any) { s.Upload.Rate = v.(int64) }},
	{key{"queue", queueSize, int64(link.DefaultQueue), "That bottleneck's buffer. A packet that does not fit is dropped."},
		func(s *plan.ServerSettings, v any) { s.Upload.Queue = int(v.(int64)) }},
	{key{"cross_traffic", crossRate, int64(0), "Other packets that enter that bottleneck, at a steady rate."},
		func(s *plan.ServerSettings, v any) { s.Upload.CrossTraffic = v.(int64) }},
}

var hostKey = key{"host", identifier, nil, "The player on whose machine the server runs; unset gives it its own. No event can change it."}

// A family is the models to which a netcode key applies.
type family struct {
	name string
	has  func(plan.Model) bool
}

var (
	withPrograms = family{"programs and all", func(plan.Model) bool { return true }}
	allModels    = family{"all", func(m plan.Model) bool { return slices.Contains(plan.Models, m) }}
	serverModels = family{"server", func(m plan.Model) bool { return allModels.has(m) && !m.Peer() }}
	peerModels   = family{"peer", plan.Model.Peer}
	// delayers are the models that can hold their own inputs back.
	delayers = family{"peer and reconciled", func(m plan.Model) bool { return m.Peer() || m.Traits().Replays }}
)

// ownersOf returns the models that declare a key as their own.
func ownersOf(key string) family {
	owns := func(m plan.Model) bool { return m.Owns(key) }
	return family{plan.OneOf(plan.ModelsThat(owns)), owns}
}

// A netcodeKey is set in [netcode], or on a [[variant]].
type netcodeKey struct {
	key
	models family
	apply  func(*plan.Variant, any)
}

var netcodeKeys = []netcodeKey{
	{key{"tick_rate", whole(1, maxRate), 60, "Simulation ticks a second."}, withPrograms,
		func(n *plan.Variant, v any) { n.TickRate = v.(int) }},
	{key{"input_copies", whole(1, 250).or("unacked", plan.Unacked), plan.Unacked, "Packets in which each input rides; unacked is all until it is acknowledged, which peers need."}, allModels,
		func(n *plan.Variant, v any) { n.InputCopies = v.(int) }},
	{key{"input_rate", whole(1, maxRate).or("none", 0), 0, "The most packets that a player sends a second; none is one on each frame that ran a tick."}, allModels,
		func(n *plan.Variant, v any) { n.InputRate = v.(int) }},
	{key{"transport", transports(), string(plan.UDP), "What carries messages. quic-mixed has inputs on a stream and snapshots as datagrams."}, allModels,
		func(n *plan.Variant, v any) { n.Transport = plan.Transport(v.(string)) }},
	{key{"timeout", span(time.Millisecond, time.Hour).or("never", time.Duration(0)).quietly(), time.Duration(0), "The silence after which either end gives a connection up."}, allModels,
		func(n *plan.Variant, v any) { n.Timeout = v.(time.Duration) }},
	{key{"packet_overhead", bounded(0, 1000, units.ParseSize, units.FormatSize).quietly(), int64(0), "Added to each packet, such as an engine's header or a cipher's tag."}, allModels,
		func(n *plan.Variant, v any) { n.PacketOverhead = int(v.(int64)) }},
	{key{"rejoin", boolean.quietly(), false, "Whether a client that was dropped dials again until it is let in."}, serverModels,
		func(n *plan.Variant, v any) { n.Rejoin = v.(bool) }},
	{key{"entity_size", bounded(0, 1000, units.ParseSize, units.FormatSize).quietly(), int64(0), "The least that each entity takes when it is sent."}, serverModels,
		func(n *plan.Variant, v any) { n.EntitySize = int(v.(int64)) }},
	{key{"snapshot_rate", whole(1, maxRate), 20, "Snapshots a second, at most the tick rate. The default drops to a lower tick rate."}, serverModels,
		func(n *plan.Variant, v any) { n.SnapshotRate = v.(int) }},
	{key{"delta", boolean, true, "Whether a snapshot is encoded against the last acknowledged one."}, serverModels,
		func(n *plan.Variant, v any) { n.Delta = v.(bool) }},
	{key{"remote", choice("way to draw others", plan.Interpolate, plan.Snap, plan.Extrapolate), string(plan.Interpolate), "How other players are drawn: between two snapshots, at the newest, or ahead of it."}, serverModels,
		func(n *plan.Variant, v any) { n.Remote = plan.Remote(v.(string)) }},
	{key{"interp_delay", span(0, 5*time.Second).or("auto", time.Duration(plan.Auto)), 100 * time.Millisecond, "How far behind the snapshots' mean arrival interpolated players are drawn; auto follows jitter and loss."}, serverModels,
		func(n *plan.Variant, v any) { n.InterpDelay = v.(time.Duration) }},
	{key{"server_inputs", choice("way to apply inputs", "arrival", "buffered"), "arrival", "Apply all inputs that have arrived; or one a tick from a buffer, with the client's clock steered."}, serverModels,
		func(n *plan.Variant, v any) { n.Buffered = v == "buffered" }},
	{key{"input_buffer_ticks", whole(0, 250).or("auto", plan.Auto), plan.Auto, "The depth that buffered inputs aim for."}, serverModels,
		func(n *plan.Variant, v any) { n.InputBufferTicks = v.(int) }},
	{key{"validate_inputs", boolean, true, "Whether the server rejects an input that the game calls illegal."}, serverModels,
		func(n *plan.Variant, v any) { n.ValidateInputs = v.(bool) }},
	{key{"max_rewind", span(0, 5*time.Second), time.Second, "How far lag compensation rewinds to what a shooter saw; 0 turns it off."}, serverModels,
		func(n *plan.Variant, v any) { n.MaxRewind = v.(time.Duration) }},
	{key{"relevancy_radius", number(0.001, 1e9).or("none", 0.0), 0.0, "Entities further than this from a player's focus are not sent to them. In game units."}, serverModels,
		func(n *plan.Variant, v any) { n.RelevancyRadius = v.(float64) }},
	{key{"snapshot_budget", bounded(1, 8e6, units.ParseSize, units.FormatSize).or("none", int64(0)), int64(0), "The most payload in one snapshot. What does not fit waits, by priority."}, serverModels,
		func(n *plan.Variant, v any) { n.SnapshotBudget = int(v.(int64)) }},
	{key{"predict", choice("thing to predict", "own", "all"), "own", "What the client runs ahead: its own inputs; or the others too, on their last inputs, and the world."}, ownersOf("predict"),
		func(n *plan.Variant, v any) {
			if v == "all" {
				n.PredictAll, n.Remote, n.InterpDelay = true, "", 0
			}
		}},
	{key{"smoothing", span(0, 5*time.Second), time.Duration(0), "The time over which a correction fades on screen."}, ownersOf("smoothing"),
		func(n *plan.Variant, v any) { n.Smoothing = v.(time.Duration) }},
	{key{"blend_ticks", boolean, false, "Whether what the player's machine simulates is drawn between its last two ticks."}, ownersOf("blend_ticks"),
		func(n *plan.Variant, v any) { n.BlendTicks = v.(bool) }},
	{key{"route", choice("route", "relay", "direct", "merged"), "relay", "Through the server, over two links; over one link for each pair; or through a server that sends one packet a tick."}, peerModels,
		func(n *plan.Variant, v any) { n.Direct, n.Merged = v == "direct", v == "merged" }},
	{key{ownDelayKey.name, ownDelayKey.kind, plan.Auto, "An input sampled at tick n runs at tick n + this. Rollback's default is 2, and reconciled's 0."}, delayers,
		func(n *plan.Variant, v any) { n.InputDelayTicks = v.(int) }},
	{key{"max_prediction", whole(0, 250), 7, "Ticks that a peer may run on guesses before it stalls."}, ownersOf("max_prediction"),
		func(n *plan.Variant, v any) { n.MaxPrediction = v.(int) }},
	{key{"time_sync", boolean, true, "Whether a peer that runs ahead slows down."}, peerModels,
		func(n *plan.Variant, v any) { n.TimeSync = v.(bool) }},
	{key{"bug", choice("bug", plan.Bugs...), string(plan.NoBug), "A classic mistake to make. The last two are the peers', and the others reconciled's."}, allModels,
		func(n *plan.Variant, v any) { n.Bug = plan.Bug(v.(string)) }},
}

// netcodeNeeds has the netcode keys that do nothing without another's value.
var netcodeNeeds = []struct {
	name string
	plan.Condition
}{
	{"remote", plan.PredictingOwn}, {"interp_delay", plan.Interpolating}, {"input_buffer_ticks", plan.Buffering}, {"input_copies", plan.Unreliable},
	{"rejoin", plan.TimingOut},
}

var ownDelayKey = key{"input_delay_ticks", whole(0, 250).or("auto", plan.Auto), nil, "This peer's own input delay, in every peer variant; unset means the variant's."}

var (
	joinKey  = key{"join_at", span(0, maxDuration), nil, "When the player first dials, from the end of the warm-up; unset means connected from the start."}
	leaveKey = key{"leave_at", span(time.Millisecond, maxDuration), nil, "When the player goes for good, from the end of the warm-up; unset means never."}
)

var playerKeys = []key{
	{"name", identifier, nil, "The player's name, or with count the group's. Required."},
	{"count", whole(1, maxPlayers), nil, "Makes a group of this many, numbered from 1: eu1, eu2, ..."},
	ownDelayKey,
	joinKey,
	leaveKey,
}

var pathKeys = []key{
	{"name", identifier, nil, "For --set; unset joins the two ends, as in eu-us."},
	{"between", twoNames, nil, "The players or groups at the two ends. Required."},
}

var eventKeys = []key{
	{"name", identifier, nil, "For charts and --set; unset means event1, event2, ..."},
	{"at", span(0, maxDuration), time.Duration(0), "When it starts, from the end of the warm-up."},
	{"for", span(time.Millisecond, maxDuration), nil, "How long it lasts. Required, unless it only rebinds."},
	{"every", span(time.Millisecond, maxDuration), nil, "The time from one start to the next, at least its length; unset means once."},
	{"random", boolean.quietly(), false, "Whether each match's seed draws the starts after the first, with every as their mean."},
	{"player", identifier, nil, "The player or group that it strikes, or server; unset means every player."},
	{"hitch", boolean, false, "Whether that machine freezes."},
	{"hold", boolean.quietly(), false, "Whether the player's packets wait, both ways, and leave together at the end."},
	{"rebind", boolean.quietly(), false, "Whether a real client's packets come from a new port from now on. For playtest and proxy."},
}

var variantKeys = []key{
	{"name", identifier, nil, "For results and flags; unset means the model's name."},
	{"model", choice("model", plan.Models...), nil, "The kind of netcode. Required, unless the name is a model's."},
}
