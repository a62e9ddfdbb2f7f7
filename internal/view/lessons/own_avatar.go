package lessons

import (
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
)

// The lessons on how a client of a server shows its own player.

const steadyLink = " link.jitter=0 link.loss=0"

var latency = lesson{
	id: "latency", title: "Latency",
	scene: `<p>In many online games one machine, the <dfn>server</dfn>, decides what happens. It advances the world in fixed
		steps called <dfn>ticks</dfn>, here {{n "naive/tick_rate"}} a second, and sends each player a <dfn>snapshot</dfn> of it
		{{n "naive/snapshot_rate"}} times a second.</p>
		<p>The simplest client, called <code>naive</code>, sends your keys to the server and draws the newest snapshot. A packet needs
		{{n "naive/rtt_ms"}} ms to go there and back: the <dfn>round trip</dfn>, or ping. None is lost.</p>`,
	question: `You press a key. How long, on average, until your avatar moves on your screen?`,
	choices: []choice{
		{"half", `About half a round trip`, `That is when your key reaches the server, so it is a natural guess. But your screen
			learns nothing until a snapshot has made the journey back.`},
		{"one", `About one round trip`, `Ping is the number that games show, and the network does cost just that. But a ping is
			answered at once, while a key waits for a tick, a snapshot and a frame.`},
		{"more", `Nearer one and a half round trips`, `The network takes one round trip, and the game's own clocks add the rest.`},
		{"two", `Two round trips or more`, `It would be, if the client had to ask for the result. The server sends snapshots
			unasked, so the network is crossed only once each way.`},
	},
	right: "more",
	rule: func(f figures) string {
		return nearest(f["naive/input_delay_ms.mean"]/f["naive/rtt_ms"], map[string]float64{"half": 0.5, "one": 1, "more": 1.5, "two": 2})
	},
	// A seed fixes how the machines' clocks line up, which moves the mean by up to a tick.
	trials: []trial{{name: "naive", variant: "naive", sets: "link.rtt=100ms seeds=10" + steadyLink}},
	playback: playback{
		watch: `The ring is where your keys have already put you. Your avatar trails it, since each key must
			travel to the server and back.`,
		screens: []viewpoint{{"Waiting for the server",
			`keys show in {{n "naive/input_delay_ms.mean"}} ms, with a round trip of {{n "naive/link.rtt"}} ms`, "naive", 0}},
		staging:  []string{"players=1", "script=wait 400ms; move right 1s; wait 400ms; move left 1s"},
		subjects: []subject{you}, layers: []scene.Layer{scene.Truth, scene.Packets}, ring: yourRing,
		from: 1 * time.Second, length: 2800 * time.Millisecond, still: time.Second,
	},
	charts: []barChart{
		{"Mean delay", "ms", []bar{
			{label: "Round trip", figure: "naive/rtt_ms", yardstick: true},
			{label: "From key to screen", figure: "naive/input_delay_ms.mean"},
		}},
		{"Where the time goes", "ms", []bar{
			{label: "Travelling to the server", figure: "naive/stage.uplink"},
			{label: "Waiting for its tick", figure: "naive/stage.server_buffer"},
			{label: "Waiting for a snapshot", figure: "naive/stage.snapshot_wait"},
			{label: "Travelling back", figure: "naive/stage.downlink"},
			{label: "Waiting for your frames", figure: "naive/stage.frame_wait"},
		}},
	},
	explanation: `<p>The <dfn>input delay</dfn> is {{n "naive/input_delay_ms.mean"}} ms. Whatever happens at intervals makes a key
		wait for its next turn. Faster ticks and snapshots shorten those waits, but this client can never beat the round trip.</p>`,
	live: []string{"link.rtt=100ms", "link.jitter=0ms", "link.loss=0%"},
	try:  `Steer, and watch <code>naive</code>. Raise the round trip until you would stop playing.`,
}

const farAndApart = "link.rtt=200ms game.collisions=false seeds=3"

