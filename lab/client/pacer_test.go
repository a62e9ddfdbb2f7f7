package client

import (
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestThePacerKeepsItsRateAndItsLongestHold(t *testing.T) {
	const seconds = 10
	for _, tickRate := range []int{10, 30, 60, 64, 125, 128} {
		for _, frameRate := range []int{24, 30, 31, 60, 125, 144} {
			for _, rate := range []int{1, 7, 20, 24, 30, 59, 60, 500} {
				p := newPacer(&plan.Variant{TickRate: tickRate, InputRate: rate})
				frame := time.Second / time.Duration(frameRate)
				var ticks, sentUpTo, packets int64
				var longest time.Duration
				for n := range int64(seconds * frameRate) {
					now := node.TimeOf(n, frameRate)
					due := node.BeatsBy(now, tickRate) - ticks
					ticks += due
					if p.sends(int(due), due > 0) {
						longest = max(longest, now.Sub(node.TimeOf(sentUpTo, tickRate)))
						sentUpTo = ticks
						packets++
					}
				}
				if want := int64(seconds * min(rate, tickRate, frameRate)); packets < want || packets > want+1 {
					t.Errorf("%d ticks, %d frames, rate %d: %d packets, want %d", tickRate, frameRate, rate, packets, want)
				}
				if most := p.longestHold(frame) + frame; longest > most+time.Microsecond {
					t.Errorf("%d ticks, %d frames, rate %d: an input waited %v, past %v", tickRate, frameRate, rate, longest, most)
				}
			}
		}
	}
}

func TestWhichFramesSend(t *testing.T) {
	for name, c := range map[string]struct {
		rate              int
		ticks, news, want []int
	}{
		"no limit":                    {0, []int{1, 0, 1, 0}, []int{1, 1, 0, 1}, []int{0, 1, 3}},
		"every third tick":            {20, []int{1, 1, 1, 1, 1, 1}, []int{1, 1, 1, 1, 1, 1}, []int{0, 2, 5}},
		"held news needs no more":     {20, []int{1, 1, 1, 1, 1, 1}, []int{1, 1, 0, 0, 0, 0}, []int{0, 2}},
		"a hitch saves up one packet": {20, []int{30, 1, 1, 1, 1}, []int{1, 1, 1, 1, 1}, []int{0, 1, 3}},
	} {
		p := newPacer(&plan.Variant{TickRate: 60, InputRate: c.rate})
		var got []int
		for frame, ticks := range c.ticks {
			if p.sends(ticks, c.news[frame] == 1) {
				got = append(got, frame)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: frames %v sent, want %v", name, got, c.want)
		}
	}
}
