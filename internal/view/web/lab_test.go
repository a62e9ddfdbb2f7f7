package web

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// The screens of a scenario that lists no variants.
const (
	naive = iota
	_
	reconciled
	lockstep
)

// you is the player whom the lab plays where all links are alike.
const you = 0

// standing is a scenario in which nobody moves but by the keyboard.
const standing = "players = 2\nscript = 'stop'\nlink.rtt = '200ms'\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scenarioOf takes a built-in's name or a file's text.
func scenarioOf(source string, games ...game.Definition) *scenario.Scenario {
	if strings.Contains(source, "=") {
		return must(scenario.Parse("test.toml", []byte(source), games...))
	}
	return must(scenario.Load(source, games...))
}

func labOf(source string, games ...game.Definition) *lab {
	return newLab(must(newOrigin(scenarioOf(source, games...), games)), nil)
}

func (l *lab) play(span time.Duration) {
	for range span / frameSpan {
		l.step()
	}
}

func (l *lab) set(key, value string, gesture int) {
	l.obey(request{Do: "set", Key: key, Value: value, Gesture: gesture}, 0)
}

// figure returns one of those at the foot of a card.
func (l *lab) figure(card int, label string) float64 {
	all := l.matches[card].figures(l.now()).Headlines
	return *all[slices.IndexFunc(all, func(h headline) bool { return h.Label == label })].Value
}

// timeToMove holds a direction, and returns how long each screen took to show it.
func (l *lab) timeToMove(x int) []time.Duration {
	var before []int32
	for _, s := range l.matches {
		before = append(before, s.drawn[you*scene.Stride+1])
	}
	start, took := l.now(), make([]time.Duration, len(l.matches))
	l.obey(request{Do: "keys", Keys: keys{X: x}}, 0)
	for range frameRate {
		l.step()
		for i, s := range l.matches {
			if s.drawn[you*scene.Stride+1] != before[i] {
				took[i] = cmp.Or(took[i], l.now()-start)
			}
		}
	}
	l.obey(request{Do: "keys"}, 0)
	l.play(time.Second)
	return took
}

func TestAKeyShowsAtOnceWhenReconciledAndARoundTripLaterWhenNaive(t *testing.T) {
	l := labOf(standing)
	l.play(2 * time.Second)
	const aSnapshotAndFrames = 50*time.Millisecond + 4*frameSpan
	for i, rtt := range []time.Duration{200 * time.Millisecond, 500 * time.Millisecond} {
		before := l.now()
		l.set("link.rtt", rtt.String(), 0)
		if l.now() != before {
			t.Error("a link's slider restarted the matches")
		}
		took := l.timeToMove(1 - 2*i)
		if took[reconciled] == 0 || took[reconciled] > 2*frameSpan+1 || took[naive] < rtt || took[naive] > rtt+aSnapshotAndFrames {
			t.Errorf("at %v the screens moved after %v", rtt, took)
		}
		if charted := *l.matches[naive].meter.inputDelay.mean(slotOf(l.now()), 2*secondSlots); charted < inMillis(rtt) || charted > inMillis(rtt+aSnapshotAndFrames) {
			t.Errorf("at %v the naive delay is charted as %v ms", rtt, charted)
		}
	}
}

