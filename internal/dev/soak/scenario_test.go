package soak

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// dice writes a random scenario.
type dice struct {
	*rand.Rand
	text strings.Builder
	// Some keys need a server model, some need UDP, and a host's clock cannot drift.
	served, udp, hosted bool
}

func pick[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *dice) line(format string, args ...any) { fmt.Fprintf(&d.text, format+"\n", args...) }

// sometimes sets a key to one of some values, once in n times.
func (d *dice) sometimes(n int, key string, values ...any) bool {
	if d.IntN(n) > 0 {
		return false
	}
	d.line("%s = %#v", key, pick(d, values...))
	return true
}

func (d *dice) millis(most int) string { return fmt.Sprintf("%dms", d.IntN(most+1)) }

var catalog = scenario.Catalog()

var netemLines = []any{
	"delay 40ms 25ms distribution paretonormal loss gemodel 2% 20%",
	"delay 90ms reorder 25% gap 3 duplicate 4% limit 6",
	"delay 20ms 10ms rate 64kbit",
	"delay 30ms 5ms distribution normal loss 5% rate 200kbit 38",
	"loss gemodel 5% 30% 80% 1% rate 1mbit -20 limit 2",
}

// wholeLink writes the keys of both directions, and sometimes of one.
func (d *dice) wholeLink(prefix string) {
	switch d.IntN(10) {
	case 0:
		d.line("%spreset = %q", prefix, pick(d, catalog.Presets...).Name)
	case 1:
		d.line("%srtt = %q", prefix, d.millis(300))
	default:
		d.link(prefix)
	}
	if d.IntN(4) == 0 {
		d.link(prefix + pick(d, "up.", "down."))
	}
}

// link draws delay and jitter from few values, because planning sends 400,000 packets to warn of each new pair that reaches below zero.
func (d *dice) link(prefix string) {
	if d.sometimes(60, prefix+"trace", "testdata/hosts.csv") {
		d.line("%strace_host = %q", prefix, pick(d, "near", "far"))
		return
	}
	if d.sometimes(8, prefix+"netem", netemLines...) ||
		d.sometimes(20, prefix+"trace", "testdata/trips.csv") || d.sometimes(20, prefix+"rate_trace", "testdata/capacity.down") {
		return
	}
	d.sometimes(1, prefix+"delay", "0ms", "1ms", "7ms", "16ms", "25ms", "33ms", "50ms", "71ms", "100ms", "149ms", "420ms", "1100ms", "2900ms")
	if d.sometimes(2, prefix+"jitter", "1ms", "4ms", "9ms", "45ms", "200ms") {
		d.sometimes(2, prefix+"jitter_shape", "uniform", "normal", "pareto")
	}
	d.sometimes(4, prefix+"ordered", true, true, false)
	if d.sometimes(2, prefix+"loss", "0.5%", "3%", "3%", "20%", "20%", "70%", "100%") {
		d.sometimes(3, prefix+"burst", "1ms", "80ms", "2s")
	}
	d.sometimes(5, prefix+"duplicate", "5%", "100%")
	if d.sometimes(5, prefix+"rate", "8kbit", "100kbit", "5Mbit") {
		d.sometimes(2, prefix+"queue", "100B", "3kB", "1MB")
		d.sometimes(3, prefix+"cross_traffic", "4kbit", "90kbit", "6Mbit")
	}
}

// often returns the usual values several times over, so that the costly ones are seldom picked.
func often[T any](usual []T, costly ...T) []T { return append(slices.Repeat(usual, 4), costly...) }

func (d *dice) machine() {
	d.sometimes(3, "frame_rate", often([]any{1, 24, 30, 50, 144}, 500)...)
	if !d.hosted {
		d.sometimes(4, "clock.drift_ppm", -100_000, -300, 50, 20_000)
	}
	d.sometimes(6, "device.input", "1ms", "8ms", "1s")
	d.sometimes(6, "device.display", "1ms", "20ms", "1s")
	d.sometimes(5, "clock.phase", "0ms", d.millis(20), d.millis(2000))
	d.sometimes(5, "script", often([]any{"stop", "move 3,0 300ms; attack; move up 200ms; skill", "goto 0,0; wait 90ms; attack"}, "move left 1ms; wait 1ms")...)
	d.budgets()
}

