package gamegen

import (
	"math"
	"slices"
)

// state is one player on the server, or in a snapshot.
type state struct {
	avatar avatar
	number int   // the newest input that has been run
	held   input // what that input was
}

type snapshot struct {
	sent    float64
	arrived float64 // at the client that has it
	players []state
}

type server struct {
	*world
	log     *log
	players []state
	due     []int // for each player, the newest input that may be run
	printed []int // for each player, the lives that the log has told of
}

func newServer(w *world) *server {
	n := w.game.Players
	s := &server{world: w, log: &log{game: w.game}, players: make([]state, n), due: make([]int, n), printed: make([]int, n)}
	for player := range s.players {
		s.players[player].avatar.at[0] = 40 * float64(player)
	}
	return s
}

// receive takes a packet, which has all of a player's inputs up to a number.
func (s *server) receive(now float64, player, number int) {
	s.agenda.add(now+s.game.Hold.Seconds(), func(float64) { s.due[player] = max(s.due[player], number) })
}

func (s *server) tick(now float64, tick int) {
	g := s.game
	for player := range s.players {
		if g.NewestInputOnly {
			s.run(now, tick, player, s.due[player])
		}
		for s.players[player].number < s.due[player] {
			s.run(now, tick, player, s.players[player].number+1)
		}
	}
	sends := tick*g.SnapshotRate/g.TickRate != (tick-1)*g.SnapshotRate/g.TickRate
	if g.Truth == EachTick || g.Truth == EachSnapshot && sends {
		s.printTruth(now, tick, 0, g.Players)
	}
	if sends {
		s.broadcast(now)
	}
}

// run moves a player by one of their inputs.
func (s *server) run(now float64, tick, player, number int) {
	c := s.clients[player]
	in := c.inputs[number]
	s.players[player] = state{s.game.step(s.players[player].avatar, in), number, in}
	c.history.noteRun(now, number)
	if s.game.Truth == EachInput {
		s.printTruth(now, tick, player, player+1)
	}
}

// printTruth prints the players from first up to, but without, end.
func (s *server) printTruth(now float64, tick, first, end int) {
	l := line{Truth: map[string][]float64{}, Inputs: map[string]int{}, Tick: &tick}
	for player := first; player < end; player++ {
		p, name := s.players[player], s.clients[player].name
		l.Truth[name] = s.log.position(s.game.place(p.avatar))
		l.Inputs[name] = p.number
		if p.avatar.lives > s.printed[player] {
			l.Warped = append(l.Warped, name)
			s.printed[player] = p.avatar.lives
		}
	}
	s.log.print(now, l)
}

func (s *server) broadcast(now float64) {
	sent := snapshot{sent: now, players: slices.Clone(s.players)}
	if quantum := s.game.Quantum; quantum > 0 {
		for player := range sent.players {
			at := &sent.players[player].avatar.at
			for axis := range at {
				at[axis] = math.Round(at[axis]/quantum) * quantum
			}
		}
	}
	for _, c := range s.clients {
		s.send(now, c.downlink, func(now float64) { c.receive(now, sent) })
	}
}
