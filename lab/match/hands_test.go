package match_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// The columns of arena's input.
const (
	moveX = iota
	moveY
	fire
	aimX
	aimY
	dash
)

// act is a wait, and then the columns that a hand sets.
type act struct {
	wait time.Duration
	sets map[int]int32
}

// actsBot plays its acts once.
type actsBot struct{ acts []act }

func (b *actsBot) Wait() time.Duration {
	if len(b.acts) == 0 {
		return time.Hour
	}
	return b.acts[0].wait
}

func (b *actsBot) Act(in game.Input, _ func() *game.State) {
	for column, value := range b.acts[0].sets {
		in[column] = value
	}
	b.acts = b.acts[1:]
}

// listening is arena, and keeps each input of p1 that differs from the one before.
type listening struct {
	game.Game
	inputs *[]game.Input
}

func (l listening) Apply(s *game.State, m *game.Move) {
	if m.Player == 0 && !slices.Equal(m.Input, (*l.inputs)[len(*l.inputs)-1]) {
		*l.inputs = append(*l.inputs, slices.Clone(m.Input))
	}
	l.Game.Apply(s, m)
}

// playActs gives p1 the acts, and returns p1's and p2's figures and the changes in p1's input.
// Under naive and lockstep a machine runs each input once.
func playActs(t *testing.T, model, text string, acts []act) (own, other match.Metrics, inputs []game.Input) {
	t.Helper()
	var heard []*[]game.Input
	definition := arena.Definition()
	definition.Name = "listening"
	definition.New = func(s game.Setup) game.Game {
		heard = append(heard, &[]game.Input{make(game.Input, dash+1)})
		return listening{arena.Definition().New(s), heard[len(heard)-1]}
	}
	text = fmt.Sprintf("warmup = \"0s\"\nduration = \"4s\"\nplayers = 2\n%s\n[game]\nname = \"listening\"\n[[variant]]\nmodel = %q\n", text, model)
	s, err := scenarios.Parse("test.toml", []byte(text), definition)
	if err != nil {
		t.Fatal(err)
	}
	m, err := match.New(s, model, 1, match.Hooks{Hands: map[string]game.Bot{"p1": &actsBot{acts}}})
	if err != nil {
		t.Fatal(err)
	}
	v, err := m.Finish()
	if err != nil {
		t.Fatal(err)
	}
	longest := slices.MaxFunc(heard, func(a, b *[]game.Input) int { return len(*a) - len(*b) })
	return v.Players[0].Metrics, v.Players[1].Metrics, (*longest)[1:]
}

func TestPressesWithinOneTick(t *testing.T) {
	type sets = map[int]int32
	right, up, left, halt := sets{moveX: 1, moveY: 0}, sets{moveX: 0, moveY: -1}, sets{moveX: -1, moveY: 0}, sets{moveX: 0, moveY: 0}
	shootRight, shootDown, skill := sets{fire: 1, aimX: 9}, sets{fire: 1, aimY: 9}, sets{dash: 1}
	for name, c := range map[string]struct {
		presses []sets
		inputs  string
		unseen  float64
	}{
		"a shot and a dash share an input": {[]sets{shootRight, skill}, "[[0 0 1 9 0 1] [0 0 0 0 0 0]]", 0},
		"two keys share an input":          {[]sets{{moveX: 1}, {moveY: 1}}, "[[1 1 0 0 0 0]]", 0},
		"a tap lasts a tick":               {[]sets{up, halt}, "[[0 -1 0 0 0 0] [0 0 0 0 0 0]]", 0},
		"a turn lasts a tick":              {[]sets{up, right}, "[[0 -1 0 0 0 0] [1 0 0 0 0 0]]", 0},
		"two shots take a tick each":       {[]sets{shootRight, shootDown}, "[[0 0 1 9 0 0] [0 0 1 0 9 0] [0 0 0 0 0 0]]", 0},
		"a third shot erases the second":   {[]sets{shootRight, shootRight, shootDown}, "[[0 0 1 9 0 0] [0 0 1 0 9 0] [0 0 0 0 0 0]]", 1},
		"a third turn erases the second":   {[]sets{right, up, left}, "[[1 0 0 0 0 0] [-1 0 0 0 0 0]]", 1},
		"a release erases a waiting tap":   {[]sets{right, up, halt}, "[[1 0 0 0 0 0] [0 0 0 0 0 0]]", 1},
		"there and back changes nothing":   {[]sets{right, up, right}, "[[1 0 0 0 0 0]]", 2},
		"turns do not erase a shot":        {[]sets{right, up, shootDown, left}, "[[1 0 0 0 0 0] [-1 0 1 0 9 0] [-1 0 0 0 0 0]]", 1},
	} {
		t.Run(name, func(t *testing.T) {
			var acts []act
			for _, press := range c.presses {
				acts = append(acts, act{2 * time.Millisecond, press})
			}
			acts[0].wait += time.Second
			own, other, inputs := playActs(t, "naive", "[clock]\nphase = \"0ms\"", acts)
			if got := fmt.Sprint(inputs); got != c.inputs {
				t.Errorf("the inputs were %s, want %s", got, c.inputs)
			}
			all := float64(len(acts))
			wantNear(t, own, "presses_unseen_pct", 100*c.unseen/all, 0.001)
			wantNear(t, own, "input_delay_ms.n", all-c.unseen, 0)
			wantNear(t, other, "remote_delay_ms.n", all-c.unseen, 0)
		})
	}
}