func (d *dice) budgets() {
	if d.IntN(4) == 0 {
		d.line("budgets = [%q]", pick(d, "down_kbps <= 40", "game_speed >= 0.99", "input_delay_ms.p95 <= 80", "remote_delay_ms.mean <= 200",
			"own_error.max <= 10", "inputs_lost_pct <= 1", "peeker_advantage_ms <= 50"))
	}
}

func (d *dice) netcode(model plan.Model, direct bool) {
	tickRate := pick(d, often([]int{1, 10, 20, 30, 30, 60, 60, 64}, 128, 128, 500)...)
	d.line("[[variant]]\nmodel = %q\ntick_rate = %d", model, tickRate)
	d.sometimes(5, "name", "mine")
	d.budgets()
	if !d.udp {
		d.sometimes(6, "transport", "udp", "quic-datagram", "quic-stream", "quic-mixed")
	} else if d.sometimes(2, "timeout", "never", "1ms", "90ms", "400ms", "400ms", "1500ms") && d.served {
		d.sometimes(2, "rejoin", true, true, true, false)
	}
	d.sometimes(6, "packet_overhead", "1B", "24B", "1kB")
	d.sometimes(3, "input_rate", "none", 1, 7, 20, 30, 500)
	if model.Owns("blend_ticks") {
		d.sometimes(2, "blend_ticks", true, true, false)
	}
	if model.Peer() {
		d.peers(model, direct)
	} else {
		d.server(model, tickRate)
	}
}

func (d *dice) peers(model plan.Model, direct bool) {
	if direct {
		d.line(`route = "direct"`)
	} else {
		d.sometimes(1, "route", "relay", "merged")
	}
	d.sometimes(2, "input_delay_ticks", 0, 1, 3, 12, 250, "auto")
	d.sometimes(2, "time_sync", false, false, true)
	d.sometimes(15, "bug", "none", "unseeded-random", "unsorted-inputs")
	if model.Owns("max_prediction") {
		d.sometimes(2, "max_prediction", 0, 1, 20)
	}
}

func (d *dice) server(model plan.Model, tickRate int) {
	d.sometimes(2, "snapshot_rate", tickRate, 1+d.IntN(tickRate))
	d.sometimes(3, "input_copies", "unacked", 1, 2, 5)
	d.sometimes(2, "remote", "interpolate", "snap", "extrapolate")
	d.sometimes(2, "interp_delay", "auto", "0ms", d.millis(300), "5s")
	if d.sometimes(2, "server_inputs", "buffered", "buffered", "buffered", "arrival") {
		d.sometimes(2, "input_buffer_ticks", "auto", 0, 1, 4, 250)
	}
	d.sometimes(4, "validate_inputs", false, false, true)
	d.sometimes(3, "delta", false, false, true)
	d.sometimes(3, "max_rewind", "0ms", d.millis(200), "5s")
	if model.Traits().Replays {
		d.sometimes(3, "input_delay_ticks", 0, 1, 3, 12, 250)
	}
	d.sometimes(6, "entity_size", "1B", "40B", "64B")
	if model.Owns("smoothing") {
		d.sometimes(3, "smoothing", "1ms", "150ms", "5s")
	}
	// Each snapshot runs up to a second of ticks again, which takes too long at the highest rate. The keys below cannot go with it.
	if model.Owns("predict") && tickRate <= 128 && d.sometimes(3, "predict", "all", "all", "all", "own") {
		return
	}
	d.sometimes(3, "relevancy_radius", "none", 0.5, 150, 800, 50_000)
	d.sometimes(3, "snapshot_budget", "none", "150B", "200B", "600B", "5kB")
	if bugs := model.Traits().Bugs; len(bugs) > 0 {
		d.sometimes(4, "bug", pick(d, bugs...))
	}
}

func (d *dice) game(name string) {
	d.line("[game]\nname = %q", name)
	switch name {
	case "rts":
		d.sometimes(1, "units", often([]any{8, 30, 50}, 200, 400)...)
	case "arena":
		d.sometimes(2, "size", 0, 1000, 4000, 30_000)
		d.sometimes(4, "speed", 10, 600, 10_000)
		d.sometimes(4, "collisions", false, false, true)
	}
}

