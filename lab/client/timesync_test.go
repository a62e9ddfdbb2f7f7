package client

import (
	"slices"
	"testing"
	"time"
)

const syncTick = 20 * time.Millisecond

func syncOf(players int) *timeSync {
	return &timeSync{tickSpan: syncTick, remotes: make([]remoteGame, players)}
}

// yields returns which of the next 100 due ticks a game that started at zero gives up.
func (s *timeSync) yields() (ticks []int) {
	for tick := 1; tick <= 100; tick++ {
		if s.shouldYield(time.Duration(len(ticks)) * syncTick) {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

func TestTimeSyncGivesUpOneTickInFiveUntilLevel(t *testing.T) {
	for _, c := range []struct {
		ahead, noise time.Duration // spans in ms
		want         []int
	}{
		{0, 0, nil},
		{-100, 0, nil},
		{15, 0, nil},
		{16, 0, []int{5}},
		{25, 10, nil},
		{26, 10, []int{5}},
		{80, 0, []int{5, 10, 15, 20}},
	} {
		s, ahead := syncOf(2), c.ahead*time.Millisecond
		s.heard(1, report{start: ahead, advantage: -ahead / 2, noise: c.noise * time.Millisecond}) // no later packet shows the ticks given up
		if got := s.yields(); !slices.Equal(got, c.want) {
			t.Errorf("%d ms ahead with %d ms of noise: gave up %v, want %v", c.ahead, c.noise, got, c.want)
		}
	}
}

func TestTimeSyncWaitsForOneSlowPeerAmongMany(t *testing.T) {
	s := syncOf(8)
	for player := 1; player < 7; player++ {
		s.heard(player, report{advantage: 3 * time.Millisecond})
	}
	s.heard(7, report{start: 24 * time.Millisecond, advantage: -21 * time.Millisecond})
	if got := s.advantage(0); got != 3*time.Millisecond {
		t.Errorf("the advantage is %v, want 3ms", got)
	}
	if got := s.yields(); !slices.Equal(got, []int{5}) {
		t.Errorf("gave up %v", got)
	}
}

func TestTimeSyncIgnoresARingInWhichEachSeemsAheadOfTheNext(t *testing.T) {
	s := syncOf(3)
	s.heard(1, report{start: 3 * syncTick})
	s.heard(2, report{start: -3 * syncTick})
	if got := s.yields(); got != nil {
		t.Errorf("gave up %v", got)
	}
}

func TestTimeSyncAveragesOnlyWhatIsNoisy(t *testing.T) {
	for noise, want := range map[time.Duration]time.Duration{0: 4 * time.Millisecond, syncTick: 2 * time.Millisecond} {
		s := syncOf(2)
		s.heard(1, report{noise: noise})
		s.heard(1, report{start: 8 * time.Millisecond, noise: noise})
		if got := s.advantage(0); got != want {
			t.Errorf("with noise of %v the advantage is %v, want %v", noise, got, want)
		}
	}
}

func TestAPeerThatGuessesCountsHowStaleItsInputsAre(t *testing.T) {
	// The games are level, but a tick falls due 40 ms after the other's packet, and theirs just as this one's comes.
	for guesses, want := range map[bool][]int{false: nil, true: {5}} {
		s := syncOf(2)
		s.guesses = guesses
		s.heard(1, report{fresh: time.Second})
		s.ran(time.Second + 40*time.Millisecond)
		if got := s.yields(); !slices.Equal(got, want) {
			t.Errorf("guesses %v: gave up %v, want %v", guesses, got, want)
		}
	}
}

// Inputs that wait for a turn or for input_rate are half that wait staler at both ends. A game 80 ms ahead is level after four ticks all the same.
func TestAWaitThatAllPeersShareIsNoLead(t *testing.T) {
	const ahead, wait = 4 * syncTick, 40 * time.Millisecond
	merged, paced := syncOf(2), syncOf(2)
	merged.merge = wait
	paced.pacer = pacer{rate: 10, tickRate: 50, ticksPerPacket: 5} // 100 ms between packets, and not 20
	for s, stale := range map[*timeSync]time.Duration{merged: wait / 2, paced: 40 * time.Millisecond} {
		s.guesses, s.frameSpan = true, syncTick
		s.heard(1, report{start: ahead, fresh: time.Second, advantage: (stale - ahead) / 2})
		s.ran(time.Second + stale)
		if got := s.yields(); !slices.Equal(got, []int{5, 10, 15, 20}) {
			t.Errorf("with inputs %v staler: gave up %v", stale, got)
		}
	}
}
