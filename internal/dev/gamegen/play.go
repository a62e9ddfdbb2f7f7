package gamegen

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// Start is what the server's clock reads when a match begins, in seconds.
const Start = 1000.0

// end is the length of the logs, in seconds.
func (g *Game) end() float64 { return g.Duration.Seconds() + 3.5 }

func playerName(player int) string { return fmt.Sprint("p", player+1) }

// world is a match in play. Its times are seconds since the match began.
type world struct {
	game     *Game
	seed     uint64
	agenda   agenda
	server   *server
	clients  []*client
	lastTick int
}

// Each player has a random stream for each of these, so that a change to the link leaves the presses as they were.
const (
	handsStream = iota
	framesStream
	uplinkStream
	downlinkStream
	streams
)

func (w *world) random(player, stream int) *rand.Rand {
	return rand.New(rand.NewPCG(w.seed, uint64(player*streams+stream)))
}

// Play plays one match. The same game and seed give the same match, and settings that only concern the logs change nothing else.
func Play(g Game, seed uint64) *Match {
	w := &world{game: &g, seed: seed}
	w.server = newServer(w)
	for player := range g.Players {
		w.clients = append(w.clients, newClient(w, player))
	}
	w.scheduleTick(1)
	for _, c := range w.clients {
		w.startFrames(c)
	}
	w.agenda.runUntil(g.end())
	return w.record()
}

func (w *world) scheduleTick(tick int) {
	w.agenda.add(float64(tick)/float64(w.game.TickRate), func(now float64) {
		if math.Mod(now+0.5, faultPeriod) >= w.game.Stall.Seconds() {
			for missed := w.lastTick + 1; missed < tick && w.game.CatchUp; missed++ {
				w.server.tick(now, missed)
			}
			w.server.tick(now, tick)
			w.lastTick = tick
		}
		w.scheduleTick(tick + 1)
	})
}

// startFrames runs a client's frames. They are a little uneven and off their rate, since no screen keeps step with the ticks.
func (w *world) startFrames(c *client) {
	random := w.random(c.player, framesStream)
	rate := float64(w.game.FrameRate) * between(random, 0.998, 1.002)
	c.phase = random.Float64() / rate
	var schedule func(frame int)
	schedule = func(frame int) {
		w.agenda.add(c.phase+(float64(frame)+between(random, 0, 0.04))/rate, func(now float64) {
			hangs := math.Mod(now+1+2*float64(c.player), faultPeriod) < w.game.Hitch.Seconds()
			if !hangs {
				c.frame(now)
			}
			schedule(frame + 1)
		})
	}
	schedule(0)
}

// send makes a call when a packet that is sent now has crossed a link, unless it is lost.
func (w *world) send(now float64, over link, deliver func(now float64)) {
	if at, arrives := over.arrival(now); arrives {
		w.agenda.add(at, deliver)
	}
}
