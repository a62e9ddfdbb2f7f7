package server

import (
	"time"

	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/node"
	"github.com/netlab/netlab/lab/internal/world"
)

// buffer feeds the simulation exactly one input of a client a tick, however
// unevenly they arrive. Each snapshot tells the client how early its inputs
// come, and the client steers its clock to keep a few in hand.
type buffer struct {
	// slack is how long before their ticks the inputs arrive; jitter, how much that changes from one packet to the next.
	slack, jitter node.Average
	lastSlack     time.Duration
	lastInput     world.InputNumber
	// surplus is the slack beyond the target.
	surplus time.Duration
	guess   game.Input
}

const (
	// A client that is further behind than longestGuess is waited for, and one that is further
	// ahead than mostExcess loses inputs. So steering never has far to go, even after an outage.
	longestGuess = 100 * time.Millisecond
	mostExcess   = 250 * time.Millisecond
	slackMemory  = 250 * time.Millisecond
	jitterMemory = 2 * time.Second
)

func (a *authority) ticksIn(d time.Duration) world.InputNumber {
	return world.InputNumber(max(2, (d+a.World.Span/2)/a.World.Span))
}

// target returns the slack to aim for. By itself it covers one lost packet and the jitter.
func (a *authority) target(b *buffer) time.Duration {
	if a.settings.InputBufferTicks == plan.Auto {
		return a.World.Span + b.jitter.Mean*3/2
	}
	return time.Duration(a.settings.InputBufferTicks) * a.World.Span
}

// timeArrival takes each packet's last input, even if it was overtaken: the late ones are what the buffer is for.
func (a *authority) timeArrival(s *seat, last world.InputNumber, arrival node.Time) {
	b := &s.buffer
	depth := world.InputNumber(a.target(b) / a.World.Span)
	if b.guess == nil || s.newest-s.done > depth+a.ticksIn(mostExcess) {
		s.done = s.newest - depth - 1
	}
	slack := node.TimeOf(int64(a.tick.Number)+int64(last-s.done), a.World.TickRate).Sub(arrival)
	slack = max(slack, -mostExcess)
	// There is one sample a packet, and a packet brings several inputs when ticks outnumber frames.
	perPacket := max(1, min(last-b.lastInput, a.ticksIn(longestGuess)))
	if b.guess == nil {
		b.guess = a.World.NewInput()
	} else {
		b.jitter.Add(min((slack-b.lastSlack).Abs(), longestGuess), int(a.ticksIn(jitterMemory)/perPacket))
	}
	b.lastSlack, b.lastInput = slack, max(last, b.lastInput)
	b.slack.Add(slack, int(a.ticksIn(slackMemory)/perPacket))
	b.surplus = b.slack.Mean - a.target(b)
}

// takeBuffered puts a player's next input into the tick, or a guess if it is not here.
func (a *authority) takeBuffered(player int) {
	s := &a.seats[player]
	if s.newest == 0 {
		return
	}
	if s.done < s.newest+a.ticksIn(longestGuess) {
		s.done++
		// A late input has missed its tick, but still says best what the player holds.
		for n := min(s.done, s.newest); n > max(s.source, s.newest-s.inputs.Capacity()); n-- {
			if s.inputs.Has(n) {
				s.source = n
				a.World.Guess(s.buffer.guess, s.inputs.At(n))
			}
		}
		if s.source > 0 && s.source == s.done {
			a.addInput(player, s.done)
		} else if s.source > 0 {
			a.addMove(world.Move{Player: player, Number: s.done, Source: s.source, Input: s.buffer.guess})
		}
	}
	a.Events.Buffered(player, int(max(0, s.newest-s.done)))
}
