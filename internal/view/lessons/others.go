package lessons

import (
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
)

// The lessons on how a client of a server shows, and hits, the other players.

const unsteadyLink = "link.jitter=10ms link.loss=5% seeds=3"

var interpolation = lesson{
	id: "interpolation", title: "Interpolation",
	scene: `<p>You cannot predict the other players, since you do not have their keys. Their positions come
		{{n "none/snapshot_rate"}} times a second, and drawing each as it arrives looks jerky. So the client draws them a little in
		the past, gliding from one snapshot to the next. That is <dfn>interpolation</dfn>.</p>
		<p>If the next snapshot has not come, the frame is <dfn>starved</dfn> and they halt. Here {{n "none/link.loss"}}% of packets
		are lost, and each is up to {{n "none/link.jitter"}} ms early or late, which is called <dfn>jitter</dfn>.</p>`,
	question: `Which is the shortest of these delays that starves under 1% of frames?`,
	choices: []choice{
		{"none", `{{n "none/interp_delay"}} ms: always show the latest`, `Fresher sounds better. But gliding needs a snapshot ahead
			of the moment drawn, and with no delay there is hardly ever one.`},
		{"one", `{{n "one/interp_delay"}} ms: one gap between snapshots`, `On a perfect network that is just enough. It leaves nothing
			to spare, so each late or lost snapshot halts everyone: {{n1 "one/interp_starved_pct"}}% of frames.`},
		{"two", `{{n "two/interp_delay"}} ms: two gaps`, `When one snapshot is lost, the one after it comes about in time to glide toward.`},
		{"five", `{{n "five/interp_delay"}} ms: five gaps`, `It is the safe choice, and smooth. But a shorter delay meets the goal,
			and this one shows every opponent's move {{n "five/remote_delay_ms.mean"}} ms after they made it.`},
	},
	right: "two",
	rule: func(f figures) string {
		for _, delay := range []string{"none", "one", "two", "five"} {
			if f[delay+"/interp_starved_pct"] < 1 {
				return delay
			}
		}
		return ""
	},
	trials: []trial{
		{name: "none", variant: "reconciled", sets: "interp_delay=0ms " + unsteadyLink},
		{name: "one", variant: "reconciled", sets: "interp_delay=50ms " + unsteadyLink},
		{name: "two", variant: "reconciled", sets: "interp_delay=100ms " + unsteadyLink},
		{name: "five", variant: "reconciled", sets: "interp_delay=250ms " + unsteadyLink},
	},
	playback: playback{
		watch: `With no delay the opponent halts and jumps. With a delay they glide, and the longer it is,
			the further they trail their ring.`,
		screens: []viewpoint{
			{"No delay", "draws the latest snapshot", "none", 0},
			{`{{n "two/interp_delay"}} ms delay`, "draws two snapshots back", "two", 0},
			{`{{n "five/interp_delay"}} ms delay`, "draws five snapshots back", "five", 0},
		},
		staging: []string{
			"players=2",
			"player.p1.script=move left 2s; stop",
			"player.p2.script=move right 700ms; move down 400ms; move left 700ms; move up 400ms",
		},
		subjects: []subject{{1, "opponent"}}, layers: []scene.Layer{scene.Truth}, jump: 8,
		from: 1 * time.Second, length: 4400 * time.Millisecond, still: 2 * time.Second,
	},
	charts: []barChart{
		{"Starved frames", "%", barsByDelay("interp_starved_pct")},
		{"Mean delay from their key to your screen", "ms", barsByDelay("remote_delay_ms.mean")},
	},
	explanation: `<p>Smoothness is paid for in age. Two gaps starve {{n1 "two/interp_starved_pct"}}% of frames, and you see the others
		{{n "two/remote_delay_ms.mean"}} ms late. Your screen now mixes two times: you in the present, and everyone else in the past.</p>`,
	live: []string{"link.jitter=10ms", "link.loss=5%", "interp_delay=50ms"},
	try:  `Watch the other players halt, and raise the interpolation buffer until they glide.`,
}