func TestTheFiguresAreThoseThatRunReports(t *testing.T) {
	const source = "game.name = 'soccer'\nwarmup = '0'\nduration = '12s'\nscript = 'move right 700ms; move left 700ms'\nlink = { rtt = '120ms', jitter = '10ms', loss = '3%' }"
	l := labOf(source)
	l.play(14 * time.Second)
	slots := slotOf(12 * time.Second)
	for _, s := range l.matches {
		var result struct {
			Players []struct {
				Metrics struct {
					Own    struct{ Mean float64 } `json:"own_error"`
					Remote struct{ Mean float64 } `json:"remote_error"`
					Ball   struct{ Mean float64 } `json:"object_error"`
					Delay  struct{ Mean float64 } `json:"input_delay_ms"`
					Up     float64                `json:"up_kbps"`
					Down   float64                `json:"down_kbps"`
				}
			}
		}
		played := must(must(match.New((*scenarios.Scenario)(scenarioOf(source)), s.variant.Name, 1, match.Hooks{})).Finish())
		if err := json.Unmarshal(must(json.Marshal(played)), &result); err != nil {
			t.Fatal(err)
		}
		want, m := result.Players[you].Metrics, &s.meter
		for name, pair := range map[string][2]float64{
			"own error":    {*m.ownError.mean(slots, slots), want.Own.Mean},
			"remote error": {*m.remoteError.mean(slots, slots), want.Remote.Mean},
			"ball error":   {*m.objectError.mean(slots, slots), want.Ball.Mean},
			"input delay":  {*m.inputDelay.mean(slots, slots), want.Delay.Mean},
			"bandwidth":    {*m.kilobits.perSecond(slots, slots), want.Up + want.Down},
		} {
			if math.Abs(pair[0]-pair[1]) > 0.01 { // the lab rounds to hundredths
				t.Errorf("%s: the %s is %v live and %v in a run", s.variant.Name, name, pair[0], pair[1])
			}
		}
	}
}

func TestPendingInputsFillTheRoundTrip(t *testing.T) {
	l := labOf(standing)
	l.play(2 * time.Second)
	if pending := l.figure(reconciled, "pending"); pending < 12 || pending > 12+3+2 {
		t.Errorf("%v inputs are pending", pending)
	}
}

func (v view) flying() bool {
	return slices.ContainsFunc(v.Packets, func(p packet) bool { return !p.Lost })
}

// By Little's law, the packets in flight are those sent in a second times the seconds that each takes.
func TestPacketsShowInBothLanesAndAreCountedHoweverShortTheirFlight(t *testing.T) {
	const (
		client = "\nvariant = [{model = 'reconciled'}]"
		three  = "link.rtt = '4ms'\nplayer = [{name = 'a'}, {name = 'b', count = 2}]\n"
	)
	for name, c := range map[string]struct {
		source   string
		inFlight float64
	}{
		"far":   {"link.rtt = '200ms'" + client, (60 + 20) * 0.1},
		"near":  {three + client, (60 + 20) * 0.002},
		"group": {"player = [{name = 'near', count = 2, link.rtt = '20ms'}]\nframe_rate = 240\nnetcode = {tick_rate = 64, snapshot_rate = 64}" + client, 128 * 0.01},
		"host":  {three + "server.host = 'a'" + client, 2 * (60 + 20) * 0.002},
		"guest": {"link.rtt = '4ms'\nplayer = [{name = 'a'}, {name = 'b'}]\nserver.host = 'b'" + client, (60 + 20) * 0.002},
		"relay": {three + "variant = [{model = 'rollback', route = 'relay'}]", (60 + 2*60) * 0.002},
		"paths": {three + "variant = [{model = 'rollback', route = 'direct'}]", 4 * 60 * 0.002},
	} {
		l := labOf(c.source)
		l.play(4 * time.Second)
		s := l.matches[0]
		if got := l.figure(0, "in flight"); math.Abs(got-c.inFlight) > 0.011 { // the lab rounds to hundredths
			t.Errorf("%s: %v packets are in flight, want %v", name, got, c.inFlight)
		}
		for range frameRate {
			l.step()
			lanes := map[bool]int{}
			for _, p := range s.view(l.now(), false).Packets {
				lanes[p.Up]++
			}
			if len(lanes) != 2 {
				t.Fatalf("%s: at %v a lane is empty: %v", name, l.now(), lanes)
			}
		}
	}
}

