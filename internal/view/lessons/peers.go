package lessons

import (
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
)

// The lessons on netcodes in which every player runs the whole game.

const army = "game.name=rts duration=10s game.units="

var lockstep = lesson{
	id: "lockstep", title: "Lockstep and its bandwidth",
	scene: `<p>There is a way to play with no snapshots. Every player's machine, a <dfn>peer</dfn>, runs the whole game, and
		the peers exchange their inputs. A peer runs a tick only when it has everyone's input for it. That is <dfn>lockstep</dfn>.</p>
		<p>In a strategy game, {{n "small/players"}} players give orders to squads. With {{n "small/game.units"}} units on the map,
		each peer receives {{n "small/down_kbps"}} kbit/s. Now make it {{n "large/game.units"}} units, with as many orders.</p>`,
	question: `What happens to the traffic that each peer receives?`,
	choices: []choice{
		{"same", `It stays about the same`, `Only orders cross the network, and an order for a large squad is no longer than one for a small.`},
		{"some", `It grows, but much less than the armies`, `That is what you would hope of good compression. Here there is nothing
			to compress, because no unit's position is ever sent.`},
		{"step", `It grows in step with the armies`, `That is true of snapshots, which describe every unit that changed. A peer
			works the units out for itself.`},
		{"square", `It grows faster than the armies, as more units meet`, `More meetings do mean more work, but for each peer's
			processor. Every peer computes the same fights, so none needs to be told of them.`},
	},
	right: "same",
	rule: func(f figures) string {
		growth, armies := f["large/down_kbps"]/f["small/down_kbps"], f["large/game.units"]/f["small/game.units"]
		switch {
		case growth < 1.1:
			return "same"
		case growth < armies/2:
			return "some"
		case growth < armies*2:
			return "step"
		}
		return "square"
	},
	trials: []trial{
		{name: "small", variant: "lockstep", sets: army + "200"},
		{name: "large", variant: "lockstep", sets: army + "2000"},
		{name: "small-server", variant: "naive", sets: army + "200"},
		{name: "large-server", variant: "naive", sets: army + "2000"},
	},
	playback: playback{
		watch: `One battle, twice. Lockstep sends only the orders. Snapshots describe the units, in far more traffic.`,
		screens: []viewpoint{
			{"Lockstep", "sends only the orders", "large", 0},
			{"Snapshots", `describe {{n "large-server/game.units"}} units`, "large-server", 0},
		},
		subjects: []subject{you}, wholeField: true, layers: []scene.Layer{scene.Orders},
		length: 6 * time.Second, still: 4 * time.Second, gauge: traffic,
	},
	charts: []barChart{{"Traffic to each player, with headers", "kbit/s", []bar{
		{label: `Lockstep, {{n "small/game.units"}} units`, figure: "small/down_kbps"},
		{label: `Lockstep, {{n "large/game.units"}} units`, figure: "large/down_kbps"},
		{label: `Snapshots, {{n "small-server/game.units"}} units`, figure: "small-server/down_kbps"},
		{label: `Snapshots, {{n "large-server/game.units"}} units`, figure: "large-server/down_kbps"},
	}}},
	explanation: `<p>Lockstep's traffic depends on the number of players and not on the size of the world. With the large armies it
		needs {{n "large/down_kbps"}} kbit/s, where snapshots need {{n "large-server/down_kbps"}}.</p>
		<p>The price is waiting. An input is scheduled far enough ahead to reach every peer, so an order took
		{{n "large/input_delay_ms.mean"}} ms to show. If one player's input is late all the same, everyone's game stands still.</p>`,
	live: []string{"link.rtt=120ms", "link.loss=5%"},
	try:  `Cause an outage. <code>lockstep</code> stands still, while you can run on in <code>reconciled</code>.`,
}

var rollback = lesson{
	id: "rollback", title: "Rollback",
	scene: `<p>A fighting game cannot afford lockstep's wait. So each peer runs your input at once, and guesses that the opponent
		still holds the same keys. When their real input arrives and differs, the peer loads the state from before the wrong
		guess and runs the ticks since then again, all within one frame. That is <dfn>rollback</dfn>.</p>
		<p>Two peers are linked directly, with a round trip of {{n "none/link.rtt"}} ms, at {{n "none/tick_rate"}} ticks a second.</p>`,
	question: `How much of the game does a typical rollback run again?`,
	choices: []choice{
		{"tick", `One tick: the one that was guessed wrongly`, `Only that guess is known to be wrong. But every later tick was built
			on its result, so they must all run again.`},
		{"way", `About half a round trip`, `An input is as old as its journey to you, and that is one way.`},
		{"trip", `About a whole round trip`, `That is what a reconciling client runs again, since its input must go to the server and
			the answer come back. A peer needs no answer, only the opponent's input.`},
	},
	right: "way",
	rule: func(f figures) string {
		trip := f["none/link.rtt"] / 1000 * f["none/tick_rate"]
		return nearest(f["none/rollback_depth.mean"], map[string]float64{"tick": 1, "way": trip / 2, "trip": trip})
	},
	trials: []trial{
		{name: "none", scenario: "duel", variant: "rollback-0", sets: "seeds=5"},
		{name: "some", scenario: "duel", variant: "rollback-2", sets: "seeds=5"},
		{name: "lockstep", scenario: "duel", variant: "lockstep", sets: "seeds=5"},
	},
	playback: playback{
		watch: `When the opponent starts or stops, rollback has guessed wrongly: it runs a few ticks again, and they jump.
			Lockstep waits instead, so their trail has no gap, but your keys are late.`,
		screens: []viewpoint{
			{"Rollback", `your keys show in {{n "none/input_delay_ms.mean"}} ms`, "none", 0},
			{"Lockstep", `your keys show in {{n "lockstep/input_delay_ms.mean"}} ms`, "lockstep", 0},
		},
		staging: []string{
			"player.p1.script=stop",
			"player.p2.script=wait 600ms; move left 500ms; wait 600ms; move right 500ms",
		},
		subjects: []subject{{1, "opponent"}}, layers: []scene.Layer{scene.Rollbacks}, jump: 8,
		from: 2800 * time.Millisecond, length: 4400 * time.Millisecond, still: time.Second,
	},
	charts: []barChart{
		{"Mean depth of a rollback", "ticks", []bar{
			{label: "Inputs run at once", figure: "none/rollback_depth.mean"},
			{label: `Held for {{n "some/input_delay_ticks"}} ticks`, figure: "some/rollback_depth.mean"},
		}},
		{"Mean delay from key to screen", "ms", []bar{
			{label: "Inputs run at once", figure: "none/input_delay_ms.mean"},
			{label: `Held for {{n "some/input_delay_ticks"}} ticks`, figure: "some/input_delay_ms.mean"},
			{label: "Lockstep", figure: "lockstep/input_delay_ms.mean"},
		}},
	},
	explanation: `<p>A rollback ran {{n1 "none/rollback_depth.mean"}} ticks again on average: the journey, and the wait for a frame to read the input.
		You never see those ticks, so the opponent jumps, by up to {{n "none/remote_jump.max"}} units.</p>
		<p>Sending each input now but running it {{n "some/input_delay_ticks"}} ticks later gives it a head start. The largest jump
		falls to {{n "some/remote_jump.max"}} units, and your own keys answer later.</p>`,
	// The live lab's peers talk through a relay, so a message crosses two of these links.
	live: []string{"link.rtt=50ms", "input_delay_ticks=0"},
	try:  `Watch the other players jump in <code>rollback</code>, and trade the jumps for input delay.`,
}
