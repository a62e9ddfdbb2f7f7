package client

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
)

func wantSlide(t *testing.T, s *smoothing, atMS node.Time, x, y int32) {
	t.Helper()
	if got := s.offset(atMS * node.Time(time.Millisecond)); got != (node.Offset{X: x, Y: y}) {
		t.Errorf("at %d ms the offset is %+v, want %d, %d", atMS, got, x, y)
	}
}

func avatarAt(x, y int32) world.Point { return world.Point{X: x, Y: y, Generation: 1} }

func TestSmoothingFadesACorrectionEvenly(t *testing.T) {
	s := &smoothing{over: 100 * time.Millisecond}
	s.absorb(avatarAt(1000, 0), avatarAt(200, 400), 0)
	wantSlide(t, s, 0, 800, -400)
	wantSlide(t, s, 25, 600, -300)
	// A snapshot that corrects nothing must not start the fade again.
	s.absorb(avatarAt(5, 5), avatarAt(5, 5), node.Time(50*time.Millisecond))
	wantSlide(t, s, 75, 200, -100)
	wantSlide(t, s, 100, 0, 0)
	wantSlide(t, s, 500, 0, 0)
}

func TestSmoothingAddsACorrectionToWhatIsLeft(t *testing.T) {
	s := &smoothing{over: 100 * time.Millisecond}
	s.absorb(avatarAt(800, 0), avatarAt(0, 0), 0)
	s.absorb(avatarAt(100, 60), avatarAt(0, 0), node.Time(50*time.Millisecond))
	wantSlide(t, s, 50, 500, 60)
	wantSlide(t, s, 100, 250, 30)
	wantSlide(t, s, 150, 0, 0)
}

func TestSmoothingDoesNotSlideARespawn(t *testing.T) {
	s := &smoothing{over: 100 * time.Millisecond}
	s.absorb(avatarAt(800, 0), avatarAt(0, 0), 0)
	s.absorb(avatarAt(0, 0), world.Point{X: 5000, Generation: 3}, 0)
	wantSlide(t, s, 0, 0, 0)
}

func TestWithoutSmoothingACorrectionShowsAtOnce(t *testing.T) {
	s := &smoothing{}
	s.absorb(avatarAt(800, 0), avatarAt(0, 0), 0)
	wantSlide(t, s, 0, 0, 0)
}
