package verdict

import (
	"testing"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

// playedOn returns a variant that has one figure in each match, from a first seed. A spread's samples are all alike.
func playedOn(seed uint64, figure string, each ...float64) *result.Variant {
	id, _ := metric.Of(figure)
	metrics := func(x float64) result.Metrics {
		if m := metric.All[id]; m.Kind == metric.Spread {
			return result.Metrics{m.Name: {Spread: &result.Spread{N: 1000, Mean: x, Min: x, P50: x, P95: x, P99: x, Max: x}}}
		}
		return result.Metrics{figure: {Number: x}}
	}
	v, sum := &result.Variant{Model: "naive"}, 0.0
	for i, x := range each {
		v.Matches = append(v.Matches, result.Outcome{Seed: seed + uint64(i), Metrics: metrics(x)})
		sum += x
	}
	v.Metrics = metrics(sum / float64(len(each)))
	return v
}

func TestAShiftOnBothSidesOfEachLimit(t *testing.T) {
	const delay, same, other = "remote_delay_ms.mean", 1, 50
	type each = []float64
	for _, c := range []struct {
		name, figure  string
		before, after each
		seed          uint64
		want          Standing
		unsure        bool
	}{
		{"10 ms on seeds that scatter by more", delay, each{300, 340, 380}, each{310, 351, 389}, same, Worse, false},
		{"the same figures on other seeds", delay, each{300, 340, 380}, each{310, 351, 389}, other, Alike, false},
		{"10 ms on other seeds that agree", delay, each{300, 301, 302}, each{310, 311, 312}, other, Worse, false},
		{"a gain", delay, each{310, 351, 389}, each{300, 340, 380}, same, Better, false},
		{"the least gap", delay, each{300, 340}, each{305, 345}, same, Worse, false},
		{"under the least gap", delay, each{300, 340}, each{304.9, 344.9}, same, Alike, false},
		// Student's t for three seeds is 4.303, so changes that deviate by 10 have a margin of 24.8.
		{"beyond the margin", delay, each{300, 340, 380}, each{315, 365, 415}, same, Worse, false},
		{"within the margin", delay, each{300, 340, 380}, each{314, 364, 414}, same, Alike, true},
		{"10 ms on one seed", delay, each{300}, each{310}, same, Worse, false},
		{"under 5% on another seed", delay, each{300}, each{315}, other, Alike, false},
		{"over 5% on another seed", delay, each{300}, each{316}, other, Worse, false},
		{"a rate on one seed needs its share", "down_kbps", each{100}, each{110}, same, Alike, false},
		{"and has it", "down_kbps", each{100}, each{112}, same, Worse, false},
		{"more is better", "game_speed", each{1}, each{0.98}, same, Worse, false},
		{"corrections on another seed", "corrections_per_min", each{100}, each{200}, other, Alike, true},
		{"corrections on the same seed", "corrections_per_min", each{100}, each{200}, same, Worse, false},
		{"an advantage grows below zero", "peeker_advantage_ms", each{-20}, each{-60}, same, Worse, false},
		{"an advantage changes hands", "peeker_advantage_ms", each{40}, each{-40}, same, Alike, false},
		{"neither way is better", "rtt_ms", each{100}, each{200}, same, Alike, false},
	} {
		got := ShiftOf(c.figure, playedOn(same, c.figure, c.before...), playedOn(c.seed, c.figure, c.after...))
		if got.Standing != c.want || got.Unsure != c.unsure {
			t.Errorf("%s: %+v, want %s, unsure %v", c.name, got, c.want, c.unsure)
		}
	}
}

func TestATailNeedsMoreSupportThanAMean(t *testing.T) {
	for _, c := range []struct {
		statistic string
		seed      uint64
		seeds     int
		mean      float64
		want      Standing
	}{
		{"p95", 50, 1, 100, Alike}, {"p95", 1, 1, 100, Worse}, {"p95", 50, 2, 100, Worse}, {"p95", 50, 1, 400, Worse},
		{"max", 1, 1, 100, Alike}, {"max", 50, 2, 100, Alike}, {"max", 1, 2, 100, Worse}, {"max", 50, 1, 400, Worse},
	} {
		const mean = "input_delay_ms.mean"
		before := playedOn(1, mean, []float64{100, 100}[:c.seeds]...)
		after := playedOn(c.seed, mean, []float64{500, 500}[:c.seeds]...)
		after.Metrics["input_delay_ms"].Spread.Mean = c.mean
		for _, m := range after.Matches {
			m.Metrics["input_delay_ms"].Spread.Mean = c.mean
		}
		if got := ShiftOf("input_delay_ms."+c.statistic, before, after); got.Standing != c.want {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestRealTimeAndLogsNeverHaveTheSameLuck(t *testing.T) {
	for clock, want := range map[string]bool{"virtual": true, "real": false, "": false} {
		v := playedOn(1, "down_kbps", 1)
		v.Model, v.Clock = "program", clock
		if clock != "" {
			v.Links = []result.Link{{}}
		}
		if SameLuck(v, v) != want {
			t.Errorf("on the clock %q, want %v", clock, want)
		}
	}
}

func TestDistancesAreJudgedOnlyInTheSameUnits(t *testing.T) {
	const figure = "remote_error.mean"
	for _, c := range []struct {
		before, after string
		to            float64
		want          Standing
		judged        bool
	}{
		{"program", "program", 0.23, Worse, true}, {"program", "program", 0.22, Alike, true},
		{"naive", "naive", 0.23, Alike, true}, {"naive", "program", 99, Alike, false},
	} {
		before, after := playedOn(1, figure, 0.2), playedOn(1, figure, c.to)
		before.Model, after.Model = c.before, c.after
		if got := ShiftOf(figure, before, after); got.Standing != c.want || got.Judged != c.judged {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestAShiftInRecovery(t *testing.T) {
	took := func(ms float64, unfinished int) result.Event {
		return result.Event{PlayersHit: []string{"p1"}, RecoveryMS: &ms, Unfinished: unfinished}
	}
	never := result.Event{PlayersHit: []string{"p1"}}
	for i, c := range []struct {
		before, after result.Event
		want          Standing
	}{
		{took(100, 0), took(200, 0), Worse}, {took(100, 0), took(199, 0), Alike},
		{took(800, 0), took(600, 0), Better}, {took(800, 0), took(601, 0), Alike},
		{took(800, 0), never, Worse}, {never, never, Alike}, {never, result.Event{}, Better},
		{took(800, 0), took(100, 1), Worse}, {took(800, 1), took(100, 1), Better}, {never, took(100, 1), Alike},
		{result.Event{Unknown: true}, took(800, 0), Alike},
	} {
		if got := RecoveryShift(c.before, c.after, true); got.Standing != c.want {
			t.Errorf("case %d: %+v, want %s", i, got, c.want)
		}
		if got := RecoveryShift(c.before, c.after, false); got.Standing != Alike || got.Unsure != (c.want != Alike) {
			t.Errorf("case %d with other luck: %+v", i, got)
		}
	}
}
