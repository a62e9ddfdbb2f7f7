package oracles

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

type vector = [2]float64

// rollbackSetup is the first line. The params are the oracles' own.
type rollbackSetup struct {
	Name          string
	Players       []string
	TickRate      float64 `json:"tick_rate"`
	InputDelay    int     `json:"input_delay_ticks"`
	MaxPrediction int     `json:"max_prediction"`
	Params        struct {
		// On Rails the players move only sideways.
		Shows, Rails bool
		// Unnumbered peers print no numbers of inputs or ticks.
		Unnumbered bool
		// Silent is a peer that prints no truth.
		Silent string
		// The Drifter's machine moves the first player too far, by Drift with each input from DriftFrom on.
		Drifter   string
		Drift     float64
		DriftFrom int `json:"drift_from"`
	}
}

// rollbackPeer guesses that the others hold what they held, and simulates again when they did not. With a
// max_prediction of 0 it is lockstep. Input n runs in tick n. It has no time sync.
type rollbackPeer struct {
	rollbackSetup
	self int
	// inputs has each player's real inputs by number, used those that each tick ran with, and states the places after it.
	inputs, used, states [][]vector
	// acked has the newest of this peer's inputs that each player has.
	acked []int
	due   int
}

// rollbackPacket has all the sender's inputs that someone lacks, and how many of each player's it has.
type rollbackPacket struct {
	Heard  []int
	First  int
	Inputs []vector
}

func playRollback() {
	lines, p := json.NewDecoder(os.Stdin), new(rollbackPeer)
	if err := lines.Decode(&p.rollbackSetup); err != nil {
		panic(err)
	}
	count := len(p.Players)
	p.self, p.acked = slices.Index(p.Players, p.Name), make([]int, count)
	p.used, p.states = [][]vector{nil}, [][]vector{make([]vector, count)}
	for range count {
		p.inputs = append(p.inputs, make([]vector, 1+p.InputDelay))
	}
	for {
		var frame struct {
			T        float64
			Hands    struct{ Move vector }
			Messages []message
		}
		if lines.Decode(&frame) != nil {
			return
		}
		for _, m := range frame.Messages {
			p.hear(slices.Index(p.Players, m.From), decode[rollbackPacket](m.Text))
		}
		depth := p.rollBack()
		if due := int(frame.T*p.TickRate) + 1; due > p.due { // a tick that is missed is lost
			p.due = due
			p.advance(frame.Hands.Move)
		}
		fmt.Println("netlab:", encode(p.line(depth)))
	}
}

func (p *rollbackPeer) tick() int            { return len(p.states) - 1 }
func (p *rollbackPeer) heard(player int) int { return len(p.inputs[player]) - 1 }

// leastOfOthers returns the least of a number that each other player has.
func (p *rollbackPeer) leastOfOthers(of func(player int) int) int {
	least := 1 << 30
	for player := range p.Players {
		if player != p.self {
			least = min(least, of(player))
		}
	}
	return least
}

func (p *rollbackPeer) hear(from int, packet rollbackPacket) {
	p.acked[from] = max(p.acked[from], packet.Heard[p.self])
	for i, input := range packet.Inputs {
		if packet.First+i == p.heard(from)+1 {
			p.inputs[from] = append(p.inputs[from], input)
		}
	}
}

// inputsOf returns each player's input for a tick, or else their newest.
func (p *rollbackPeer) inputsOf(tick int) (inputs []vector) {
	for player, known := range p.inputs {
		inputs = append(inputs, known[min(tick, p.heard(player))])
	}
	return inputs
}

func (p *rollbackPeer) rollBack() (depth int) {
	newest := p.tick()
	for tick := max(1, newest-p.MaxPrediction); tick <= newest; tick++ {
		if !slices.Equal(p.used[tick], p.inputsOf(tick)) {
			p.used, p.states = p.used[:tick], p.states[:tick]
			for p.tick() < newest {
				p.simulate()
			}
			return newest - tick + 1
		}
	}
	return 0
}

func (p *rollbackPeer) advance(held vector) {
	if p.tick()+1 > p.leastOfOthers(p.heard)+p.MaxPrediction {
		return
	}
	p.inputs[p.self] = append(p.inputs[p.self], held)
	p.simulate()
}

func (p *rollbackPeer) simulate() {
	tick := p.tick() + 1
	state, inputs := slices.Clone(p.states[tick-1]), p.inputsOf(tick)
	for player, move := range inputs {
		state[player][0] += move[0] * 220 / p.TickRate
		if !p.Params.Rails {
			state[player][1] += move[1] * 220 / p.TickRate
		}
	}
	if p.Name == p.Params.Drifter && tick >= p.Params.DriftFrom {
		state[0][0] += p.Params.Drift
	}
	p.used, p.states = append(p.used, inputs), append(p.states, state)
}

func (p *rollbackPeer) line(rolledBack int) map[string]any {
	confirmed := min(p.tick(), p.leastOfOthers(p.heard))
	packet := rollbackPacket{First: p.leastOfOthers(func(player int) int { return p.acked[player] }) + 1}
	packet.Inputs = p.inputs[p.self][packet.First:]
	draw, truth, inputs, shows := map[string]vector{}, map[string]vector{}, map[string]int{}, map[string]int{}
	for player, name := range p.Players {
		packet.Heard = append(packet.Heard, p.heard(player))
		draw[name], truth[name] = p.states[p.tick()][player], p.states[confirmed][player]
		inputs[name], shows[name] = confirmed, min(p.tick(), p.heard(player))
	}
	line := map[string]any{
		"draw": draw, "input": p.heard(p.self), "tick": p.tick(), "rolled_back": rolledBack,
		"send": []message{{To: "*", Text: encode(packet)}},
	}
	if p.Name != p.Params.Silent {
		line["truth"], line["inputs"] = truth, inputs
	}
	if p.Params.Unnumbered {
		delete(line, "input")
		delete(line, "inputs")
		delete(line, "tick")
	}
	if p.Params.Shows {
		line["shows"] = shows
	}
	return line
}
