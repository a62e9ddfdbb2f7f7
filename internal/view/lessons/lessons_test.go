package lessons

import (
	"context"
	"crypto/rand"
	"maps"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/netlab/netlab/internal/engine/quic"
)

func TestMain(m *testing.M) {
	quic.ServeChild()
	os.Exit(m.Run())
}

// measured runs each lesson's experiment once for all tests.
var measured = sync.OnceValues(func() (map[string]*bench, error) {
	benches := map[string]*bench{}
	for _, l := range allLessons {
		b, err := l.experiment(context.Background(), nil)
		if err != nil {
			return nil, err
		}
		benches[l.id] = b
	}
	return benches, nil
})

func benchOf(t *testing.T, id string) *bench {
	t.Helper()
	benches, err := measured()
	if err != nil {
		t.Fatal(err)
	}
	return benches[id]
}

func TestEachExperimentBearsOutItsLessonsAnswer(t *testing.T) {
	source := rand.Reader
	for _, l := range allLessons {
		b := benchOf(t, l.id)
		if got := l.rule(b.figures); got != l.right {
			t.Errorf("%s teaches %q, but the engine gives %q", l.id, l.right, got)
		}
		if _, err := l.view(b); err != nil {
			t.Errorf("%s: %v", l.id, err)
		}
	}
	if rand.Reader != source {
		t.Error("an experiment replaced crypto/rand")
	}
}

// Each wrong choice is paired with figures from a world in which it would be right.
func TestOtherFiguresWouldMakeEachWrongChoiceRight(t *testing.T) {
	worlds := map[string]map[string]figures{
		"latency": {
			"half": {"naive/input_delay_ms.mean": 55}, "one": {"naive/input_delay_ms.mean": 105}, "two": {"naive/input_delay_ms.mean": 210},
		},
		"prediction": {
			"smooth": {"predicted/corrections_per_min": 0},
			"late":   {"predicted/input_delay_ms.mean": 240},
			"shared": {"predicted/remote_delay_ms.mean": 200},
		},
		"reconciliation": {
			"always": {"apart/corrections_per_min": 500}, "loss": {"apart/corrections_per_min": 20}, "never": {"pushed/corrections_per_min": 0},
		},
		"interpolation": {
			"none": {"none/interp_starved_pct": 0.5}, "one": {"one/interp_starved_pct": 0.5}, "five": {"two/interp_starved_pct": 2},
		},
		"lag-compensation": {
			"ticks": {"ticks/hit_agreement_pct": 90, "rewind/hit_agreement_pct": 80}, "near": {"rewind/hit_agreement_pct": 40},
		},
		"peekers-advantage": {
			"nothing": {"match/peek.near.near": 0, "match/peek.far.near": 0, "match/peek.near.far": 0},
			"peeker":  {"match/peek.near.near": 150, "match/peek.far.near": 280, "match/peek.near.far": 150},
			"both":    {"match/peek.near.near": 150, "match/peek.far.near": 215, "match/peek.near.far": 215},
		},
		"relevancy": {
			"little": {"short/down_kbps": 30, "long/down_kbps": 35}, "double": {"short/down_kbps": 30, "long/down_kbps": 60},
		},
		"lockstep": {"some": {"large/down_kbps": 130}, "step": {"large/down_kbps": 650}, "square": {"large/down_kbps": 6500}},
		"rollback": {"tick": {"none/rollback_depth.mean": 1}, "trip": {"none/rollback_depth.mean": 6}},
		"reliability": {
			"better": {"stream/input_delay_ms.p99": 190}, "same": {"stream/input_delay_ms.p99": 240}, "all": {"stream/input_delay_ms.p50": 330},
		},
		"determinism": {"exact": {"log/variable-dt.drift": 0}, "close": {"log/variable-dt.drift": 15}},
		"commands": {
			"both": {"opposite/off": 0}, "neither": {"event/off": 50}, "opposite": {"opposite/off": 0, "event/off": 50},
		},
	}
	for _, l := range allLessons {
		for _, c := range l.choices {
			if c.id == l.right {
				continue
			}
			other := *benchOf(t, l.id)
			other.figures = maps.Clone(other.figures)
			maps.Copy(other.figures, worlds[l.id][c.id])
			if got := l.rule(other.figures); got != c.id {
				t.Errorf("%s: the rule picks %q where %q would be right", l.id, got, c.id)
			}
			if _, err := l.view(&other); err == nil {
				t.Errorf("%s would still be taught where %q is right", l.id, c.id)
			}
		}
	}
}

