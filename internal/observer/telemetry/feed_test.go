package telemetry

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// rig is a feed for the players a and b and a server, which measures from frame 200 to frame 800.
type rig struct{ *Feed }

const server = 2

func at(frame int) link.Time { return link.Time(frame) * link.Time(10*time.Millisecond) }

func newRig() rig {
	recorder := tally.NewRecorder(2, 2*time.Second, 6*time.Second, 1)
	return rig{NewFeed(FeedConfig{Config: align.Config{Recorder: recorder, Names: []string{"a", "b"}}, Keys: []string{"a", "b"}, FillHitches: true})}
}

func (r rig) say(machine, frame int, members string) error {
	line, err := Parse([]byte(Mark + "{" + members + "}"))
	if err != nil {
		return err
	}
	return r.Take(machine, at(frame), line)
}

func (r rig) mustSay(t *testing.T, machine, frame int, members string) {
	t.Helper()
	if err := r.say(machine, frame, members); err != nil {
		t.Fatal(err)
	}
}

// play asks what each machine prints in each of 1,000 frames, and returns a's figures.
func play(t *testing.T, prints func(frame int) [3]string) *metric.Set {
	r := newRig()
	for frame := range 1000 {
		for machine, members := range prints(frame) {
			r.mustSay(t, machine, frame, members)
		}
	}
	r.Finish(at(1000))
	return &r.Recorder.Players[0]
}

func wantStat(t *testing.T, set *metric.Set, id metric.ID, n, sum int64) {
	t.Helper()
	if s := &set[id]; s.N != n || s.Sum != sum {
		t.Errorf("%s has %d samples that add up to %d, want %d and %d", metric.All[id].Name, s.N, s.Sum, n, sum)
	}
}

func TestMeNamesThePlayerAndOtherKeysAreObjects(t *testing.T) {
	a := play(t, func(frame int) [3]string {
		return [3]string{
			0:      fmt.Sprintf(`"me": 7, "input": %d, "draw": {"7": [3, 0, 4], "ball": [9, 9]}`, frame),
			server: fmt.Sprintf(`"truth": {"7": [0, 0], "ball": [0, 0]}, "inputs": {"7": %d}`, frame),
		}
	})
	wantStat(t, a, metric.OwnError, 600, 600*5000)
	wantStat(t, a, metric.RemoteError, 0, 0)
	wantStat(t, a, metric.Missing, 600, 0)
}

func TestOnlyTheFirstMachineToGiveATruthIsBelieved(t *testing.T) {
	a := play(t, func(frame int) [3]string {
		truth := `"truth": {"a": [%d, 0]}, "inputs": {"a": %d}`
		return [3]string{fmt.Sprintf(`"input": %d, "draw": {"a": [0, 0]}`, frame), fmt.Sprintf(truth, 1, frame), fmt.Sprintf(truth, 50, frame+1)}
	})
	wantStat(t, a, metric.OwnError, 600, 600*1000)
}

func TestAnErrorIsFromTheFirstTruthThatNamesTheInput(t *testing.T) {
	// The player drifts on through the ticks that run no input of theirs.
	a := play(t, func(frame int) [3]string {
		return [3]string{
			0:      fmt.Sprintf(`"input": %d, "draw": {"a": [%d, 0]}`, frame/2, frame-frame%2),
			server: fmt.Sprintf(`"truth": {"a": [%d, 0]}, "inputs": {"a": %d}`, frame, frame/2),
		}
	})
	wantStat(t, a, metric.OwnError, 600, 0)
}

func TestAnInputOnItsWayWhenTheLinesEndIsNotTakenForASkippedOne(t *testing.T) {
	// The server is 50 inputs behind, so the last that it names is frame 749's.
	r := newRig()
	for frame := range 800 {
		r.mustSay(t, 0, frame, fmt.Sprintf(`"input": %d, "draw": {"a": [0, 0]}`, frame))
		r.mustSay(t, server, frame, fmt.Sprintf(`"truth": {"a": [0, 0]}, "inputs": {"a": %d}`, frame-50))
	}
	r.Finish(at(799))
	if unjudged := r.Recorder.Unjudged; unjudged.N != 550 || unjudged.Sum != 0 {
		t.Errorf("%d of %d positions are not judged, want 0 of 550", unjudged.Sum, unjudged.N)
	}
}

func TestAPlayerIsNotMissedAroundAWarpOrAfterLeaving(t *testing.T) {
	// Frames 401 to 599 are within a second of frame 500.
	for members, inPlay := range map[string]int64{`"truth": {"b": [0, 0]}, "warped": ["b"]`: 401, `"truth": {"b": null}`: 201} {
		a := play(t, func(frame int) [3]string {
			return [3]string{0: `"draw": {}`, server: map[int]string{0: `"truth": {"b": [0, 0]}`, 500: members}[frame]}
		})
		wantStat(t, a, metric.Missing, inPlay, inPlay)
	}
}