func TestAnOutageEmptiesTheLinksStopsLockstepAndEnds(t *testing.T) {
	l := labOf(standing)
	l.set("link.preset", "unity/cable", 0)
	l.set("link.burst", "100ms", 0)
	l.play(2 * time.Second)
	l.obey(request{Do: "outage"}, 0)
	l.play(outageSpan)
	f := l.message().Frame
	if v := f.Views[lockstep]; !f.Outage || v.flying() || !v.Packets[0].Lost || v.Figures.Speed > 0.2 {
		t.Errorf("in the outage the packets are %v at speed %v", v.Packets, v.Figures.Speed)
	}
	l.play(3 * time.Second)
	f = l.message().Frame
	if v := f.Views[lockstep]; f.Outage || !v.flying() || v.Figures.Speed < 0.9 {
		t.Errorf("after the outage the packets are %v at speed %v", v.Packets, v.Figures.Speed)
	}
}

func TestAPeerBugShowsAsADesync(t *testing.T) {
	l := labOf("compare")
	l.set("bug", "unseeded-random", 0)
	l.play(30 * time.Second)
	if v := l.message().Frame.Views; v[lockstep].Desync == 0 || v[reconciled].Desync != 0 {
		t.Errorf("lockstep desyncs at %d, and reconciled at %d", v[lockstep].Desync, v[reconciled].Desync)
	}
}

func TestANewRoundFollowsTheLastWithTheSameSettingsAndHeldKeys(t *testing.T) {
	l := labOf(standing + "frame_rate = 10\n[[variant]]\nname = 'reconciled'")
	l.set("tick_rate", "10", 0)
	l.obey(request{Do: "keys", Keys: keys{X: 1}}, 0)
	l.play(round + 5*time.Second)
	s := l.matches[0]
	if l.now() > 6*time.Second || s.failure != nil || s.variant.TickRate != 10 {
		t.Fatalf("the lab is at %v with %v", l.now(), s.failure)
	}
	start := labOf(standing)
	start.play(time.Second)
	if s.drawn[1] <= start.matches[0].drawn[1] {
		t.Error("the held key does not move the player in the new round")
	}
}

type fragile struct{ game.Game }

func (f fragile) Step(s *game.State, turn *game.Turn) {
	if turn.Tick == 30 {
		panic("<b>out of cheese</b>")
	}
	f.Game.Step(s, turn)
}

// fragileGame panics at tick 30, and takes no keys.
func fragileGame() game.Definition {
	def := arena.Definition()
	whole := def.New
	def.Name, def.New = "fragile", func(s game.Setup) game.Game { return fragile{whole(s)} }
	return def
}

func TestAGamesPanicIsShownAndARestartPlaysAgain(t *testing.T) {
	l := labOf("game.name = 'fragile'", fragileGame())
	l.obey(request{Do: "keys", Keys: keys{X: 1, Attack: true}}, 0)
	l.play(2 * time.Second)
	m := l.message()
	if failure := m.Frame.Views[naive].Failure; !strings.Contains(failure, "tick 30: panic: <b>out of cheese") || m.MatchInfo.Steers {
		t.Errorf("the failure is %q", failure)
	}
	l.obey(request{Do: "restart"}, 0)
	l.step()
	if l.message().Frame.Views[naive].Failure != "" {
		t.Error("the failure outlived a restart")
	}
}

// BenchmarkFrame plays one frame of five netcodes and encodes its message.
func BenchmarkFrame(b *testing.B) {
	const link = "\nlink = { rtt = '200ms', jitter = '20ms', loss = '2%' }"
	for _, c := range [][2]string{{"4-players", "players = 4"}, {"16-players", "players = 16"}, {"rts", "players = 8\ngame.name = 'rts'"}} {
		b.Run(c[0], func(b *testing.B) {
			l := labOf(c[1] + link)
			var took []time.Duration
			bytes := 0
			for b.Loop() {
				start := time.Now()
				l.step()
				bytes += len(must(json.Marshal(l.message())))
				took = append(took, time.Since(start))
			}
			for _, s := range l.matches {
				if s.failure != nil {
					b.Fatal(s.failure)
				}
			}
			slices.Sort(took)
			b.ReportMetric(inMillis(took[(len(took)*99+99)/100-1]), "p99-ms")
			b.ReportMetric(float64(bytes)/float64(len(took)), "bytes/frame")
		})
	}
}
