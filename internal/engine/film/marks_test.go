package film_test

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/observer/tap"
)

// marksOf films the first player, and returns each variant's marks by kind.
func marksOf(t *testing.T, source string) (variants []map[tap.MarkKind][][]int64) {
	clips := []film.Clip{{Seed: 1, To: 8 * time.Second, Viewers: []int{0}}}
	runAndFilm(t, "duration = '8s'\nseeds = 1\nlink.rtt = '200ms'\n"+source, clips)
	for _, packed := range clips[0].Packed {
		byKind := map[tap.MarkKind][][]int64{}
		for _, m := range unpack(t, packed).marks {
			byKind[tap.MarkKind(m[1])] = append(byKind[tap.MarkKind(m[1])], m)
		}
		variants = append(variants, byKind)
	}
	return variants
}

func TestOnlyARewindJudgesAShotWhereItWasSeen(t *testing.T) {
	marks := marksOf(t, "variant = [{model='reconciled', max_rewind='1s'}, {name='off', model='reconciled', max_rewind='0s'}, {model='rollback'}]")
	gap := func(shots [][]int64) (mean float64) {
		for _, m := range shots {
			mean += math.Hypot(float64(m[8]-m[6]), float64(m[9]-m[7])) / float64(len(shots))
		}
		return mean
	}
	counted, denied := marks[0][tap.Counted], marks[1][tap.Denied]
	if len(counted) == 0 || len(denied) == 0 || 10*gap(counted) > gap(denied) {
		t.Errorf("%d counted, %v steps off; without a rewind %d denied, %v steps off", len(counted), gap(counted), len(denied), gap(denied))
	}
	if len(marks[0][tap.RolledBack]) > 0 || len(marks[2][tap.RolledBack]) == 0 {
		t.Error("rollbacks should be marked under rollback alone")
	}
}

func TestAnOrderWaitsForItsRoundTrip(t *testing.T) {
	obeyed := marksOf(t, "game.name = 'rts'\nplayers = 2\nvariant = [{model='naive'}]")[0][tap.Obeyed]
	if len(obeyed) == 0 {
		t.Fatal("no order took effect")
	}
	for _, m := range obeyed {
		if m[2] < 200 {
			t.Errorf("an order took %d ms", m[2])
		}
	}
}

func TestAScreenMarksAnotherPlayerBeforeTheyJoinAndAfterTheyLeave(t *testing.T) {
	marks := marksOf(t, "player = [{name='a'}, {name='b', join_at='2s', leave_at='6s'}]\nvariant = [{model='naive'}]")[0]
	seconds := map[tap.Absence][]float64{}
	for _, m := range marks[tap.Absent] {
		seconds[tap.Absence(m[2])] = append(seconds[tap.Absence(m[2])], float64(m[0])/1e6)
	}
	for why, want := range map[tap.Absence][2]float64{tap.NotYetJoined: {-1, 2.02}, tap.Dialling: {2, 2.5}, tap.Left: {6, 8}} {
		if at := seconds[why]; len(at) == 0 || at[0] < want[0] || at[len(at)-1] > want[1] {
			t.Errorf("absence %d is marked at %v s, want within %v", why, at, want)
		}
	}
	if joined := marks[tap.Joined]; len(joined) != 1 || joined[0][2] < 200 || joined[0][3] != 1 {
		t.Errorf("the marks of joining are %v, want one on body 1 after a round trip or more", joined)
	}
}

func TestAShotAtNobodyIsAMissUnlessItsPlayerIsReloading(t *testing.T) {
	// With nobody to aim at, an attack goes to the right. The second comes within the 200 ms of reloading.
	const alone = "player = [{name='a', script='wait 3s; attack; wait 100ms; attack; wait 1s; attack; wait 60s'}]\n"
	marks := marksOf(t, alone+"variant = [{model='reconciled'}]")[0]
	if len(marks[tap.Missed]) != 2 || len(marks[tap.Fired]) != 0 {
		t.Fatalf("the misses are %v and the hits %v, want two misses", marks[tap.Missed], marks[tap.Fired])
	}
	for _, m := range marks[tap.Missed] {
		if m[6] <= m[4] || m[7] != m[5] {
			t.Errorf("a miss runs from %v to %v, want it to go right", m[4:6], m[6:8])
		}
	}
}
