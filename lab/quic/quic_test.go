package quic

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/replay"
	"github.com/netlab/netlab/lab/scenarios"
)

// fatal is a game that ends its process at tick 100.
type fatal struct{ game.Game }

func (f fatal) Step(s *game.State, t *game.Turn) {
	if f.Game.Step(s, t); t.Tick == 100 {
		fmt.Fprintln(os.Stderr, "out of luck")
		os.Exit(7)
	}
}

func fatalGame() game.Definition {
	d := arena.Definition()
	d.Name, d.New = "fatal", func(s game.Setup) game.Game { return fatal{arena.Definition().New(s)} }
	return d
}

func TestMain(m *testing.M) {
	ServeChild(fatalGame())
	os.Exit(m.Run())
}

var transports = []string{"quic-datagram", "quic-stream", "quic-mixed"}

// parse makes a scenario from text and one variant, whose own keys may follow its model's name.
func parse(t testing.TB, text, transport, model string, keys ...string) *scenarios.Scenario {
	t.Helper()
	text += fmt.Sprintf("\n[[variant]]\nmodel = %q\ntransport = %q\n%s", model, transport, strings.Join(keys, "\n"))
	s, err := scenarios.Parse("test.toml", []byte(text), fatalGame())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func isolated(t testing.TB, s *scenarios.Scenario) match.Variant {
	t.Helper()
	results, err := match.Run(context.Background(), s, Isolate(match.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	return results.Variants[0]
}

func inProcess(t testing.TB, s *scenarios.Scenario) match.Variant {
	t.Helper()
	results, err := Run(context.Background(), s, match.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return results.Variants[0]
}

func figure(t testing.TB, v match.Variant, name string) float64 {
	t.Helper()
	value, ok := v.Metrics.Get(name)
	if !ok {
		t.Fatalf("%s is absent; notes: %q", name, v.Notes)
	}
	return value
}

func stage(v match.Variant, name string) float64 {
	for _, s := range v.Stages["remote_delay_ms"] {
		if s.Name == name {
			return s.MeanMS
		}
	}
	return 0
}

// Go refuses virtual time to a process with the timers of Go 1.22.
func TestOldTimersChangeNoIsolatedMatchAndGiveAnErrorInProcess(t *testing.T) {
	s := parse(t, `duration = "1s"`, "quic-stream", "naive")
	want := figure(t, isolated(t, s), "up_kbps")
	t.Setenv("GODEBUG", "asynctimerchan=1")
	if got := figure(t, isolated(t, s), "up_kbps"); got != want {
		t.Errorf("up_kbps is %v, and %v without the setting", got, want)
	}
	_, err := Run(context.Background(), s, match.Options{})
	if err == nil || !strings.Contains(err.Error(), "asynctimerchan") {
		t.Errorf("in this process the error is %v", err)
	}
}

func TestOnACleanLinkQUICCostsBytesAndNotTime(t *testing.T) {
	const clean = "duration = \"10s\"\nplayers = 3\n[link]\nrtt = \"80ms\"\n"
	for _, model := range [][]string{{"naive"}, {"predicted"}, {"reconciled"}, {"lockstep"}, {"rollback"}, {"lockstep", `route = "direct"`}, {"rollback", `route = "direct"`}} {
		t.Run(fmt.Sprint(model), func(t *testing.T) {
			t.Parallel()
			udp := inProcess(t, parse(t, clean, "udp", model[0], model[1:]...))
			for _, transport := range transports {
				v := inProcess(t, parse(t, clean, transport, model[0], model[1:]...))
				for _, delay := range []string{"input_delay_ms.mean", "remote_delay_ms.mean"} {
					if got, want := figure(t, v, delay), figure(t, udp, delay); math.Abs(got-want) > 1000.0/60 {
						t.Errorf("%s: %s is %g, and %g on UDP", transport, delay, got, want)
					}
				}
				if figure(t, v, "up_kbps") <= figure(t, udp, "up_kbps") || figure(t, v, "down_kbps") <= figure(t, udp, "down_kbps") {
					t.Errorf("%s takes no more bytes than UDP", transport)
				}
				if !v.Unrepeatable || udp.Unrepeatable || v.Matches[0].Desync != nil || stage(v, "head_of_line") != 0 {
					t.Errorf("%s: %+v", transport, v)
				}
			}
		})
	}
}

// With more ticks than frames, a turn server often has no news, and sends the same bytes again. After a loss, one of those brings the press.
func TestDatagramsWithTheSameBytesAreEachTimed(t *testing.T) {
	t.Parallel()
	const slowFrames = "duration = \"10s\"\nplayers = 2\nframe_rate = 30\n[link]\nrtt = \"80ms\"\nloss = \"10%\"\n"
	v := inProcess(t, parse(t, slowFrames, "quic-datagram", "lockstep", `route = "merged"`, "tick_rate = 120"))
	if stage(v, "uplink") != 40 || stage(v, "downlink") != 40 || stage(v, "head_of_line") != 0 {
		t.Errorf("a link of 40 ms each way has the stages %+v", v.Stages)
	}
}

func TestAStreamLosesNothingAndWaitsForIt(t *testing.T) {
	t.Parallel()
	const lossy = "duration = \"60s\"\n[link]\nrtt = \"120ms\"\nloss = \"5%\"\n"
	datagram, stream := isolated(t, parse(t, lossy, "quic-datagram", "naive")), isolated(t, parse(t, lossy, "quic-stream", "naive"))
	if slow, quick := figure(t, stream, "input_delay_ms.p99"), figure(t, datagram, "input_delay_ms.p99"); slow < quick+80 {
		t.Errorf("p99 is %g ms on a stream and %g as datagrams", slow, quick)
	}
	if figure(t, stream, "inputs_lost_pct") != 0 || figure(t, stream, "snapshots_incomplete_pct") != 0 {
		t.Errorf("the stream lost something: %+v", stream.Metrics)
	}
	if lost := figure(t, datagram, "snapshots_incomplete_pct"); lost < 3 || lost > 7 {
		t.Errorf("%g%% of datagrams were lost, want about 5", lost)
	}
	// The link's own 60 ms are told apart from the wait.
	if stage(stream, "head_of_line") < 10 || stage(stream, "uplink") != 60 || stage(stream, "downlink") != 60 || stage(datagram, "head_of_line") != 0 {
		t.Errorf("stream: %+v\ndatagram: %+v", stream.Stages, datagram.Stages)
	}
	if cause := stream.Spikes[0].Cause; !strings.Contains(cause, "behind a lost packet") {
		t.Errorf("the worst spike's cause is %q", cause)
	}
}

func TestAStreamCarriesEachInputOnce(t *testing.T) {
	t.Parallel()
	// Copies of unacknowledged inputs would grow with the round trip.
	const busy = "duration = \"10s\"\nwarmup = \"5s\"\nscript = \"move left 17ms; move up 17ms\"\n[link]\nrtt = "
	for _, model := range []string{"reconciled", "lockstep"} {
		near, far := inProcess(t, parse(t, busy+`"20ms"`, "quic-mixed", model)), inProcess(t, parse(t, busy+`"400ms"`, "quic-mixed", model))
		if a, b := figure(t, near, "up_payload_kbps"), figure(t, far, "up_payload_kbps"); b > a*1.25 {
			t.Errorf("%s sends %g kbit/s at 20 ms and %g at 400", model, a, b)
		}
	}
}

func TestCongestionControlShowsAsAStage(t *testing.T) {
	t.Parallel()
	const heavy = "duration = \"20s\"\n[game]\nname = \"rts\"\nunits = 200\n[link]\nrtt = \"120ms\"\nloss = \"3%\"\n"
	v := isolated(t, parse(t, heavy, "quic-datagram", "naive", "delta = false"))
	if stage(v, "congestion") < 20 || !strings.Contains(fmt.Sprint(v.Spikes), "congestion control") {
		t.Errorf("stages: %+v\nspikes: %+v", v.Stages, v.Spikes)
	}
}

func TestIsolatedMatchesRepeat(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector shuffles goroutines on purpose")
	}
	t.Parallel()
	const rough = "duration = \"10s\"\nplayers = 3\nseeds = 2\n[link]\nrtt = \"90ms\"\njitter = \"15ms\"\nloss = \"4%\"\nduplicate = \"2%\"\n"
	for i, transport := range transports {
		s := parse(t, rough, transport, []string{"reconciled", "rollback", "naive"}[i])
		first, _ := json.Marshal(isolated(t, s))
		if second, _ := json.Marshal(isolated(t, s)); !bytes.Equal(first, second) || bytes.Contains(first, []byte("unrepeatable")) {
			t.Errorf("%s:\n%s\n%s", transport, first, second)
		}
	}
}

func TestTroubleEndsInAResultThatSaysSo(t *testing.T) {
	t.Parallel()
	const outage = "duration = \"150s\"\n[link]\nrtt = \"60ms\"\n[[event]]\nat = \"5s\"\nfor = \"40s\"\nlink.loss = \"100%\"\n"
	for _, transport := range transports {
		dead := inProcess(t, parse(t, "duration = \"5s\"\n[link]\nloss = \"100%\"\n", transport, "lockstep"))
		if !strings.HasPrefix(dead.Notes[0], "Dead link") {
			t.Errorf("%s on a dead link: %q", transport, dead.Notes)
		}
		v := inProcess(t, parse(t, outage, transport, "naive", "tick_rate = 20"))
		notes, late := fmt.Sprint(v.Notes), v.Charts.Timelines["input_delay_ms"][250:]
		// A stream has room for the whole outage; 32 datagrams do not.
		if !strings.Contains(notes, "never showed") || transport == "quic-datagram" && !strings.Contains(notes, "send queue was full") {
			t.Errorf("%s after an outage: %s", transport, notes)
		}
		var presses int64
		for _, b := range late {
			if presses += b.N; b.Max > 250 {
				t.Fatalf("%s had not recovered long after the outage: %+v", transport, b)
			}
		}
		if presses == 0 {
			t.Errorf("%s never came back", transport)
		}
	}
}

func TestAChildThatDiesIsNamed(t *testing.T) {
	_, err := match.Run(context.Background(), parse(t, "seed = 41\n[game]\nname = \"fatal\"", "quic-stream", "naive"), Isolate(match.Options{}))
	for _, want := range []string{`variant "naive", seed 41`, "exit status 7", "out of luck"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to hold %q", err, want)
		}
	}
}

func TestAGamesFaultCrossesFromTheChild(t *testing.T) {
	_, err := match.Run(context.Background(), parse(t, `script = "move 99,0 1s"`, "quic-stream", "naive"), Isolate(match.Options{}))
	if !errors.Is(err, match.ErrGame) {
		t.Errorf("got %v", err)
	}
}

func TestAChildsLogsVerify(t *testing.T) {
	dir := t.TempDir()
	record := func(_ string, _ uint64, machine string) (io.WriteCloser, error) {
		return os.Create(filepath.Join(dir, machine))
	}
	results, err := match.Run(context.Background(), parse(t, `duration = "5s"`, "quic-stream", "naive"), Isolate(match.Options{Record: record}))
	if err != nil {
		t.Fatal(err)
	}
	verdict, err := replay.Verify(context.Background(), filepath.Join(dir, "server"), replay.Options{})
	if err != nil || verdict.Difference != nil || verdict.Cut || verdict.Hash != results.Variants[0].Matches[0].Hash {
		t.Errorf("got %+v and error %v", verdict, err)
	}
}

func TestCancellingLeavesNoGoroutineAndChangesNoGlobal(t *testing.T) {
	goroutines, random := runtime.NumGoroutine(), rand.Reader
	inProcess(t, parse(t, `duration = "1s"`, "quic-mixed", "naive"))
	for _, run := range []func(context.Context, *scenarios.Scenario, match.Options) (*match.Results, error){
		Run,
		func(ctx context.Context, s *scenarios.Scenario, o match.Options) (*match.Results, error) {
			return match.Run(ctx, s, Isolate(o))
		},
	} {
		ctx, cancel := context.WithCancel(context.Background())
		_, err := run(ctx, parse(t, `duration = "24h"`, "quic-mixed", "rollback"), match.Options{Progress: func(time.Duration, time.Duration) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
	for range 200 { // a goroutine that has returned takes a moment to stop being counted
		if runtime.NumGoroutine() > goroutines {
			time.Sleep(10 * time.Millisecond)
		}
	}
	if left := runtime.NumGoroutine() - goroutines; left > 0 || rand.Reader != random {
		t.Errorf("%d goroutines are left; crypto/rand was replaced: %v", left, rand.Reader != random)
	}
}

func TestARoundTripBeyondTheLongestProbeTimeoutGivesAResult(t *testing.T) {
	t.Parallel()
	for _, seconds := range []float64{60, 120} {
		text := fmt.Sprintf("players = 1\nduration = \"1s\"\n[link]\nrtt = \"%gs\"\n", seconds)
		if got := figure(t, inProcess(t, parse(t, text, "quic-datagram", "naive")), "rtt_ms"); got != 1000*seconds {
			t.Errorf("the round trip is %g ms, want %g s", got, seconds)
		}
	}
}