// The replies and explanations claim more than the answers do.
func TestWhatTheTextsSayInWordsIsTrueOfTheFigures(t *testing.T) {
	claims := []struct {
		lesson, claim string
		holds         func(figures) bool
	}{
		{"latency", "the five stages are the whole delay", func(f figures) bool {
			sum := 0.0
			for _, b := range latency.charts[1].bars {
				sum += f[b.figure]
			}
			return max(sum-f["naive/input_delay_ms.mean"], f["naive/input_delay_ms.mean"]-sum) < 0.01
		}},
		{"prediction", "corrections throw away most of the gain", func(f figures) bool {
			return f["predicted/own_error.mean"] > f["naive/own_error.mean"]/2
		}},
		{"reconciliation", "no input is lost, and a round trip's worth and a little more are pending", func(f figures) bool {
			trips := f["pushed/pending_inputs.mean"] / f["pushed/tick_rate"] * 1000 / f["pushed/link.rtt"]
			return f["apart/inputs_lost_pct"] == 0 && trips > 1 && trips < 1.3
		}},
		{"interpolation", "the delays are one, two and five gaps, and none hardly ever has a snapshot ahead", func(f figures) bool {
			gap := 1000 / f["one/snapshot_rate"]
			return f["one/interp_delay"] == gap && f["two/interp_delay"] == 2*gap && f["five/interp_delay"] == 5*gap &&
				f["none/interp_starved_pct"] > 90 && f["five/interp_starved_pct"] < 0.1
		}},
		{"lag-compensation", "ticks help by a sliver, and nearness by more", func(f figures) bool {
			plain := f["plain/hit_agreement_pct"]
			return f["ticks/hit_agreement_pct"] < plain+5 && f["near/hit_agreement_pct"] > plain+10
		}},
		{"peekers-advantage", "the lead is the holder's round trip, the interpolation delay and a few ticks", func(f figures) bool {
			for _, peeker := range []string{"near", "far"} {
				for _, holder := range []string{"near", "far"} {
					waiting := f["match/peek."+peeker+"."+holder] - f["match/rtt."+holder] - f["match/interp_delay"]
					if waiting < 0 || waiting > 3*1000/f["match/tick_rate"] {
						return false
					}
				}
			}
			return true
		}},
		{"relevancy", "twice the radius costs less than fourfold, and less than sending everyone", func(f figures) bool {
			return f["long/relevancy_radius"] == 2*f["short/relevancy_radius"] &&
				f["long/down_kbps"] < 4*f["short/down_kbps"] && f["long/down_kbps"] < f["all/down_kbps"]
		}},
		{"lockstep", "snapshots grow in step with the armies", func(f figures) bool {
			growth := f["large-server/down_kbps"] / f["small-server/down_kbps"]
			return growth > 8 && growth < 12
		}},
		{"rollback", "holding inputs shrinks the jumps and delays the keys", func(f figures) bool {
			return f["some/remote_jump.max"] < f["none/remote_jump.max"] && f["some/input_delay_ms.mean"] > f["none/input_delay_ms.mean"]
		}},
		{"reliability", "a typical press is a little slower", func(f figures) bool {
			slowdown := f["stream/input_delay_ms.p50"] / f["datagram/input_delay_ms.p50"]
			return slowdown > 1 && slowdown < 1.25
		}},
		{"determinism", "only the faithful replay is exact", func(f figures) bool {
			return f["log/faithful.exact"] == f["log/ticks"] && f["log/unseeded-random.exact"] < f["log/ticks"]
		}},
		{"commands", "the wall cuts only the last run short", func(f figures) bool {
			return f["event/last"] < f["event/first"] && 2*f["event/first"]+f["event/last"] == f["avatar/room"]
		}},
	}
	for _, c := range claims {
		if !c.holds(benchOf(t, c.lesson).figures) {
			t.Errorf("%s: it is no longer so that %s", c.lesson, c.claim)
		}
	}
}

func TestAFigureThatWasNotMeasuredIsNeverShownAsZero(t *testing.T) {
	b := *benchOf(t, "latency")
	b.figures = maps.Clone(b.figures)
	delete(b.figures, "naive/stage.uplink")
	if _, err := latency.view(&b); err == nil || !strings.Contains(err.Error(), "stage.uplink") {
		t.Errorf("got %v", err)
	}
}

func TestNoTextHasANumberOfItsOwn(t *testing.T) {
	quoted := regexp.MustCompile(`{{.*?}}`)
	for _, l := range allLessons {
		texts := []string{l.scene, l.explanation, l.try, l.playback.watch}
		for _, c := range l.choices {
			texts = append(texts, c.label, c.reply)
		}
		for _, text := range texts {
			if strings.ContainsAny(quoted.ReplaceAllString(text, ""), "0123456789") {
				t.Errorf("%s: %s", l.id, text)
			}
		}
	}
}
