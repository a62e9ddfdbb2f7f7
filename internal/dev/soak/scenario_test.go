package soak

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// dice writes a random scenario.
type dice struct {
	*rand.Rand
	text strings.Builder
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

func (d *dice) link(prefix string) {
	if d.sometimes(8, prefix+"netem", "delay 40ms 25ms distribution paretonormal loss gemodel 2% 20%", "delay 90ms reorder 25% gap 3 duplicate 4% limit 6", "delay 20ms 10ms rate 64kbit") ||
		d.sometimes(20, prefix+"trace", "testdata/trips.csv") || d.sometimes(20, prefix+"rate_trace", "testdata/capacity.down") {
		return
	}
	d.sometimes(1, prefix+"delay", "0ms", d.millis(30), d.millis(150), d.millis(150), d.millis(3000))
	if d.sometimes(2, prefix+"jitter", d.millis(10), d.millis(200)) {
		d.sometimes(2, prefix+"jitter_shape", "normal", "pareto")
	}
	d.sometimes(5, prefix+"ordered", true)
	if d.sometimes(2, prefix+"loss", "0.5%", "3%", "3%", "20%", "70%", "100%") {
		d.sometimes(3, prefix+"burst", "1ms", "80ms", "2s")
	}
	d.sometimes(5, prefix+"duplicate", "5%", "100%")
	if d.sometimes(5, prefix+"rate", "8kbit", "100kbit", "5Mbit") {
		d.sometimes(2, prefix+"queue", "100B", "3kB", "1MB")
	}
}

func (d *dice) machine() {
	d.sometimes(3, "frame_rate", 1, 24, 30, 50, 144, 500)
	d.sometimes(4, "clock.drift_ppm", -100_000, -300, 50, 20_000)
	d.sometimes(5, "clock.phase", "0ms", d.millis(20), d.millis(2000))
	d.sometimes(5, "script", "stop", "move left 1ms; wait 1ms", "move 3,0 300ms; attack; move up 200ms; skill", "goto 0,0; wait 90ms; attack")
}

func (d *dice) netcode(model string, direct bool) {
	tickRate := pick(d, 1, 10, 20, 30, 60, 60, 60, 64, 128, 500)
	d.line("[[variant]]\nmodel = %q\ntick_rate = %d", model, tickRate)
	d.sometimes(12, "transport", "quic-datagram", "quic-stream", "quic-mixed")
	d.sometimes(3, "input_rate", 1, 7, 20, 30, 500)
	if model != "naive" {
		d.sometimes(3, "blend_ticks", true)
	}
	if model == "lockstep" || model == "rollback" {
		if direct {
			d.line(`route = "direct"`)
		} else {
			d.sometimes(2, "route", "merged")
		}
		d.sometimes(2, "input_delay_ticks", 0, 1, 3, 12, 250, "auto")
		d.sometimes(3, "time_sync", false)
		if model == "rollback" {
			d.sometimes(2, "max_prediction", 0, 1, 20)
		}
		return
	}
	d.sometimes(2, "snapshot_rate", tickRate, 1+d.IntN(tickRate))
	d.sometimes(3, "input_copies", 1, 2, 5)
	d.sometimes(3, "remote", "snap", "extrapolate")
	d.sometimes(2, "interp_delay", "auto", "0ms", d.millis(300), "5s")
	if d.sometimes(2, "server_inputs", "buffered") {
		d.sometimes(2, "input_buffer_ticks", 0, 1, 4, 250)
	}
	d.sometimes(5, "validate_inputs", false)
	d.sometimes(4, "delta", false)
	radius := d.sometimes(3, "relevancy_radius", 0.5, 150, 800, 50_000)
	budget := d.sometimes(3, "snapshot_budget", "150B", "200B", "600B", "5kB")
	d.sometimes(3, "max_rewind", "0ms", d.millis(200), "5s")
	if model == "reconciled" {
		d.sometimes(3, "smoothing", "1ms", "150ms", "5s")
		// Each snapshot runs up to a second of ticks again, which takes too long at the highest rate. It also needs every entity.
		if tickRate > 128 || radius || budget || !d.sometimes(3, "predict", "all") {
			d.sometimes(5, "bug", "no-replay", "variable-dt", "double-apply", "wait-for-server", "no-trim")
		}
	}
}

// randomScenario returns the n-th scenario, which is valid.
func randomScenario(n int) string {
	d := &dice{Rand: rand.New(rand.NewPCG(uint64(n), 0))}
	game, model := pick(d, "arena", "arena", "duel", "rts", "soccer"), pick(d, "naive", "predicted", "reconciled", "lockstep", "rollback")
	first, second, direct := 1+d.IntN(3), 1+d.IntN(2), d.IntN(2) == 0
	if game == "duel" {
		first, second = 1, 1
	}
	d.line("seed = %d\nwarmup = %q\nduration = %q", n, pick(d, "0s", "1s"), pick(d, "1ms", "700ms", "4s", "4s", "4s", "14s"))
	d.line("[game]\nname = %q", game)
	if game == "rts" {
		d.sometimes(2, "units", 8, 30, 400)
	}
	if game == "arena" {
		d.sometimes(3, "size", 1000, 4000, 30_000)
	}
	d.line("[link]")
	d.link("")
	if d.IntN(3) == 0 {
		d.link("up.")
	}
	for i, count := range []int{first, second} {
		d.line("[[player]]\nname = \"%c\"\ncount = %d", 'a'+i, count)
		if model == "lockstep" || model == "rollback" {
			d.sometimes(3, "input_delay_ticks", 0, 1, 7, 250, "auto")
		}
		if d.machine(); !direct && d.IntN(2) == 0 {
			d.link("link.")
		}
	}
	for range d.IntN(4) {
		length := pick(d, 1, 300, 2000, 12_000)
		d.line("[[event]]\nat = %q\nfor = \"%dms\"", d.millis(4000), length)
		d.sometimes(3, "every", fmt.Sprint(max(length, 20), "ms"), fmt.Sprint(length+50, "ms"), fmt.Sprint(length+1500, "ms"))
		d.sometimes(2, "player", "a", "b")
		if !d.sometimes(3, "hitch", true) {
			d.link(pick(d, "link.", "link.up.", "link.down."))
		}
	}
	d.netcode(model, direct)
	return d.text.String()
}