// Each press sets a value that no other does, so the inputs say which presses reached the game.
func TestAPressIsShownIfAndOnlyIfItReachesAnInput(t *testing.T) {
	const (
		hitch = "[[event]]\nat = \"700ms\"\nfor = \"600ms\"\nplayer = \"p1\"\nhitch = true\n"
		stall = "[[event]]\nat = \"700ms\"\nfor = \"600ms\"\nplayer = \"p2\"\nlink.loss = \"100%\"\n"
	)
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		var acts []act
		for mark := int32(1); mark <= 60; mark++ {
			press := []map[int]int32{{moveX: mark}, {moveY: mark}, {fire: 1, aimX: mark}, {fire: 1, aimY: mark}}[random.IntN(4)]
			acts = append(acts, act{[]time.Duration{1, 2, 7, 20, 100}[random.IntN(5)] * time.Millisecond, press})
		}
		model, trouble := []string{"naive", "lockstep"}[seed%2], []string{"", hitch, stall}[seed%3]
		if model == "naive" && trouble == stall {
			trouble = ""
		}
		text := fmt.Sprintf("frame_rate = %d\n[netcode]\ntick_rate = %d\n%s", 30+random.IntN(211), 10+random.IntN(119), trouble)
		own, other, inputs := playActs(t, model, text, acts)

		reached := map[int32]bool{}
		for _, in := range inputs {
			reached[in[moveX]], reached[in[moveY]], reached[in[aimX]], reached[in[aimY]] = true, true, true, true
		}
		delete(reached, 0)
		wantNear(t, own, "input_delay_ms.n", float64(len(reached)), 0)
		wantNear(t, other, "remote_delay_ms.n", float64(len(reached)), 0)
		wantNear(t, own, "presses_unseen_pct", 100*float64(len(acts)-len(reached))/float64(len(acts)), 0.001)
		if t.Failed() {
			t.Fatalf("seed %d, %s:\n%s", seed, model, text)
		}
	}
}

func TestACloseShotOrTapChangesTheHash(t *testing.T) {
	each(t, models, func(t *testing.T, model string) {
		for with, without := range map[string]string{
			"wait 1s; attack; wait 2ms; skill; wait 998ms": "wait 1s; wait 2ms; skill; wait 998ms",
			"move right 1s; move up 2ms; move right 998ms": "move right 2s",
		} {
			a, b := play(t, model, "", "script", with, "duration", "3s"), play(t, model, "", "script", without, "duration", "3s")
			if a.Matches[0].Hash == b.Matches[0].Hash {
				t.Errorf("%q plays as %q does", with, without)
			}
			wantNear(t, a.Metrics, "presses_unseen_pct", 0, 0)
		}
	})
}

func TestHandsFasterThanTheTickDoNotFallBehind(t *testing.T) {
	m := play(t, "reconciled", plainArena, "script", "move right 3ms; move up 2ms; attack; move left 2ms", "duration", "3s").Metrics
	wantBetween(t, m, "input_delay_ms.max", 0, 2*tickMS*1.01)
	wantBetween(t, m, "presses_unseen_pct", 50, 90)
}

func TestOnlyAShotIsRewound(t *testing.T) {
	for _, name := range []string{"arena", "rts"} {
		for verb, shots := range map[string]float64{"skill": 0, "attack": 4} {
			m := play(t, "reconciled", "", "game.name", name, "players", 2, "duration", "2s", "script", "wait 500ms; "+verb+"; wait 500ms").Metrics
			wantNear(t, m, "rewind_ms.n", shots, 0)
		}
	}
}

func TestAnOverflowInAHitchThatOutlastsTheMatchIsTheGamesFault(t *testing.T) {
	const hitch = "duration = \"2s\"\n[[event]]\nat = \"0s\"\nfor = \"1m\"\nplayer = \"p1\"\nhitch = true\n"
	bot := &actsBot{[]act{{3 * time.Second, map[int]int32{fire: 2}}}}
	m, err := match.New(scenario(t, hitch), "naive", 1, match.Hooks{Hands: map[string]game.Bot{"p1": bot}})
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if _, err := m.Finish(); !errors.Is(err, match.ErrGame) {
			t.Errorf("got %v, want ErrGame", err)
		}
	}
}

// combining is arena, in which only firing and dashing together are a shot.
type combining struct {
	game.Game
	game.Hitter
}

func (combining) Shoots(in game.Input) bool { return in[fire] != 0 && in[dash] != 0 }

func TestAShotOfTwoPressesIsRewoundToThePictureOfItsTime(t *testing.T) {
	definition := arena.Definition()
	definition.Name, definition.New = "combining", func(s game.Setup) game.Game {
		g := arena.Definition().New(s)
		return combining{g, g.(game.Hitter)}
	}
	const text = "players = 2\nduration = '2s'\ngame.name = 'combining'\nlink.rtt = '100ms'\nvariant = [{model = 'reconciled', interp_delay = '100ms'}]"
	s, err := scenarios.Parse("test.toml", []byte(text), definition)
	if err != nil {
		t.Fatal(err)
	}
	acts := []act{{3005 * time.Millisecond, map[int]int32{fire: 1, aimX: 9}}, {time.Millisecond, map[int]int32{dash: 1}}}
	m, err := match.New(s, "reconciled", 1, match.Hooks{Hands: map[string]game.Bot{"p1": &actsBot{acts}}})
	if err != nil {
		t.Fatal(err)
	}
	v, err := m.Finish()
	if err != nil {
		t.Fatal(err)
	}
	// The round trip and the buffer, with up to a frame before the input is sampled and a tick after it arrives.
	wantBetween(t, v.Players[0].Metrics, "rewind_ms.max", 200, 200+2*1000.0/60)
}
