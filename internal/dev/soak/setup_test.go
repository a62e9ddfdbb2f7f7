package soak

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// keys is one TOML table.
type keys map[string]any

func (k keys) String() string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(k)) {
		value := k[key]
		if d, ok := value.(time.Duration); ok {
			value = fmt.Sprintf("%gms", millis(d))
		}
		fmt.Fprintf(&text, "%s = %#v\n", key, value)
	}
	return text.String()
}

// setup is a scenario with one variant, for a relation to draw and then vary.
type setup struct {
	top, netcode    keys
	players, events []keys
}

func (s setup) String() string {
	text := s.top.String()
	for _, player := range s.players {
		text += "[[player]]\n" + player.String()
	}
	for _, event := range s.events {
		text += "[[event]]\n" + event.String()
	}
	return text + "[[variant]]\n" + s.netcode.String()
}

func (s setup) clone() setup {
	c := setup{top: maps.Clone(s.top), netcode: maps.Clone(s.netcode), events: slices.Clone(s.events)}
	for _, player := range s.players {
		c.players = append(c.players, maps.Clone(player))
	}
	return c
}

// with returns a copy that has another value for one netcode key.
func (s setup) with(key string, value any) setup {
	c := s.clone()
	c.netcode[key] = value
	return c
}

func (s setup) seeded(seed int) setup {
	c := s.clone()
	c.top["seed"] = seed
	return c
}

func (s setup) setAll(key string, value any) {
	for _, player := range s.players {
		player[key] = value
	}
}

// leavePhasesToSeed makes players with the same keys alike over many seeds.
func (s setup) leavePhasesToSeed() {
	for _, player := range s.players {
		delete(player, "clock.phase")
	}
}

const ms = time.Millisecond

func millis(d time.Duration) float64 { return float64(d) / float64(ms) }

func (s setup) peers() bool             { return slices.Contains(peerModels, s.netcode["model"].(string)) }
func (s setup) direct() bool            { return s.netcode["route"] == "direct" }
func (s setup) name(player int) string  { return s.players[player]["name"].(string) }
func (s setup) rtt() time.Duration      { return s.top["link.rtt"].(time.Duration) }
func (s setup) duration() time.Duration { return s.top["duration"].(time.Duration) }
func (s setup) tickRate() int           { return s.netcode["tick_rate"].(int) }
func (s setup) tick() time.Duration     { return time.Second / time.Duration(s.tickRate()) }
func (s setup) ticksDue() float64       { return s.duration().Seconds() * float64(s.tickRate()) }

// ticks returns the whole ticks that cover a span.
func (s setup) ticks(span time.Duration) int {
	return int((span*time.Duration(s.tickRate()) + time.Second - 1) / time.Second)
}

func (s setup) frame(player int) time.Duration {
	return time.Second / time.Duration(s.players[player]["frame_rate"].(int))
}

func (s setup) longestFrame() (longest time.Duration) {
	for player := range s.players {
		longest = max(longest, s.frame(player))
	}
	return longest
}

// path is the longest way from one player to another on clean links.
func (s setup) path() time.Duration {
	if s.netcode["route"] == "merged" {
		return s.shortestPath() + s.tick()
	}
	return s.shortestPath()
}

// shortestPath is that of an input which reaches a turn server just as a turn leaves.
func (s setup) shortestPath() time.Duration {
	if s.direct() {
		return s.rtt() / 2
	}
	return s.rtt()
}

// held is the longest that input_rate keeps an input back: until the last tick or frame of its packet.
func (s setup) held() (longest time.Duration) {
	rate, limited := s.netcode["input_rate"].(int)
	for i, player := range s.players {
		if frameRate := player["frame_rate"].(int); limited && frameRate > rate {
			ticks := (s.tickRate() + rate - 1) / rate
			frames := (ticks*frameRate + s.tickRate() - 1) / s.tickRate()
			longest = max(longest, min(time.Duration(ticks-1)*s.tick(), time.Duration(frames-1)*s.frame(i)))
		}
	}
	return longest
}

// anyInputRate limits the packets in half of the setups.
func (s setup) anyInputRate(t *rapid.T) {
	if oneOf(t, "paced", false, true) {
		s.netcode["input_rate"] = rapid.OneOf(rapid.SampledFrom([]int{20, 30, 60}), rapid.IntRange(10, 128)).Draw(t, "input rate")
	}
}

// ampleDelay is an input delay with which lockstep has no reason to stall on a clean link.
func (s setup) ampleDelay() int { return s.ticks(s.held() + s.path() + 2*s.longestFrame()) }

var (
	serverModels = []string{"reconciled", "naive", "predicted"}
	peerModels   = []string{"lockstep", "rollback"}
	allModels    = slices.Concat(serverModels, peerModels)
)