func TestAScreenThatDrawsOnlyTheOthersMissesNoneOfThemAndGetsANote(t *testing.T) {
	r := newRig()
	for frame := range 1000 {
		r.mustSay(t, 0, frame, `"draw": {"b": [0, 0]}`)
		r.mustSay(t, server, frame, `"truth": {"a": [0, 0], "b": [0, 0]}`)
	}
	r.Finish(at(1000))
	wantStat(t, &r.Recorder.Players[0], metric.Missing, 600, 0)
	if notes := strings.Join(r.Recorder.Notes, ""); !strings.Contains(notes, "a often did not draw its own player") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestAPlayerWhoDropsOutOfThePictureIsMissingAndComesBackWithNoJump(t *testing.T) {
	a := play(t, func(frame int) [3]string {
		draw := `"draw": {"b": [70, 0]}`
		if frame >= 400 && frame < 500 {
			draw = `"draw": {}`
		}
		return [3]string{0: draw, server: `"truth": {"b": [70, 0]}`}
	})
	wantStat(t, a, metric.Missing, 600, 100)
	// A step needs two measured frames, so frames 200 and 500 have none either.
	wantStat(t, a, metric.RemoteJump, 600-102, 0)
}

func TestAPressOfAPlayerWhoIsNotDrawnCountsOnlyAsMissing(t *testing.T) {
	a := play(t, func(frame int) [3]string {
		return [3]string{
			0:      fmt.Sprintf(`"press": %t, "draw": {}`, frame == 300),
			server: fmt.Sprintf(`"truth": {"a": [%d, 0]}`, max(0, frame-304)),
		}
	})
	wantStat(t, a, metric.PressesUnseen, 0, 0)
	wantStat(t, a, metric.InputDelay, 0, 0)
	wantStat(t, a, metric.Missing, 600, 600)
}

func TestAPressIsTimedHoweverShortTheRestBeforeIt(t *testing.T) {
	// The player slides to a halt 250, 200 or 20 ms before the press of frame 400, and starts 50 ms after it.
	for _, halts := range []int{375, 380, 398} {
		a := play(t, func(frame int) [3]string {
			x := min(frame, halts) + max(0, frame-404)
			return [3]string{
				0:      fmt.Sprintf(`"press": %t, "draw": {"a": [%d, 0]}`, frame == 400, x),
				server: fmt.Sprintf(`"truth": {"a": [%d, 0]}`, x),
			}
		})
		wantStat(t, a, metric.InputDelay, 1, 50_000)
	}
}

func TestAFramePrintedBeforeAPressOfTheSameTimeCannotShowIt(t *testing.T) {
	// Frame 300 nudges the player by a unit, and frame 305 starts their run.
	r := newRig()
	for frame := range 1000 {
		x := min(1, max(0, frame-299)) + 10*max(0, frame-304)
		r.mustSay(t, 0, frame, fmt.Sprintf(`"draw": {"a": [%d, 0]}`, x))
		r.mustSay(t, 0, frame, fmt.Sprintf(`"press": %t`, frame == 300))
		r.mustSay(t, server, frame, fmt.Sprintf(`"truth": {"a": [%d, 0]}`, 10*max(0, frame-304)))
	}
	r.Finish(at(1000))
	wantStat(t, &r.Recorder.Players[0], metric.InputDelay, 1, 50_000)
}

func TestARespawnIsNotTakenForTheEffectOfAPress(t *testing.T) {
	// The press of frame 300 moves nobody, and that of frame 700 does five frames later.
	a := play(t, func(frame int) [3]string {
		x := max(0, frame-704)
		if frame >= 500 {
			x += 100
		}
		return [3]string{
			0:      fmt.Sprintf(`"press": %t, "draw": {"a": [%d, 0]}`, frame == 300 || frame == 700, x),
			server: fmt.Sprintf(`"truth": {"a": [%d, 0]}, "warped": [%s]`, x, map[int]string{500: `"a"`}[frame]),
		}
	})
	wantStat(t, a, metric.InputDelay, 1, 50_000)
}

func TestAPressIsUnseenOnlyIfItWasFollowedForTwoSeconds(t *testing.T) {
	// b runs from frame 300 until the lines end, and a's screen never shows it.
	for ends, unseen := range map[int]int64{490: 0, 510: 1} {
		r := newRig()
		for frame := range ends {
			r.mustSay(t, 0, frame, `"draw": {"b": [0, 0]}`)
			r.mustSay(t, 1, frame, fmt.Sprintf(`"press": %t`, frame == 300))
			r.mustSay(t, server, frame, fmt.Sprintf(`"truth": {"b": [%d, 0]}`, max(0, frame-300)))
		}
		r.Finish(at(ends))
		wantStat(t, &r.Recorder.Players[0], metric.RemoteUnseen, unseen, unseen)
	}
}

func TestFramesThatAHitchLeftOutAreFrozen(t *testing.T) {
	a := play(t, func(frame int) [3]string {
		if frame >= 400 && frame < 430 {
			return [3]string{}
		}
		return [3]string{0: `"draw": {"b": [0, 0]}`, server: `"truth": {"b": [0, 0]}`}
	})
	wantStat(t, a, metric.Frozen, 600, 30)
}

func TestAGapOfThreeFramesIsNoHitchAndOneOfFourIs(t *testing.T) {
	for gap, want := range map[int]struct{ frames, frozen int64 }{3: {598, 0}, 4: {600, 3}} {
		a := play(t, func(frame int) [3]string {
			if frame > 400 && frame < 400+gap {
				return [3]string{}
			}
			return [3]string{0: `"draw": {"b": [0, 0]}`, server: `"truth": {"b": [0, 0]}`}
		})
		wantStat(t, a, metric.Frozen, want.frames, want.frozen)
	}
}

func TestAPictureThatStepsIsFrozenOnlyPastATenthOfASecond(t *testing.T) {
	// It steps every 50 ms, but stands once for so many frames.
	for stands, frozen := range map[int]int64{5: 0, 10: 0, 30: 20} {
		a := play(t, func(frame int) [3]string {
			shown := frame - frame%5
			if frame >= 400 && frame < 400+stands {
				shown = 400
			}
			return [3]string{0: fmt.Sprintf(`"draw": {"b": [%d, 0]}`, shown-5), server: fmt.Sprintf(`"truth": {"b": [%d, 0]}`, frame)}
		})
		wantStat(t, a, metric.Frozen, 600, frozen)
	}
}

func TestALongHitchDoesNotHideAShortOneAfterIt(t *testing.T) {
	a := play(t, func(frame int) [3]string {
		if frame >= 300 && frame < 600 || frame >= 630 && frame < 636 {
			return [3]string{}
		}
		return [3]string{0: `"draw": {"b": [0, 0]}`, server: `"truth": {"b": [0, 0]}`}
	})
	wantStat(t, a, metric.Frozen, 600, 300+6)
}

func TestTwoClientsCannotShareAKey(t *testing.T) {
	r := newRig()
	if first, second := r.say(0, 0, `"me": 1`), r.say(1, 0, `"me": "1"`); first != nil || second == nil {
		t.Errorf("got %v and then %v, want only the second refused", first, second)
	}
}

func TestAWriterNamesEachInputAndEachNewBody(t *testing.T) {
	var log strings.Builder
	w := NewWriter("m", []string{"a"}, []io.Writer{io.Discard, &log})
	point := func(x float64, life int32) judge.Point { return judge.Point{Vector: judge.Vector{X: x}, Life: life} }
	w.Ran(0, at(1), 1, point(1, 1))
	w.Ran(0, at(1), 2, point(2, 1))
	w.Ticked(at(1), []judge.Point{point(2.5, 1)})
	w.Ticked(at(2), []judge.Point{point(9, 3)})
	w.Ticked(at(3), []judge.Point{{}})
	want := `netlab: written by run --telemetry, match m
netlab: {"t":0.01,"truth":{"a":[1,0]},"inputs":{"a":1}}
netlab: {"t":0.01,"truth":{"a":[2.5,0]},"inputs":{"a":2}}
netlab: {"t":0.02,"truth":{"a":[9,0]},"inputs":{"a":2},"warped":["a"]}
netlab: {"t":0.03,"truth":{"a":null},"inputs":{"a":2}}
`
	if err := w.Flush(); err != nil || log.String() != want {
		t.Errorf("got %v and\n%s", err, &log)
	}
}

func TestEachFrameThatRolledBackInTheMeasuredTimeIsOneRollback(t *testing.T) {
	a := play(t, func(frame int) [3]string {
		return [3]string{0: fmt.Sprintf(`"draw": {}, "rolled_back": %d`, frame%3), server: `"rolled_back": 50`}
	})
	wantStat(t, a, metric.RollbackDepth, 400, 200*1+200*2)
	if none := play(t, func(int) [3]string { return [3]string{1: `"rolled_back": 2`} })[metric.RollbackDepth]; none.N != 0 || !none.Watched {
		t.Errorf("a peer that never prints the member, beside one that does, has %+v; want it known to have no rollback", none)
	}
}

func TestAHostsSpeedBoundsItsGuestsAndAPeersDoesNot(t *testing.T) {
	for roles, want := range map[align.Roles]float64{align.Hosted: 0.5, align.Peers: 1} {
		r := newRig()
		r.Roles, r.TickRate = roles, 100
		for frame := range 1000 {
			r.mustSay(t, 0, frame, fmt.Sprintf(`"truth": {"a": [0, 0], "b": [0, 9]}, "tick": %d`, frame/2))
			r.mustSay(t, 1, frame, fmt.Sprintf(`"draw": {}, "tick": %d`, frame))
		}
		r.Finish(at(1000))
		a, b := r.Recorder.Players[0][metric.GameSpeed].Mean(), r.Recorder.Players[1][metric.GameSpeed].Mean()
		if math.Abs(a-0.5) > 0.001 || math.Abs(b-want) > 0.001 {
			t.Errorf("with the roles %d the speeds are %g and %g, want 0.5 and %g", roles, a, b, want)
		}
	}
}
