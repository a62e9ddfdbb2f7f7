package explain

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/traffic"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

const p1, p2, server = 0, 1, 2

// scripted is an explainer whose events a test gives by hand, with times in milliseconds.
// Ticks and frames take 20 ms, snapshots come every 100 ms and are drawn 100 ms late, and each link takes 40 ms.
type scripted struct{ *Explainer }

func newScripted(t *testing.T, variant string) scripted {
	s, err := scenario.Parse("test", []byte(`players = 2
warmup = "0s"
frame_rate = 50
[netcode]
tick_rate = 50
snapshot_rate = 10
interp_delay = "100ms"
[[variant]]
`+variant))
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.Plan()
	if err != nil {
		t.Fatal(err)
	}
	w, err := world.New(p.Game, game.Setup{Players: 2, TickRate: 50, Settings: p.GameSettings}, 1)
	if err != nil {
		t.Fatal(err)
	}
	recorder, clock := tally.NewRecorder(2, 0, p.Duration, 1), new(link.Time)
	watcher := traffic.New(traffic.Config{Recorder: recorder, Plan: p, Variant: p.Variants[0], Clock: clock})
	for route := range 9 {
		watcher.AddRoute(route/3, route%3, 40*time.Millisecond)
	}
	return scripted{New(Config{
		Recorder: recorder, Plan: p, Variant: p.Variants[0], World: w,
		Clock: clock, Judge: judge.New(judge.Config{Recorder: recorder}), Traffic: watcher,
	})}
}

func ms(n int) link.Time { return link.Time(n) * link.Time(time.Millisecond) }

func (s scripted) at(now int) { *s.Clock = ms(now) }

// lost stands for the arrival of a packet that has none.
const lost = -1

// send puts a message on a link, and delivers it unless it is lost.
func (s scripted) send(from, to, sent, arrives int, label node.Label) {
	s.at(sent)
	label.Posted = ms(sent)
	fate := link.Fate{Arrival: ms(arrives)}
	if arrives == lost {
		fate = link.Fate{Drop: link.Lost}
	}
	s.Posted(to, &label, arrives != lost)
	s.Traffic.Sent(3*from+to, 10, fate, &label)
	if arrives != lost {
		s.at(arrives)
		s.Arrived(to, &label, ms(sent))
	}
}

func (s scripted) snapshot(to int, number int32, sent, arrives int) {
	s.server.tickedAt = ms(sent)
	s.send(server, to, sent, arrives, node.Label{Snapshot: number})
}

func (s scripted) hitch(player, from, to int) {
	for now := from; now < to; now += 20 {
		s.at(now)
		s.Froze(player, &node.Picture{})
	}
}

// A blameCase is what happens in a match, and the cause that it must be given.
type blameCase struct {
	name   string
	happen func(scripted)
	want   string
}

