package runreport

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/result"
)

func wantEventTold(t *testing.T, e result.Event, sentence string, rows ...string) {
	t.Helper()
	e.Name, e.PlayersHit = "cut", words.Each(e.Hits, playerOf)
	r := &result.Results{Variants: []result.Variant{{Name: "v", Players: make([]result.Subject, 3), Events: []result.Event{e}}}}
	if got := eventAnswers(&plan.Plan{Players: make([]plan.Player, 3)}, r)[0]; !strings.HasSuffix(got, sentence) {
		t.Errorf("got %q, want %q", got, sentence)
	}
	for _, row := range rows {
		if got := fmt.Sprint(shortEventTable(r).Rows); !strings.Contains(got, row) {
			t.Errorf("want %q in %s", row, got)
		}
	}
}

func TestAPlayerWhoNeverRecoversDoesNotHideThoseWhoDo(t *testing.T) {
	stays := map[string]float64{"freeze_ms": 3000, "remote_delay_ms": 3100}
	wantEventTold(t, result.Event{Unfinished: 1, Hits: []result.Hit{
		{Player: "a", Unfinished: 1, Worst: map[string]float64{"freeze_ms": 20000}},
		{Player: "b", RecoveryMS: new(0.0), Worst: stays}, {Player: "c", RecoveryMS: new(40.0), Worst: stays},
	}}, "In v it freezes b and c for up to 3000 ms, and all is well for them 40 ms after it ends. "+
		"The match ends before all is well for a, with a freeze of up to 20000 ms.",
		"b, c - 40 3000*", "a - not by the end 20000*")
}

func TestARemoteDelayThatNoFreezeExplainsIsTold(t *testing.T) {
	hit := result.Hit{Player: "a", RecoveryMS: new(90.0), Worst: map[string]float64{"freeze_ms": 50, "remote_delay_ms": 428}}
	wantEventTold(t, result.Event{RecoveryMS: hit.RecoveryMS, Hits: []result.Hit{hit}},
		"it freezes a for up to 50 ms and raises remote delay to 428 ms, and all is well 90 ms after it ends.", "50* - 428*")
}

// An outage on the link of a player who has yet to join harms nobody, which does not show that the netcode copes with it.
func TestAnEventThatHitsNobodyIsNotSaidToSpareALateJoiner(t *testing.T) {
	hit := result.Hit{Player: "a", RecoveryMS: new(0.0)}
	for _, c := range []struct {
		joinAt link.Time
		hits   []result.Hit
		want   string
	}{
		{0, nil, "In v it hits nobody."},
		{link.Time(10 * time.Second), nil, "In v it hits nobody who has joined."},
		{link.Time(10 * time.Second), []result.Hit{hit}, "In v it hits a, but all is well as it ends."},
	} {
		e := result.Event{Name: "cut", AtSeconds: 5, RecoveryMS: new(0.0), Hits: c.hits, PlayersHit: words.Each(c.hits, playerOf)}
		r := &result.Results{Variants: []result.Variant{{Name: "v", Events: []result.Event{e}}}}
		if got := eventAnswers(&plan.Plan{Players: []plan.Player{{}, {JoinAt: c.joinAt}}}, r)[0]; !strings.HasSuffix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
