package match

import (
	"errors"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/scenarios"
)

func TestMessagesThatPileUpInAHitchEndTheMatchAtTheLimit(t *testing.T) {
	s, err := scenarios.Parse("hitch", []byte("duration = '5m'\n[[event]]\nat = '2m'\nfor = '3m'\nhitch = true"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := New(s, "naive", 1, Hooks{})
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
