package engine

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

func planOf(t *testing.T, text string) *plan.Plan {
	s, err := scenario.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.Plan()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestMessagesThatPileUpInAHitchEndTheMatchAtTheLimit(t *testing.T) {
	m, err := New(planOf(t, "duration = '5m'\n[[event]]\nat = '2m'\nfor = '3m'\nhitch = true"), "naive", 1, Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	m.held = maxHeld - 10_000
	if err := m.Advance(2 * time.Minute); err != nil {
		t.Fatalf("messages that were read still count: %v", err)
	}
	if err := m.Advance(5 * time.Minute); !errors.Is(err, ErrGame) {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestEveryDirectionLosesPacketsOfItsOwn(t *testing.T) {
	lost := map[[2]int][]bool{}
	hooks := Hooks{Tap: tap.Tap{Sent: func(p tap.Packet) {
		way := [2]int{p.From, p.To}
		lost[way] = append(lost[way], p.Fate.Drop == link.Lost)
	}}}
	m, err := New(planOf(t, "netcode.snapshot_rate = 60\nlink.loss = '50%'"), "naive", 1, hooks)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := m.Finish(); err != nil || len(lost) != 4 {
		t.Fatalf("%d directions, error %v", len(lost), err)
	}
	const packets = 1900
	for a := range lost {
		for b := range lost {
			var alike float64
			for i := range packets {
				if lost[a][i] == lost[b][i] {
					alike += 100.0 / packets
				}
			}
			if a != b && math.Abs(alike-50) > 400*math.Sqrt(0.25/packets) { // four standard errors
				t.Errorf("%v and %v treat %.0f%% of their packets alike", a, b, alike)
			}
		}
	}
}