func checkBlame(t *testing.T, variant string, why func(scripted) tally.Cause, cases []blameCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := newScripted(t, variant)
			c.happen(s)
			if got := why(s).Text; got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// The freeze lasts from 2000 to 2300. Its cause was sent at most 340 ms earlier: the link, the buffer and two snapshot periods.
func TestAFreezeIsBlamedOnTheCostliestSnapshotBeforeIt(t *testing.T) {
	const nothing = "no packet was lost or late; the picture waited for the next snapshot"
	why := func(s scripted) tally.Cause {
		s.at(2300)
		return s.WhyFrozen(p1, ms(2000), ms(2300))
	}
	checkBlame(t, `model = "reconciled"`, why, []blameCase{
		{"a loss just early enough to matter", func(s scripted) { s.snapshot(p1, 7, 1660, lost) },
			"a packet from server to p1 with snapshot 7, sent at 1.660 s, was lost"},
		{"a loss too long before", func(s scripted) { s.snapshot(p1, 7, 1659, lost) }, nothing},
		{"another player's loss", func(s scripted) { s.snapshot(p2, 7, 1900, lost) }, nothing},
		{"a snapshot 101 ms late costs more than a lost one", func(s scripted) {
			s.snapshot(p1, 7, 1800, lost)
			s.snapshot(p1, 8, 1900, 2041)
		}, "a packet from server to p1 with snapshot 8, sent at 1.900 s, took 141 ms and not 40 ms"},
		{"a snapshot 99 ms late costs less", func(s scripted) {
			s.snapshot(p1, 7, 1800, lost)
			s.snapshot(p1, 8, 1900, 2039)
		}, "a packet from server to p1 with snapshot 7, sent at 1.800 s, was lost"},
		{"two losses in a row cost 200 ms", func(s scripted) {
			s.snapshot(p1, 7, 1700, 1939)
			s.snapshot(p1, 8, 1800, lost)
			s.snapshot(p1, 9, 1900, lost)
		}, "2 packets in a row from server to p1 were lost, from 1.800 s (snapshot 8) to 1.900 s"},
		{"a hitch comes before a loss", func(s scripted) {
			s.snapshot(p1, 7, 1900, lost)
			s.hitch(p1, 1960, 2020)
		}, "p1's machine froze for 60 ms from 1.960 s"},
		{"a hitch that was over", func(s scripted) { s.hitch(p1, 1940, 2000) }, nothing},
	})
	// A predicted world runs on for 250 ms more.
	checkBlame(t, "model = 'reconciled'\npredict = 'all'", why, []blameCase{
		{"a loss that prediction hid", func(s scripted) {
			s.Variant.InterpDelay = 0
			s.snapshot(p1, 7, 1510, lost)
		}, "a packet from server to p1 with snapshot 7, sent at 1.510 s, was lost"},
	})
}

// press has p1 press at 1000, and sample it as input 1 at 1010.
func (s scripted) press() {
	s.at(1000)
	s.Judge.Pressed(p1, ms(1000), true)
	s.Pressed(p1)
	s.at(1010)
	s.Judge.Sampled(p1, 1, 0)
	s.Sampled(p1, 1)
}

// reachServer sends p1's press. The server runs it 45 ms later, and snapshot 1 is the first to have it.
func (s scripted) reachServer(sent int) {
	s.send(p1, server, sent, sent+40, node.Label{Last: 1})
	s.Judge.Presses(p1).Applied = 1
	s.players[p1].journeys.stampApplied(ms(sent+45), 1)
}

func shownTo(viewer, now int, local bool) func(scripted) tally.Cause {
	return func(s scripted) tally.Cause {
		s.at(now)
		return s.WhyDelayed(judge.Showing{Viewer: viewer, Player: p1, At: ms(now), Local: local})
	}
}

func TestADelayIsBlamedOnAPacketOnlyIfNoBufferAbsorbedIt(t *testing.T) {
	const naive, noPacket = `model = "naive"`, "no one packet is to blame; the longest stage was "
	clean := func(s scripted) {
		s.press()
		s.reachServer(1010)
		s.snapshot(p1, 1, 1100, 1140)
		s.snapshot(p2, 1, 1100, 1140)
	}
	inputLost := func(s scripted) { // which costs a tick, 20 ms
		s.press()
		s.send(p1, server, 1010, lost, node.Label{Last: 1})
		s.reachServer(1030)
		s.snapshot(p1, 1, 1100, 1140)
		s.snapshot(p2, 1, 1100, 1140)
	}
	snapshotLost := func(s scripted) { // which costs 100 ms
		s.press()
		s.reachServer(1010)
		s.snapshot(p2, 1, 1100, lost)
		s.snapshot(p2, 2, 1200, 1240)
	}
	hitched := func(player, from, to int) func(scripted) {
		return func(s scripted) {
			clean(s)
			s.hitch(player, from, to)
		}
	}
	checkBlame(t, `model = "reconciled"`, shownTo(p1, 1020, true), []blameCase{
		{"a predicted press", scripted.press, "the press waited for the next tick and frame"},
	})
	checkBlame(t, naive, shownTo(p1, 1140, false), []blameCase{
		{"own screen, clean links", clean, noPacket + "snapshot_wait, 45 ms"},
		{"own screen, lost input", inputLost, "a packet from p1 to server with p1's input 1, sent at 1.010 s, was lost"},
	})
	checkBlame(t, naive, shownTo(p2, 1240, false), []blameCase{
		{"other screen, clean links", clean, noPacket + "interpolation, 100 ms"},
		{"the buffer absorbs a lost input", inputLost, noPacket + "interpolation, 100 ms"},
		{"the viewer hitches", hitched(p2, 1200, 1240), "p2's machine froze for 40 ms from 1.200 s"},
		{"the player hitches before sending", hitched(p1, 970, 1010), "p1's machine froze for 40 ms from 0.970 s"},
		{"the player hitches after sending", hitched(p1, 1010, 1050), noPacket + "interpolation, 100 ms"},
	})
	checkBlame(t, naive, shownTo(p2, 1320, false), []blameCase{
		{"80 ms in the buffer do not absorb a lost snapshot", snapshotLost, "a packet from server to p2 with snapshot 1, sent at 1.100 s, was lost"},
	})
	checkBlame(t, naive, shownTo(p2, 1360, false), []blameCase{
		{"120 ms do", snapshotLost, noPacket + "interpolation, 120 ms"},
	})
}

// The lost input costs a tick, and the next packet brings it to p2 at 1070.
func TestAPeersDelayIsBlamedOnAStallOnlyIfThatCostMoreThanAPacket(t *testing.T) {
	const lockstep = "model = 'lockstep'\nroute = 'direct'"
	heldBack := func(ticks int) func(scripted) {
		return func(s scripted) {
			s.press()
			s.send(p1, p2, 1010, lost, node.Label{Last: 1})
			s.send(p1, p2, 1030, 1070, node.Label{Last: 1})
			for range ticks {
				s.Events(p2).Yielded()
			}
		}
	}
	checkBlame(t, lockstep, shownTo(p2, 1090, false), []blameCase{
		{"one tick", heldBack(1), "a packet from p1 to p2 with p1's input 1, sent at 1.010 s, was lost"},
	})
	checkBlame(t, lockstep, shownTo(p2, 1110, false), []blameCase{
		{"two ticks", heldBack(2), "p2 was ahead, and time sync held it back"},
	})
}

// p1 last read a snapshot that was sent at 1000, so only what the server did since then can be the cause.
func TestACorrectionIsBlamedOnWhatTheServerDidSinceTheLastSnapshot(t *testing.T) {
	const (
		missed      = "p1's input 9 was not at the server in time"
		unexplained = "no input was lost, yet the server's p1 was not the predicted one: a hit or other rule of Step changed it, or the prediction is faulty"
	)
	why := func(s scripted) tally.Cause {
		s.snapshot(p1, 1, 1000, 1040)
		s.Drew(p1, &node.Picture{OwnTick: 50})
		s.snapshot(p1, 2, 1100, 1140)
		return s.whyCorrected(p1)
	}
	did := func(m mispredictions) func(scripted) { return func(s scripted) { s.players[p1].mispredictions = m } }
	// An input that was due after 1000 left at most 120 ms earlier: the link, three ticks and a packet's period.
	lostAt := func(sent int) func(scripted) {
		return func(s scripted) {
			did(mispredictions{missedAt: ms(1020), missed: 9})(s)
			s.send(p1, server, sent, lost, node.Label{Last: 9})
		}
	}
	checkBlame(t, `model = "reconciled"`, why, []blameCase{
		{"a push", did(mispredictions{pushedAt: ms(1000)}), "the game's Step moved p1, as in a collision, which prediction cannot know"},
		{"all before the snapshot", did(mispredictions{pushedAt: ms(999), missedAt: ms(999), rejectedAt: ms(999)}), unexplained},
		{"a missed input comes before a push", did(mispredictions{pushedAt: ms(1040), missedAt: ms(1020), missed: 9}), missed},
		{"a rejection comes before both", did(mispredictions{pushedAt: ms(1040), missedAt: ms(1020), rejectedAt: ms(1000)}),
			"the server rejected p1's inputs as illegal"},
		{"the packet that lost the input", lostAt(880), missed + ": a packet from p1 to server with p1's input 9, sent at 0.880 s, was lost"},
		{"a packet too early to have had it", lostAt(879), missed},
		{"ten seconds of inputs unheard", func(s scripted) { s.Sampled(p1, 500) },
			"the server has had no input from p1 for so long that the client forgets them"},
		{"a tick fewer", func(s scripted) { s.Sampled(p1, 499) }, unexplained},
		{"an input guessed in a hitch that outlasted the snapshot", func(s scripted) {
			did(mispredictions{missedAt: ms(960), missed: 9})(s)
			s.hitch(p1, 940, 1020)
		}, missed + ": p1's machine froze for 80 ms from 0.940 s"},
		{"a hitch since the snapshot was read", func(s scripted) { s.hitch(p1, 1060, 1120) }, "p1's machine froze for 60 ms from 1.060 s"},
	})
	checkBlame(t, `model = "predicted"`, why, []blameCase{
		{"no replay", did(mispredictions{pushedAt: ms(1040)}), "the snapshot lacked the inputs still on their way, and they were not replayed"},
	})
	checkBlame(t, "model = 'reconciled'\npredict = 'all'", why, []blameCase{
		{"another player turns", func(s scripted) { s.players[p2].mispredictions.guesses.changedAt = ms(1020) },
			"a guess of another player's input was wrong, so simulating again moved p1"},
	})
}

// p1 needs p2's input 10 from 1060. The input delay covers 60 ms, so a p2 that keeps step samples it at 1000.
func TestAStallIsBlamedOnTheLargestPartOfTheInputsLateness(t *testing.T) {
	const waited, longPathText = "p1 waited for p2's input 10", "the path takes longer than the input delay and prediction cover"
	input := node.Label{Player: p2, Last: 10}
	sampled := func(s scripted, now int) {
		s.players[p1].peer.tick, s.players[p2].peer.tick = 9, 6
		s.at(1060)
		s.Events(p1).Waiting(10)
		s.at(now)
		s.Sampled(p2, 10)
	}
	direct := func(s scripted, sent, arrives int) {
		sampled(s, sent)
		s.send(p2, p1, sent, arrives, input)
	}
	why := func(s scripted) tally.Cause { return s.WhyFrozen(p1, ms(1060), s.now()) }
	checkBlame(t, "model = 'lockstep'\nroute = 'direct'\ninput_delay_ticks = 3", why, []blameCase{
		{"no stall", func(s scripted) { s.at(1100) }, "p1 was ahead, and time sync held it back"},
		{"30 ms behind and 31 ms late", func(s scripted) { direct(s, 1030, 1101) },
			waited + ": a packet from p2 to p1 with p2's input 10, sent at 1.030 s, took 71 ms and not 40 ms"},
		{"50 ms behind and 20 ms late", func(s scripted) { direct(s, 1050, 1110) }, waited + ": p2 started later"},
		{"a path of 90 ms, and 29 ms late", func(s scripted) {
			s.Traffic.Reconfigure(3*p2+p1, 90*time.Millisecond)
			direct(s, 1000, 1119)
		}, waited + ": " + longPathText},
		{"a path of 90 ms, and 31 ms late", func(s scripted) {
			s.Traffic.Reconfigure(3*p2+p1, 90*time.Millisecond)
			direct(s, 1000, 1121)
		}, waited + ": a packet from p2 to p1 with p2's input 10, sent at 1.000 s, took 121 ms and not 90 ms"},
		{"a hitch", func(s scripted) {
			s.hitch(p2, 1000, 1100)
			direct(s, 1100, 1140)
		}, waited + ": p2's machine froze for 100 ms from 1.000 s"},
		{"drift explains 57 of 100 ms", func(s scripted) {
			s.Plan.Players[p1].DriftPPM = 50_000
			direct(s, 1100, 1140)
		}, waited + ": p2's clock runs slower"},
		{"drift explains 46 of 100 ms", func(s scripted) {
			s.Plan.Players[p1].DriftPPM = 40_000
			direct(s, 1100, 1140)
		}, waited + ": p2 started later"},
		{"40 ms behind, and frames that leave 60 ms uncovered", func(s scripted) {
			s.players[p2].frameSpan = 100 * time.Millisecond
			direct(s, 1040, 1080)
		}, waited + ": p2's frames are too far apart for the input delay and prediction"},
		{"a stall handed on", func(s scripted) {
			s.players[p2].peer.setback = origin{Place: tally.Place{From: p1, To: p2}, kind: longPath}
			direct(s, 1100, 1140)
		}, waited + ", who had waited too: " + longPathText},
	})
	// Two links of 40 ms leave 20 ms uncovered.
	relayed := func(atRelay, arrives int) func(scripted) {
		return func(s scripted) {
			sampled(s, 1000)
			s.send(p2, server, 1000, atRelay, input)
			s.send(server, p1, atRelay, arrives, input)
		}
	}
	checkBlame(t, "model = 'lockstep'\nroute = 'relay'\ninput_delay_ticks = 3", why, []blameCase{
		{"the uplink is slower", relayed(1080, 1150), waited + ": a packet from p2 to server with p2's input 10, sent at 1.000 s, took 80 ms and not 40 ms"},
		{"the downlink is slower", relayed(1070, 1150), waited + ": a packet from server to p1 with p2's input 10, sent at 1.070 s, took 80 ms and not 40 ms"},
	})
}
