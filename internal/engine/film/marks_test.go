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
