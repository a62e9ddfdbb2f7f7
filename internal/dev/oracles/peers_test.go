package oracles

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/base/argv"
)

const (
	tickMS = 1000.0 / 60
	// walkers keep clear of the walls, which the program's game does not have.
	walkers = "duration = '10s'\ngame.collisions = false\nscript = 'wait 700ms; move right 610ms; wait 450ms; move left 610ms'\n"
)

// withRollback returns the arguments that play a scenario with the rollback program as the variant mine.
func withRollback(t *testing.T, scenario, variants string) []string {
	path := save(t, "peers.toml", []byte(walkers+scenario))
	return []string{"run", path, "--no-report", "--peer-netcode", "mine=" + argv.Join(must(os.Executable()), "rollback"), "--variants", variants}
}

func (v variant) stage(delay, name string) (ms float64) {
	for _, s := range v.Stages[delay] {
		if s.Stage == name {
			ms += s.Mean
		}
	}
	return ms
}

func TestOracleV4ARollbackProgramMeasuresAsTheBuiltInOne(t *testing.T) {
	cases := []struct {
		name, scenario string
		// trip is the round trip between two peers, and up and down the way there. They are 0 where the links vary.
		trip, up, down float64
		stalls         bool
	}{
		{"by relay, stalling", "link.rtt = '300ms'\nnetcode.time_sync = false", 600, 150, 150, true},
		{"direct, stalling", "link.rtt = '400ms'\nnetcode = {route = 'direct', time_sync = false}", 400, 200, 0, true},
		{"three by relay with loss", "players = 3\nlink = {rtt = '70ms', jitter = '10ms', loss = '3%'}\nnetcode.time_sync = false", 0, 0, 0, false},
		{"by relay", "link.rtt = '50ms'", 100, 25, 25, false},
		{"by relay on unequal links", "netcode.time_sync = false\nplayer = [{name = 'a', link.rtt = '20ms'}, {name = 'b', link.rtt = '140ms'}]", 160, 40, 40, false},
		{"direct", "link.rtt = '100ms'\nnetcode.route = 'direct'", 100, 50, 0, false},
		{"as lockstep, stalling", "link.rtt = '100ms'\nnetcode = {max_prediction = 0, input_delay_ticks = 3, time_sync = false}", 200, 50, 50, true},
		{"with no input delay, at 144 frames", "link.rtt = '60ms'\nframe_rate = 144\nnetcode.input_delay_ticks = 0", 120, 30, 30, false},
		{"stating its moments", "link.rtt = '300ms'\nparam.shows = true\nnetcode.time_sync = false", 600, 150, 150, true},
		{"with one peer's truth", "link.rtt = '80ms'\nparam.silent = 'p2'\nnetcode.time_sync = false", 160, 40, 40, false},
		{"four direct", "players = 4\nlink = {rtt = '120ms', jitter = '10ms'}\nnetcode = {route = 'direct', time_sync = false}", 0, 0, 0, false},
	}
	if testing.Short() {
		cases = cases[:3]
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			both := variants(t, withRollback(t, c.scenario, "rollback,mine")...)
			builtIn, mine := both[0], both[1]
			for name, within := range map[string]float64{
				"rtt_ms": 1, inputDelay + ".mean": tickMS, remoteDelay + ".mean": tickMS, "game_speed": 0.02,
				"frozen_pct": 1, "own_error.mean": 0.1, "remote_error.mean": 0.1,
			} {
				right, _ := builtIn.Metrics.get(name)
				mine.Metrics.wantNear(t, name, right, within)
			}
			if speed, _ := builtIn.Metrics.get("game_speed"); c.stalls != (speed < 0.9) {
				t.Errorf("the built-in one runs at %g, so the case is not what its name says", speed)
			}
			if strings.Contains(c.scenario, "time_sync = false") { // so both run the very same ticks
				for _, name := range []string{"rollback_depth.n", "rollback_depth.mean", "up_pps", "down_pps"} {
					if right, given := builtIn.Metrics.get(name); given {
						mine.Metrics.wantNear(t, name, right, 0.02*right)
					}
				}
			}
			if c.trip == 0 {
				return
			}
			if age, _ := builtIn.Metrics.get("view_age_ms.mean"); !strings.Contains(c.scenario, "silent") {
				mine.Metrics.wantNear(t, "view_age_ms.mean", age, 3)
			}
			mine.Metrics.wantNear(t, "rtt_ms", c.trip, 0.01)
			up, down := mine.stage(remoteDelay, "uplink"), mine.stage(remoteDelay, "downlink")
			if math.Abs(up-c.up) > 2 || math.Abs(down-c.down) > 2 || mine.stage(inputDelay, "uplink") != 0 {
				t.Errorf("the stages are %v, want an uplink of %g and a downlink of %g, and none to the own screen", mine.Stages, c.up, c.down)
			}
		})
	}
}

