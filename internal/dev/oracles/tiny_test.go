package oracles

import (
	"encoding/json"
	"fmt"
	"os"
)

type message struct {
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	Text string `json:"text"`
}

// playTiny is the whole example of docs/reference/protocol.md. A client sends its direction, and draws what the server last said.
func playTiny() {
	lines := json.NewDecoder(os.Stdin)
	var setup struct {
		Name     string
		Players  []string
		TickRate float64 `json:"tick_rate"`
	}
	if err := lines.Decode(&setup); err != nil {
		panic(err)
	}
	step := 220 / setup.TickRate
	world, held := map[string][2]float64{}, map[string][2]float64{}
	for _, name := range setup.Players {
		world[name] = [2]float64{}
	}
	for {
		var frame struct {
			Hands    struct{ Move [2]float64 }
			Messages []message
		}
		if lines.Decode(&frame) != nil {
			return
		}
		if setup.Name != "server" {
			for _, m := range frame.Messages {
				world = decode[map[string][2]float64](m.Text)
			}
			answer("draw", world, []message{{To: "server", Text: encode(frame.Hands.Move)}})
			continue
		}
		for _, m := range frame.Messages {
			held[m.From] = decode[[2]float64](m.Text)
		}
		for name, move := range held {
			world[name] = [2]float64{world[name][0] + move[0]*step, world[name][1] + move[1]*step}
		}
		var snapshots []message
		for _, name := range setup.Players {
			snapshots = append(snapshots, message{To: name, Text: encode(world)})
		}
		answer("truth", world, snapshots)
	}
}

func answer(member string, world map[string][2]float64, send []message) {
	fmt.Println("netlab:", encode(map[string]any{member: world, "send": send}))
}

func encode(value any) string { return string(must(json.Marshal(value))) }

func decode[T any](text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}
