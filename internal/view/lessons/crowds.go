package lessons

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
)

// The lessons on matches of many players: who sees whom first, and who is told of whom.

var peeking = lesson{
	id: "peekers-advantage", title: "The peeker's advantage",
	scene: `<p>One player, the <dfn>holder</dfn>, stands still and aims at a corner. Another, the <dfn>peeker</dfn>, steps round it.
		Each fires on the first frame that shows the step, so their reflexes are equal. The server runs the shots as they arrive.</p>
		<p>Both predict their own moves, and draw the others {{n "match/interp_delay"}} ms in the past. Near players have a round trip of
		{{n "match/rtt.near"}} ms, and far players one of {{n "match/rtt.far"}} ms.</p>`,
	question: `What sets how much sooner the peeker's shot is run?`,
	choices: []choice{
		{"nothing", `Nothing: with equal reflexes it is a draw`, `It would be on one screen. But the peeker sees the step at once, and
			the holder only when the news has come.`},
		{"peeker", `The peeker's round trip`, `Players often blame a lagging peeker. But the step and the shot travel to the server
			together, so a slow link holds both back alike.`},
		{"holder", `The holder's round trip`, `The step must travel down the holder's link, and the answer back up it.`},
		{"both", `Both round trips, about equally`, `Both add to how late the holder sees the step. But the peeker's own shot
			is late by the peeker's share too, so that cancels out.`},
	},
	right: "holder",
	rule: func(f figures) string {
		base, gap := f["match/peek.near.near"], f["match/rtt.far"]-f["match/rtt.near"]
		matters := func(pair string) bool { return math.Abs(f["match/peek."+pair]-base) > gap/4 }
		switch peeker, holder := matters("far.near"), matters("near.far"); {
		case peeker && holder:
			return "both"
		case peeker:
			return "peeker"
		case holder:
			return "holder"
		case math.Abs(base) < 1000/f["match/tick_rate"]:
			return "nothing"
		}
		return ""
	},
	trials: []trial{{name: "match", scenario: "shooter", variant: "compensated", sets: "duration=6s warmup=2s frame_rate=60 " +
		"tick_rate=60 snapshot_rate=20 interp_delay=100ms server_inputs=arrival"}},
	playback: playback{
		watch: `The peeker steps round the corner and sees the holder at once. The holder sees it late: on their screen
			the peeker is still behind the wall.`,
		screens: []viewpoint{
			{"The peeker's screen", `round trip {{n "match/rtt.near"}} ms`, "match", 0},
			{"The holder's screen", `round trip {{n "match/rtt.far"}} ms`, "match", 1},
		},
		staging: []string{
			"player.near.count=1",
			"player.near.script=move up 400ms; wait 1800ms; move down 650ms; stop",
			"player.far.count=1",
			"player.far.script=move right 600ms; move left 200ms; stop",
		},
		subjects: []subject{{0, "peeker"}, {1, "holder"}}, layers: []scene.Layer{scene.Truth},
		// The wall ends level with the holder.
		wall: &wall{Left: -35, Top: -1000, Right: -15, Bottom: -70},
		from: 100 * time.Millisecond, length: 1100 * time.Millisecond, still: 600 * time.Millisecond, slow: true,
	},
	charts: []barChart{{"The peeker's lead", "ms", []bar{
		{label: "Near peeks at near", figure: "match/peek.near.near"},
		{label: "Far peeks at near", figure: "match/peek.far.near"},
		{label: "Near peeks at far", figure: "match/peek.near.far"},
		{label: "Far peeks at far", figure: "match/peek.far.far"},
	}}},
	explanation: `<p>The <dfn>peeker's advantage</dfn> is the holder's round trip, the interpolation delay, and some waiting for ticks and
		frames. Even between near players it is {{n "match/peek.near.near"}} ms. Lag compensation does not remove it: it decides
		whether a shot hits, and not whose comes first. On a slow link, be the one who moves.</p>`,
	live: []string{"link.rtt=150ms"},
	try:  `The others are drawn behind their true places. Lower the interpolation buffer, and see how much of that gap is left.`,
}

const shortRoyale = "duration=3s"

// midfield is a player who starts near the middle of the royale, so that the whole circle lies on the field.
const midfield = 44

var relevancy = lesson{
	id: "relevancy", title: "Relevancy",
	scene: `<p>{{n "all/players"}} players are spread over a large field. If every snapshot holds them all, each client receives
		{{n "all/down_kbps"}} kbit/s, mostly about players too far away to matter.</p>
		<p>So the server tells each client only of those within {{n "short/relevancy_radius"}} units. That is <dfn>relevancy</dfn>, and it
		cuts the traffic to {{n "short/down_kbps"}} kbit/s. Now a designer adds a rifle with a scope, and wants a radius of
		{{n "long/relevancy_radius"}} units.</p>`,
	question: `The radius doubles. What happens to each client's traffic?`,
	choices: []choice{
		{"little", `It grows only a little`, `That holds while a packet is mostly headers. In a crowd, the players in it outweigh those.`},
		{"double", `It about doubles`, `It would in a corridor. On a field the circle grows in two directions at once.`},
		{"more", `It grows to well over double`, `Twice the radius covers four times the ground, and the players on it.`},
	},
	right: "more",
	rule: func(f figures) string {
		return nearest(f["long/down_kbps"]/f["short/down_kbps"], map[string]float64{"little": 1, "double": 2, "more": 3})
	},
	trials: []trial{
		{name: "all", scenario: "royale", variant: "whole-world", sets: shortRoyale},
		{name: "short", scenario: "royale", variant: "radius", sets: shortRoyale},
		{name: "long", scenario: "royale", variant: "radius", sets: shortRoyale + " variant.radius.relevancy_radius=3000"},
	},
	playback: playback{
		watch: `The whole field, as your client knows it. You are told only of the players in your circle,
			and twice the radius holds far more than twice as many.`,
		screens: []viewpoint{
			{"The short radius", `{{n "short/relevancy_radius"}} units`, "short", midfield},
			{"Twice the radius", `{{n "long/relevancy_radius"}} units`, "long", midfield},
		},
		subjects: []subject{{midfield, you.Name}}, wholeField: true, layers: []scene.Layer{scene.Range},
		length: 3 * time.Second, still: time.Second, gauge: traffic,
	},
	charts: []barChart{{"Traffic to each client", "kbit/s", []bar{
		{label: "Everyone", figure: "all/down_kbps", yardstick: true},
		{label: "The short radius", figure: "short/down_kbps"},
		{label: "Twice the radius", figure: "long/down_kbps"},
	}}},
	explanation: `<p>Traffic follows the number of players in range, and rose to {{n "long/down_kbps"}} kbit/s. That is short of fourfold,
		because headers cost the same and a wide circle reaches past the field's edge.</p>
		<p>A radius promises nothing when everyone gathers in one place. For that, a server also gives each snapshot a
		<dfn>budget</dfn> of bytes, and sends distant players less often.</p>`,
	try: `It sends everyone here. For a radius in a crowd, watch the playback of <code>netlab run royale</code>.`,
}