func TestOracleV4ARightGuessDoesNotShowAPressThatChangesNothing(t *testing.T) {
	const script = "script=wait 300ms; move down 310ms; wait 250ms; move right 410ms; wait 200ms; move left 410ms"
	both := variants(t, append(withRollback(t, "link.rtt = '120ms'\nparam.rails = true", "rollback,mine"), "--set", script)...)
	right, _ := both[0].Metrics.get(remoteDelay + ".mean")
	both[1].Metrics.wantNear(t, remoteDelay+".mean", right, tickMS)
}

// failing runs a command, and returns its exit status and standard error.
func failing(t *testing.T, args ...string) (status int, message string) {
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), must(os.Executable()), append([]string{"netlab"}, args...)...)
	command.Stderr = &stderr
	_ = command.Run() // the status tells
	return command.ProcessState.ExitCode(), stderr.String()
}

func TestOracleV5APeerThatDriftsIsADesync(t *testing.T) {
	cases := []struct {
		scenario, drifter string
		drift             float64
		from              int
	}{
		{"link.rtt = '80ms'", "p2", 0.01, 300},
		{"link.rtt = '80ms'\nnetcode.route = 'direct'\nplayers = 3", "p3", 1e-6, 17},
		{"link.rtt = '300ms'", "p1", 5, 200},
	}
	if testing.Short() {
		cases = cases[:1]
	}
	for _, c := range cases {
		params := fmt.Sprintf("\nparam = {drifter = '%s', drift = %g, drift_from = %d}", c.drifter, c.drift, c.from)
		status, message := failing(t, withRollback(t, c.scenario+params, "mine")...)
		_, peers, found := strings.Cut(message, fmt.Sprintf("mine desynced with seed 1: after input %d of p1, ", c.from))
		if status != 1 || !found || !slices.Contains(strings.Fields(peers)[:3], c.drifter) {
			t.Errorf("%s drifts from input %d: the exit status is %d, with %q", c.drifter, c.from, status, message)
		}
	}
}

func TestABudgetOnRollbacksHoldsIfThereAreNone(t *testing.T) {
	args := withRollback(t, "link.rtt = '10ms'\nnetcode.input_delay_ticks = 4", "mine")
	if status, message := failing(t, append(args, "--duration", "2s", "--budget", "rollback_depth.max <= 1")...); status != 0 {
		t.Errorf("the exit status is %d, with %q", status, message)
	}
}

func TestPeersWithoutInputNumbersGetNoFigureThatNeedsThem(t *testing.T) {
	const stalls = "link.rtt = '100ms'\nevent = [{at = '4s', for = '1s', link.loss = '100%'}]\nvariant = [{model = 'lockstep'}]"
	_, log := telemetryOf(t, walkers+stalls)
	numbers := regexp.MustCompile(`,"input":\d+|,"inputs":\{.*?\}|,"tick":\d+`)
	p1, p2 := numbers.ReplaceAll(log("p1"), nil), numbers.ReplaceAll(log("p2"), nil)
	// A peer's log has only the truths that it was the first to confirm.
	truths := regexp.MustCompile(`(?m)^.*"truth".*\n`)
	copied := func(log []byte) []byte { return bytes.Join(truths.FindAll(log, -1), nil) }
	window := `netlab: {"playtest_window": {"start": 0, "warmup": 2, "duration": 8, "shape": "peers"}}` + "\n"
	for name, logs := range map[string][2][]byte{
		"by a playtest's word":   {p1, append(slices.Clone(p2), window...)},
		"by their shared truths": {merged(p1, copied(p2)), merged(p2, copied(p1))},
	} {
		t.Run(name, func(t *testing.T) {
			got := measure(t, []string{save(t, "p1.log", logs[0]), save(t, "p2.log", logs[1])})
			for _, name := range append([]string{"frozen_pct", "view_age_ms.mean", "remote_jump.mean"}, meanDelays...) {
				got.Metrics.wantAbsent(t, name)
			}
			if notes := strings.Join(got.Notes, "\n"); !strings.Contains(notes, `Have each peer print "input"`) {
				t.Errorf("the notes do not say what to print:\n%s", notes)
			}
		})
	}
}

func TestAnEventIsNotSaidToSparePeersWhoseStallsAreHidden(t *testing.T) {
	const outage = "link.rtt = '100ms'\nevent = [{at = '4s', for = '1s', link.loss = '100%'}]\n"
	for unnumbered, events := range map[bool]int{false: 1, true: 0} {
		got := variants(t, withRollback(t, outage+fmt.Sprint("param.unnumbered = ", unnumbered), "mine")...)[0]
		if _, given := got.Metrics.get(remoteDelay + ".mean"); len(got.Events) != events || given == unnumbered {
			t.Errorf("unnumbered is %v: %d events are judged, and %s", unnumbered, len(got.Events), got.Metrics.say(remoteDelay+".mean"))
		}
	}
}