var prediction = lesson{
	id: "prediction", title: "Prediction",
	scene: `<p>With a round trip of {{n "naive/rtt_ms"}} ms, waiting for the server feels like steering a boat. But the client
		knows the rules of movement too. So let it move your avatar as soon as you press, and still send the key to the
		server. That is <dfn>prediction</dfn>.</p>
		<p>The server stays in charge: each snapshot overwrites your position with the server's. No packet is lost, and
		nobody can get in your way.</p>`,
	question: `You run about. What happens?`,
	choices: []choice{
		{"smooth", `You move at once, and smoothly`, `Both machines run the same rules on the same keys, so it seems that they must
			agree. They do, but not at the same time: a snapshot lacks the keys of the last round trip.`},
		{"yanked", `You move at once, but keep being pulled back`, `Each snapshot is right about the past, and the client takes it for the present.`},
		{"late", `You still wait a round trip to move`, `The server does have the last word. But nothing stops the client from
			drawing its guess first, and that took only {{n "predicted/input_delay_ms.mean"}} ms.`},
		{"shared", `You move at once, and the others see it sooner too`, `It feels as if the whole game got faster, but the guess
			never leaves your machine. Others saw a press after {{n "naive/remote_delay_ms.mean"}} ms without prediction, and
			after {{n "predicted/remote_delay_ms.mean"}} ms with it.`},
	},
	right: "yanked",
	rule: func(f figures) string {
		switch {
		case f["predicted/input_delay_ms.mean"] > f["predicted/rtt_ms"]/2:
			return "late"
		case f["predicted/remote_delay_ms.mean"] < 0.9*f["naive/remote_delay_ms.mean"]:
			return "shared"
		case f["predicted/corrections_per_min"] < 60:
			return "smooth"
		}
		return "yanked"
	},
	trials: []trial{
		{name: "naive", variant: "naive", sets: farAndApart + steadyLink},
		{name: "predicted", variant: "predicted", sets: farAndApart + steadyLink},
	},
	own: measureAvatar,
	playback: playback{
		watch: `Waiting, your keys show late. Predicting, they show at once, but old snapshots
			pull you back when you start, and drag you on when you stop.`,
		screens: []viewpoint{
			{"Waiting", `keys show in {{n "naive/input_delay_ms.mean"}} ms`, "naive", 0},
			{"Predicting", `keys show in {{n "predicted/input_delay_ms.mean"}} ms; old snapshots pull you`, "predicted", 0},
		},
		staging:  []string{"players=1", "script=wait 600ms; move right 600ms; wait 600ms; move left 600ms"},
		subjects: []subject{you}, layers: []scene.Layer{scene.Truth, scene.Corrections}, ring: yourRing,
		from: 900 * time.Millisecond, length: 1200 * time.Millisecond, still: 850 * time.Millisecond,
		keepsCorrections: true, slow: true,
	},
	charts: []barChart{
		{"Mean delay from key to screen", "ms", []bar{
			{label: "Waiting for the server", figure: "naive/input_delay_ms.mean"},
			{label: "Predicting", figure: "predicted/input_delay_ms.mean"},
		}},
		{"Mean distance from where your keys have put you", "units", []bar{
			{label: "Waiting for the server", figure: "naive/own_error.mean"},
			{label: "Predicting", figure: "predicted/own_error.mean"},
		}},
	},
	explanation: `<p>A key now shows in {{n "predicted/input_delay_ms.mean"}} ms. But the next snapshot left the server before that
		key arrived, so it puts you back where you were. Such a jump is a <dfn>correction</dfn>, and players call the result
		<dfn>rubber-banding</dfn>. There were {{n "predicted/corrections_per_min"}} a minute, of
		{{n "predicted/correction.mean"}} units on average, where an avatar is {{n "avatar/width"}} wide. They throw away
		most of what prediction gained.</p>`,
	live: []string{"link.rtt=200ms", "link.jitter=0ms", "link.loss=0%"},
	try:  `Hold a direction, let go, and compare <code>predicted</code> with <code>naive</code>.`,
}