// groups writes the players a and b. Where their links differ, a direct route needs a path for each pair.
func (d *dice) groups(counts [2]int, duration time.Duration, direct bool) {
	paths := direct && d.IntN(2) == 0
	for i, count := range counts {
		d.line("[[player]]\nname = \"%c\"\ncount = %d", 'a'+i, count)
		if !d.served {
			d.sometimes(3, "input_delay_ticks", 0, 1, 7, 250, "auto")
		}
		if d.udp && (i > 0 || !d.hosted) {
			d.visit(duration)
		}
		d.machine()
		if (paths || !direct) && d.IntN(2) == 0 {
			d.wholeLink("link.")
		}
	}
	if !paths {
		return
	}
	for _, ends := range []string{"aa", "bb", pick(d, "ab", "ba")} {
		d.line("[[path]]\nbetween = [\"%c\", \"%c\"]", ends[0], ends[1])
		d.sometimes(4, "name", ends)
		d.wholeLink("link.")
	}
}

func (d *dice) visit(duration time.Duration) {
	length, joins := int(duration.Milliseconds()), 0
	if d.served && d.IntN(3) == 0 {
		joins = d.IntN(length)
		d.line(`join_at = "%dms"`, joins)
	}
	d.sometimes(4, "leave_at", fmt.Sprint(joins+1+d.IntN(length), "ms"))
}

func (d *dice) serverMachine() {
	d.sometimes(3, "server.tick_time", "100us", "4ms", "25ms", "1s")
	if d.udp && d.sometimes(3, "server.upload", "8kbit", "300kbit", "5Mbit") {
		d.sometimes(2, "server.queue", "100B", "3kB", "1MB")
		d.sometimes(2, "server.cross_traffic", "4kbit", "250kbit", "6Mbit")
	}
}

func (d *dice) events(players []any, duration time.Duration) {
	for i := range d.IntN(4) {
		length := pick(d, 1, 100, 300, 300, 2000, 12_000)
		d.line("[[event]]\nat = %q\nfor = \"%dms\"", d.millis(int(duration.Milliseconds())), length)
		d.sometimes(4, "name", fmt.Sprint("trouble", i))
		if d.sometimes(3, "every", fmt.Sprint(max(length, 20), "ms"), fmt.Sprint(length+50, "ms"), fmt.Sprint(length+1500, "ms")) {
			d.sometimes(2, "random", true)
		}
		d.sometimes(20, "rebind", false) // only a real game has a port
		if d.served && d.IntN(5) == 0 {
			d.line("player = \"server\"\nhitch = %v", d.IntN(2) == 0)
			d.serverMachine()
			continue
		}
		d.sometimes(2, "player", players...)
		if !d.sometimes(3, "hitch", true) && !d.sometimes(4, "hold", true) {
			d.link(pick(d, "link.", "link.up.", "link.down."))
		}
	}
}

// randomScenario returns the n-th scenario, which is valid.
func randomScenario(n int) string {
	d := &dice{Rand: rand.New(rand.NewPCG(uint64(n), 0))}
	game, model := pick(d, "arena", "arena", "duel", "rts", "soccer"), pick(d, plan.Models...)
	counts, direct := [2]int{pick(d, often([]int{1, 1, 2, 3}, 6)...), 1 + d.IntN(2)}, model.Peer() && d.IntN(3) == 0
	if game == "duel" {
		counts = [2]int{1, 1}
	}
	// The longest outlasts the buffers that hold ten seconds.
	duration := pick(d, often([]time.Duration{700 * ms, 2 * time.Second, 3 * time.Second, 4 * time.Second}, ms, ms, 14*time.Second, 14*time.Second)...)
	d.line("seed = %d\nwarmup = %q\nduration = %q", n, pick(d, "0s", "1s"), duration)
	d.sometimes(20, "seeds", 2)
	d.sometimes(20, "title", "A soak")
	d.served, d.udp = !model.Peer(), d.IntN(2) == 0
	d.hosted = d.served && d.udp && d.IntN(4) == 0
	alike := d.sometimes(8, "players", counts[0]+counts[1])
	if alike {
		d.machine()
	}
	if d.served && d.IntN(2) == 0 {
		d.serverMachine()
	}
	if d.hosted && alike {
		d.line(`server.host = "p1"`)
	} else if d.hosted {
		d.line(`server.host = "a1"`)
	}
	d.game(game)
	d.line("[link]")
	d.wholeLink("")
	if alike {
		d.events([]any{"p1", "p2"}, duration)
	} else {
		d.groups(counts, duration, direct)
		d.events([]any{"a", "b"}, duration)
	}
	d.netcode(model, direct)
	return d.text.String()
}