func oneOf[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func between(t *rapid.T, label string, least, most int) int {
	return rapid.IntRange(least, most).Draw(t, label)
}

func span(t *rapid.T, label string, leastMS, mostMS int) time.Duration {
	return time.Duration(between(t, label, leastMS, mostMS)) * ms
}

func anyFrameRate(t *rapid.T) int {
	return rapid.OneOf(rapid.SampledFrom([]int{60, 30, 120, 144, 240}), rapid.IntRange(30, 240)).Draw(t, "frame rate")
}

func anyTickRate(t *rapid.T) int {
	return rapid.OneOf(rapid.SampledFrom([]int{60, 20, 128, 30, 10, 64}), rapid.IntRange(10, 128)).Draw(t, "tick rate")
}

// ordinary draws settings that a studio might ship, on clean and equal links. Players p1, p2, ... do not collide.
func ordinary(t *rapid.T, models ...string) setup {
	s := setup{
		top: keys{
			"seed": between(t, "seed", 1, 1000), "warmup": 5 * time.Second, "duration": 10 * time.Second, "game.collisions": false,
			"link.rtt": oneOf(t, "round trip", 60*ms, 0, 20*ms, 100*ms, 160*ms, 240*ms) + span(t, "and", 0, 40),
		},
		netcode: keys{"model": oneOf(t, "model", models...), "tick_rate": anyTickRate(t)},
	}
	if s.peers() {
		s.netcode["route"] = oneOf(t, "route", "relay", "direct", "merged")
	}
	frameRate, mixed := anyFrameRate(t), oneOf(t, "mixed frame rates", false, true)
	for i := range between(t, "players", 2, 8) {
		if mixed && i > 0 {
			frameRate = anyFrameRate(t)
		}
		player := keys{"name": fmt.Sprint("p", i+1), "frame_rate": frameRate}
		if oneOf(t, "fixed phase", false, true) {
			player["clock.phase"] = span(t, "phase", 0, 100)
		}
		s.players = append(s.players, player)
	}
	return s
}

// anyNetcode draws the keys of the setup's model that leave a clean link without trouble.
func (s setup) anyNetcode(t *rapid.T) {
	s.anyInputRate(t)
	if s.peers() {
		s.netcode["input_delay_ticks"] = oneOf[any](t, "input delay", "auto", s.ampleDelay())
		s.netcode["time_sync"] = oneOf(t, "time sync", true, false)
		return
	}
	s.netcode["snapshot_rate"] = min(s.tickRate(), oneOf(t, "snapshot rate", 20, 30, 60, 128))
	s.netcode["server_inputs"] = oneOf(t, "server inputs", "arrival", "buffered")
	s.netcode["remote"] = oneOf(t, "remote", "interpolate", "snap", "extrapolate")
}

// anyPicture draws the keys that change what a screen is sent or shows, for relations that hold whatever that is.
func (s setup) anyPicture(t *rapid.T) {
	model := plan.Model(s.netcode["model"].(string))
	if model.Owns("blend_ticks") {
		s.netcode["blend_ticks"] = oneOf(t, "blend ticks", false, true)
	}
	if model.Owns("predict") && oneOf(t, "predict all", false, true) {
		s.netcode["predict"] = "all"
	} else if !s.peers() {
		s.netcode["relevancy_radius"] = oneOf[any](t, "radius", "none", 800, 50_000)
		s.netcode["snapshot_budget"] = oneOf(t, "snapshot budget", "none", "150B", "600B")
	}
}

// anyMachines draws the keys of devices, packets and the server, with values that leave a match without trouble.
func (s setup) anyMachines(t *rapid.T) {
	s.top["device.input"], s.top["device.display"] = oneOf(t, "input lag", 0, 8*ms), oneOf(t, "display lag", 0, 20*ms)
	s.netcode["packet_overhead"] = oneOf(t, "overhead", "0B", "24B")
	s.netcode["timeout"] = oneOf(t, "timeout", "never", "5s")
	if s.peers() {
		return
	}
	s.netcode["rejoin"], s.netcode["entity_size"] = oneOf(t, "rejoin", false, true), oneOf(t, "entity size", "0B", "40B")
	s.top["server.tick_time"] = oneOf(t, "tick time", 0, 4*ms)
	if s.netcode["model"] == "reconciled" {
		s.netcode["input_delay_ticks"] = oneOf(t, "own input delay", 0, 2)
	}
}

// anyTrouble draws what players share, and what comes and goes, for relations that hold whatever happens in a match.
func (s *setup) anyTrouble(t *rapid.T) {
	if oneOf(t, "cross traffic", false, true) {
		s.top["link.rate"], s.top["link.cross_traffic"] = "2Mbit", oneOf(t, "cross rate", "1Mbit", "1900kbit")
	}
	if oneOf(t, "holds", false, true) {
		s.events = append(s.events, keys{"at": 200 * ms, "for": 150 * ms, "every": time.Second, "random": true, "hold": true, "player": "p1"})
	}
	if s.peers() {
		return
	}
	if oneOf(t, "upload", false, true) {
		s.top["server.upload"], s.top["server.queue"], s.top["server.cross_traffic"] = "5Mbit", "32kB", oneOf(t, "server's cross rate", "0bit", "2Mbit")
	}
	if oneOf(t, "hosted", false, true) {
		s.top["server.host"] = "p1"
	}
}

// anyWeather gives every link some jitter and loss, or none.
func (s setup) anyWeather(t *rapid.T) {
	s.top["link.jitter"] = min(s.rtt()/2, oneOf(t, "jitter", 0, 5*ms, 20*ms))
	s.top["link.loss"] = oneOf(t, "loss", "0%", "2%", "10%")
}