const lossyLink = " link.jitter=0 link.loss=5%"

var reconciliation = lesson{
	id: "reconciliation", title: "Reconciliation",
	scene: `<p>The keys of one tick are an <dfn>input</dfn>, and the client numbers them. Each snapshot now names the last input that it includes:
		it <dfn>acknowledges</dfn> it. The client keeps all later inputs, repeats them in every packet, and runs them again on
		top of each snapshot. That is <dfn>reconciliation</dfn>.</p>
		<p>The round trip is {{n "pushed/link.rtt"}} ms. Now {{n "pushed/link.loss"}}% of packets are lost each way, and avatars
		push each other when they meet.</p>`,
	question: `When is your avatar still corrected?`,
	choices: []choice{
		{"always", `About as often as before`, `Snapshots are as old as ever, so that seems likely. But running the missing inputs
			again brings each one up to the present, just where the prediction already was.`},
		{"loss", `When a packet is lost`, `A lost input would make the server disagree with you. But the next packet carries it
			again, so {{n "apart/inputs_lost_pct"}}% of inputs were lost. And a lost snapshot is replaced by the next.`},
		{"pushed", `Only when avatars push each other`, `A prediction fails only on what the client could not know.`},
		{"never", `Never`, `That holds while your own keys are all that moves you. A push depends on another player's keys,
			which the server has and you do not.`},
	},
	right: "pushed",
	rule: func(f figures) string {
		switch apart := f["apart/corrections_per_min"]; {
		case apart > f["predicted/corrections_per_min"]/2:
			return "always"
		case apart > 0:
			return "loss"
		case f["pushed/corrections_per_min"] > 0:
			return "pushed"
		}
		return "never"
	},
	trials: []trial{
		{name: "predicted", variant: "predicted", sets: "link.rtt=200ms seeds=3" + lossyLink},
		{name: "pushed", variant: "reconciled", sets: "link.rtt=200ms seeds=3" + lossyLink},
		{name: "apart", variant: "reconciled", sets: farAndApart + lossyLink},
	},
	playback: playback{
		watch: `With prediction alone, every start and stop is corrected. Reconciled, you take the same path, and are
			corrected only when someone pushes you.`,
		screens: []viewpoint{{"Prediction alone", "", "predicted", 0}, {"Reconciled", "", "pushed", 0}},
		staging: []string{
			"players=2",
			"player.p1.script=wait 2200ms; move down 500ms; wait 500ms; move right 633ms; stop",
			"player.p2.script=wait 4200ms; move down 700ms; stop",
		},
		subjects: []subject{you, {1, "pusher"}}, layers: []scene.Layer{scene.Truth, scene.Corrections},
		keepsCorrections: true, gauge: gauge{"corrections_per_min", "corrections a minute in a full match"},
		length: 3600 * time.Millisecond, still: 2900 * time.Millisecond,
	},
	charts: []barChart{{"Corrections", "a minute", []bar{
		{label: "Prediction alone", figure: "predicted/corrections_per_min"},
		{label: "Reconciled", figure: "pushed/corrections_per_min"},
		{label: "Reconciled, pushing off", figure: "apart/corrections_per_min"},
	}}},
	explanation: `<p>The client holds {{n "pushed/pending_inputs.mean"}} unacknowledged inputs on average: a round trip's worth and a
		little more. The same rules, start and inputs give the same place, so with pushing off there were
		{{n "apart/corrections_per_min"}} corrections, in spite of the lost packets. A key still shows in
		{{n "pushed/input_delay_ms.mean"}} ms.</p>
		<p>The corrections that remain are real news from the server. A game can fade them in over a few frames, but must not ignore them.</p>`,
	live: []string{"link.rtt=200ms", "link.jitter=0ms", "link.loss=5%"},
	try:  `Watch <code>reconciled</code> as you run into someone. Then switch on the bug <code>no-replay</code>.`,
}