func barsByDelay(measure string) (bars []bar) {
	for _, trial := range []string{"none", "one", "two", "five"} {
		bars = append(bars, bar{label: `{{n "` + trial + `/interp_delay"}} ms behind`, figure: trial + "/" + measure})
	}
	return bars
}

var compensation = lesson{
	id: "lag-compensation", title: "Lag compensation",
	scene: `<p>You aim at a running opponent and fire an instant shot. On your screen it hits. But you see them in the past,
		and your shot takes time to reach the server, which checks it against where they are by then.</p>
		<p>With a round trip of {{n "plain/link.rtt"}} ms and {{n "plain/tick_rate"}} ticks a second, the server confirms only
		{{n "plain/hit_agreement_pct"}}% of the hits that shooters see. You may make one change.</p>`,
	question: `Which change gets the most hits confirmed?`,
	choices: []choice{
		{"ticks", `Run {{n "ticks/tick_rate"}} ticks a second`, `Players often ask for it, and it does trim the wait for a tick.
			But that is a sliver of the picture's age, nearly all of which is the round trip and the interpolation delay.`},
		{"near", `Move the server closer, for a round trip of {{n "near/link.rtt"}} ms`, `Lag is the cause, so less of it helps. But
			the client still draws the others {{n "near/interp_delay"}} ms in the past, however near the server is.`},
		{"rewind", `Have the server judge each shot by where the targets were on the shooter's screen`, `The other changes shrink the
			gap between the two pictures. This one makes the server look at the same picture.`},
	},
	right: "rewind",
	rule: func(f figures) string {
		return nearest(100, map[string]float64{
			"ticks": f["ticks/hit_agreement_pct"], "near": f["near/hit_agreement_pct"], "rewind": f["rewind/hit_agreement_pct"],
		})
	},
	trials: []trial{
		{name: "plain", variant: "reconciled", sets: "link.rtt=150ms max_rewind=0s seeds=5"},
		{name: "ticks", variant: "reconciled", sets: "link.rtt=150ms max_rewind=0s tick_rate=128 seeds=5"},
		{name: "near", variant: "reconciled", sets: "link.rtt=20ms max_rewind=0s seeds=5"},
		{name: "rewind", variant: "reconciled", sets: "link.rtt=150ms max_rewind=1s seeds=5"},
	},
	playback: playback{
		watch: `Your shot hits on your screen. With no rewind the server tests it where the target has run to since,
			and denies it. With a rewind it counts.`,
		screens: []viewpoint{{"No rewind", "judged by where they are now", "plain", 0}, {"Rewind", "judged by what you saw", "rewind", 0}},
		staging: []string{
			"players=2",
			"player.p1.script=move down 600ms; move right 1100ms; wait 1s; attack; stop",
			"player.p2.script=wait 2s; move right 1400ms; stop",
		},
		subjects: []subject{you, {1, "target"}}, layers: []scene.Layer{scene.Shots},
		from: 550 * time.Millisecond, length: 950 * time.Millisecond, still: 700 * time.Millisecond, slow: true,
	},
	charts: []barChart{{"Hits on the shooter's screen that the server confirms", "%", []bar{
		{label: "No change", figure: "plain/hit_agreement_pct"},
		{label: "More ticks", figure: "ticks/hit_agreement_pct"},
		{label: "A closer server", figure: "near/hit_agreement_pct"},
		{label: "The shooter's view", figure: "rewind/hit_agreement_pct"},
	}}},
	explanation: `<p>Each shot carries the moment that the shooter's screen showed. The server keeps its recent states, and rewinds
		the targets to that moment to test the shot. That is <dfn>lag compensation</dfn>, and it confirms
		{{n1 "rewind/hit_agreement_pct"}}% of hits.</p>
		<p>The target pays for it. Shots were judged {{n "rewind/rewind_ms.mean"}} ms in the past on average, so you can be hit at
		a spot that you have already left. That is why servers limit how far they rewind.</p>`,
	live: []string{"link.rtt=150ms"},
	try:  `See how far behind their true places the others are drawn. The server rewinds by about as much.`,
}
