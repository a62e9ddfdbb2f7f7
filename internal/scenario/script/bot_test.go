package script

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/game"
)

// stick is a game that runs at 100 units a second and holds a direction in percent.
type stick struct{}

func (stick) Steer(in game.Input, x, y float64) float64 {
	in[0], in[1] = int32(math.Round(100*x)), int32(math.Round(100*y))
	return 100
}

// Attack and Skill add the player's number, so that a second press would show.
func (stick) Attack(in game.Input, player int, _ *game.State) { in[2] += int32(player) }
func (stick) Skill(in game.Input, player int, _ *game.State)  { in[3] += int32(player) }

func blank() *game.State { return nil }

type hold struct {
	x, y int32
	span time.Duration
}

// play returns the first holds of a player who starts at 10,20.
func play(s Script, acts int) (holds []hold) {
	bot, in := s.Bot(stick{}, 7, 10, 20), make(game.Input, 4)
	for range acts {
		bot.Act(in, blank)
		holds = append(holds, hold{in[0], in[1], bot.Wait()})
	}
	return holds
}

func TestScriptsPlayAsTyped(t *testing.T) {
	const s = time.Second
	for text, want := range map[string][]hold{
		"wait 1s; move right 2s":       {{0, 0, s}, {100, 0, 2 * s}, {0, 0, s}, {100, 0, 2 * s}, {0, 0, s}},
		"move 3,0 1s":                  {{300, 0, s}, {300, 0, s}, {300, 0, s}},
		"move up 1s; stop":             {{0, -100, s}, {0, 0, longest}},
		"goto 310,420; goto 10,20":     {{60, 80, 5 * s}, {-60, -80, 5 * s}, {60, 80, 5 * s}},
		"move down 2s; goto 10,120":    {{0, 100, 2 * s}, {0, -100, s}, {0, 100, 2 * s}, {0, -100, 2 * s}},
		"goto 110,20":                  {{100, 0, s}, {0, 0, 0}, {0, 0, 0}},
		"goto 10,20; move 0,0.5 500ms": {{0, 50, s / 2}, {0, -100, s / 4}},
	} {
		script, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := play(script, len(want)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestAPressTakesNoTimeAndLeavesTheDirectionToTheNextCommand(t *testing.T) {
	for text, want := range map[string][]game.Input{
		"move right 1s; attack; move up 1s": {{100, 0, 0, 0}, {0, -100, 7, 0}, {100, 0, 0, 0}, {0, -100, 7, 0}},
		"move right 1s; skill":              {{100, 0, 0, 0}, {100, 0, 0, 7}, {100, 0, 0, 7}, {100, 0, 0, 7}},
		"attack; skill; wait 1s":            {{0, 0, 7, 7}, {0, 0, 7, 7}, {0, 0, 7, 7}},
	} {
		script, err := Parse(text)
		if err != nil || !script.Presses() {
			t.Fatal(text, err)
		}
		bot, in := script.Bot(stick{}, 7, 0, 0), make(game.Input, 4)
		for i := range want {
			clear(in[2:])
			if bot.Act(in, blank); !slices.Equal(in, want[i]) || bot.Wait() != time.Second {
				t.Errorf("%s: act %d is %v for %v, want %v for 1s", text, i, in, bot.Wait(), want[i])
			}
		}
	}
}

func TestUndoPutsTheReckonedPlaceBack(t *testing.T) {
	h := &scriptBot{game: stick{}, place: place{10, 20}, input: make(game.Input, 2)}
	move := &action{Step: Step{Verb: "move", X: 1, For: time.Second}}
	move.Do(h)
	moved := h.place
	if move.Undo(h); moved != (place{110, 20}) || h.place != (place{10, 20}) {
		t.Errorf("moved to %v and back to %v", moved, h.place)
	}
}
