package lessons

import (
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
)

var reliability = lesson{
	id: "reliability", title: "Reliable against unreliable",
	scene: `<p>So far the game has sent <dfn>datagrams</dfn>: single packets that may be lost. It copes by repeating
		unacknowledged inputs in every packet. A <dfn>reliable stream</dfn>, as in TCP, would spare you that code. It notices
		a loss, sends the data again, and hands everything over in order.</p>
		<p>The protocol QUIC offers both. Take the client that waits for the server, a round trip of {{n "stream/link.rtt"}} ms
		and {{n "stream/link.loss"}}% loss each way, and move its inputs and snapshots from datagrams to a stream.</p>`,
	question: `What does the stream do to the delay from key to screen?`,
	choices: []choice{
		{"better", `The slowest presses get faster, since nothing is lost`, `“Reliable” sounds like a better network. It is the same
			network: packets are lost as before, and the stream only hides that by making you wait.`},
		{"same", `Very little, since few packets are lost`, `Few are lost, but each holds up all that were sent after it. And it
			takes about a round trip to notice the loss and repair it.`},
		{"tail", `A typical press is a little slower, and the slowest are far slower`, `Between losses a stream is as quick as datagrams. After one, everything waits.`},
		{"all", `Every press takes about twice as long, to be acknowledged`, `A stream does acknowledge everything, but the sender does
			not wait for that before it sends more, and the receiver hands data over as soon as it is in order.`},
	},
	right: "tail",
	rule: func(f figures) string {
		slowdown := func(statistic string) float64 {
			return f["stream/input_delay_ms."+statistic] / f["datagram/input_delay_ms."+statistic]
		}
		switch {
		case slowdown("p50") > 1.5:
			return "all"
		case slowdown("p99") > 1.5:
			return "tail"
		case slowdown("p99") < 0.9:
			return "better"
		}
		return "same"
	},
	trials: []trial{
		{name: "datagram", scenario: "transports", variant: "quic-datagram", sets: "seeds=3"},
		{name: "stream", scenario: "transports", variant: "quic-stream", sets: "seeds=3"},
	},
	playback: playback{
		watch: `After a lost packet the stream halts you, so you fall further behind your ring, and then jump to catch up.
			Datagrams lose packets too, but carry on with the next.`,
		screens: []viewpoint{{"Datagrams", "skip a lost packet", "datagram", 0}, {"A reliable stream", "waits for a lost packet", "stream", 0}},
		staging: []string{
			"player.p1.script=move right 700ms; move down 700ms; move left 700ms; move up 700ms",
			"player.p2.script=move right 2s; stop",
		},
		subjects: []subject{you}, layers: []scene.Layer{scene.Truth, scene.Packets}, jump: 28,
		from: 2 * time.Second, length: 3600 * time.Millisecond, still: 3 * time.Second,
	},
	charts: []barChart{{"Delay from key to screen", "ms", []bar{
		{label: "Datagrams, median", figure: "datagram/input_delay_ms.p50", yardstick: true},
		{label: "Stream, median", figure: "stream/input_delay_ms.p50"},
		{label: "Datagrams, 99th percentile", figure: "datagram/input_delay_ms.p99", yardstick: true},
		{label: "Stream, 99th percentile", figure: "stream/input_delay_ms.p99"},
	}}},
	explanation: `<p>On the stream, one press in a hundred takes {{n "stream/input_delay_ms.p99"}} ms or more. New data has arrived,
		but may not be handed over until the old is sent again. That is <dfn>head-of-line blocking</dfn>.</p>
		<p>With datagrams a lost input comes again in the very next packet, and {{n1 "datagram/inputs_lost_pct"}}% went missing.
		A lost snapshot is not worth sending again, since a newer one is coming. Keep streams for what must arrive and can wait, such as chat.</p>`,
	live: []string{"link.rtt=120ms", "link.jitter=0ms", "link.loss=5%"},
	try:  `The live lab sends only datagrams. Raise the loss, and see how much they can bear.`,
}
