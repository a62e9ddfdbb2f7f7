package scenario

import (
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
)

// walker is arena without attack and skill, and with an input whose width is chosen.
type walker struct {
	game.Game
	game.Scriptable
	bits int
}

func (w walker) Schema() game.Schema {
	schema := w.Game.Schema()
	schema.Input[0].Bits = w.bits
	return schema
}

func walkerOf(bits func(game.Setup) int) game.Definition {
	def := arena.Definition()
	def.Name, def.New = "walker", func(setup game.Setup) game.Game {
		g := arena.Definition().New(setup)
		return walker{g, g.(game.Scriptable), bits(setup)}
	}
	return def
}

func TestASchemaIsCheckedWhenItsGameIsAdded(t *testing.T) {
	const want = `game "walker": input column "move_x": its Bits is 0`
	if _, err := Parse("empty", nil, walkerOf(func(game.Setup) int { return 0 })); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAGameIsCheckedAgainAsTheScenarioMakesIt(t *testing.T) {
	def := walkerOf(func(s game.Setup) int { return s.Players * s.TickRate / 10 })
	const variants = "[[variant]]\nmodel = 'naive'\n[[variant]]\nmodel = 'predicted'\ntick_rate = 200"
	for text, want := range map[string]string{
		"players = 6":                `my.toml:1: game.name: game "walker", with 6 players at 60 ticks a second: input column "move_x": its Bits is 36`,
		variants:                     `with 2 players at 200 ticks a second`,
		"script = 'wait 1s; attack'": `my.toml:2: script: walker has no attack or skill, as it is not a game.Actor`,
		"[[player]]\nname = 'a'\nscript = 'wait 1s'\n[[player]]\nname = 'b'\nscript = 'skill; stop'": `my.toml:7: `,
	} {
		_, err := must(Parse("my.toml", []byte("game.name = 'walker'\n"+text), def)).Plan()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
