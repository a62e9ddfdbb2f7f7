package telemetry

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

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
	return rig{NewFeed(FeedConfig{CameraConfig: judge.CameraConfig{Recorder: recorder}, Names: []string{"a", "b"}, FillHitches: true})}
}

func (r rig) say(machine, frame int, members string) error {
	line, err := Parse([]byte(Mark + "{" + members + "}"))
	if err != nil {
		return err
	}
	return r.Take(machine, at(frame), line)
}

// play asks what each machine prints in each of 1,000 frames, and returns a's figures.
func play(t *testing.T, prints func(frame int) [3]string) *metric.Set {
	r := newRig()
	for frame := range 1000 {
		for machine, members := range prints(frame) {
			if err := r.say(machine, frame, members); err != nil {
				t.Fatal(err)
			}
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

func TestAPlayerIsNotMissedAroundAWarpOrAfterLeaving(t *testing.T) {
	// Frames 401 to 599 are within a second of frame 500.
	for members, inPlay := range map[string]int64{`"truth": {"b": [0, 0]}, "warped": ["b"]`: 401, `"truth": {"b": null}`: 201} {
		a := play(t, func(frame int) [3]string {
			return [3]string{0: `"draw": {}`, server: map[int]string{0: `"truth": {"b": [0, 0]}`, 500: members}[frame]}
		})
		wantStat(t, a, metric.Missing, inPlay, inPlay)
	}
}

func TestAScreenThatDrawsOnlyTheOthersMissesItsOwnPlayer(t *testing.T) {
	a := play(t, func(int) [3]string {
		return [3]string{0: `"draw": {"b": [0, 0]}`, server: `"truth": {"a": [0, 0], "b": [0, 0]}`}
	})
	wantStat(t, a, metric.Missing, 2*600, 600)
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
	// b runs from frame 300 until they leave, and a's screen never shows it.
	for leaves, unseen := range map[int]int64{490: 0, 510: 1} {
		a := play(t, func(frame int) [3]string {
			truth := fmt.Sprintf(`"truth": {"b": [%d, 0]}`, max(0, frame-300))
			if frame >= leaves {
				truth = `"truth": {"b": null}`
			}
			return [3]string{`"draw": {"b": [0, 0]}`, fmt.Sprintf(`"press": %t`, frame == 300), truth}
		})
		wantStat(t, a, metric.RemoteUnseen, unseen, unseen)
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
	w := NewWriter([]string{"a"}, []io.Writer{io.Discard, &log})
	point := func(x float64, life int32) judge.Point { return judge.Point{Vector: judge.Vector{X: x}, Life: life} }
	w.Ran(0, at(1), 1, point(1, 1))
	w.Ran(0, at(1), 2, point(2, 1))
	w.Ticked(at(1), []judge.Point{point(2.5, 1)})
	w.Ticked(at(2), []judge.Point{point(9, 3)})
	w.Ticked(at(3), []judge.Point{{}})
	want := Heading + `
netlab: {"t":0.01,"truth":{"a":[1,0]},"inputs":{"a":1}}
netlab: {"t":0.01,"truth":{"a":[2.5,0]},"inputs":{"a":2}}
netlab: {"t":0.02,"truth":{"a":[9,0]},"inputs":{"a":2},"warped":["a"]}
netlab: {"t":0.03,"truth":{"a":null},"inputs":{"a":2}}
`
	if err := w.Flush(); err != nil || log.String() != want {
		t.Errorf("got %v and\n%s", err, &log)
	}
}
