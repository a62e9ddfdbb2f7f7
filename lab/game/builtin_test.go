package game_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
	"github.com/netlab/netlab/lab/game/duel"
	"github.com/netlab/netlab/lab/game/internal/gametest"
	"github.com/netlab/netlab/lab/game/rts"
	"github.com/netlab/netlab/lab/game/soccer"
)

// botMatch is a built-in game with a bot for each player.
type botMatch struct {
	*gametest.World
	bots []game.Bot
	due  []time.Duration
}

func eachGame(t *testing.T, test func(t *testing.T, start func(tickRate int) *botMatch)) {
	for _, def := range []game.Definition{arena.Definition(), duel.Definition(), rts.Definition(), soccer.Definition()} {
		t.Run(def.Name, func(t *testing.T) {
			test(t, func(tickRate int) *botMatch {
				m := &botMatch{World: gametest.Start(def, min(7, cmp.Or(def.MaxPlayers, 7)), tickRate, nil)}
				for player := range m.Moves {
					bot := m.Bot(player, new(game.NewRand(1, uint64(player))))
					m.bots, m.due = append(m.bots, bot), append(m.due, bot.Wait())
				}
				return m
			})
		})
	}
}

// press lets the bots act for the next tick.
func (m *botMatch) press() {
	for i, move := range m.Moves {
		bot := m.bots[move.Player]
		for m.due[move.Player] -= m.Span; m.due[move.Player] <= 0; m.due[move.Player] += bot.Wait() {
			bot.Act(m.Moves[i].Input, func() *game.State { return m.State })
		}
	}
}

func (m *botMatch) play(span time.Duration) []int32 {
	for range span / m.Span {
		m.press()
		m.Tick()
	}
	return m.State.Cells()
}

func fit(columns []game.Column, values []int32) error {
	for i, c := range columns {
		value := int64(values[i])
		if c.Signed {
			value += 1 << (c.Bits - 1)
		}
		if value>>c.Bits != 0 {
			return fmt.Errorf("%d does not fit %s", values[i], c.Name)
		}
	}
	return nil
}

func TestBotsPlayLegallyAndEveryValueFitsItsBits(t *testing.T) {
	eachGame(t, func(t *testing.T, start func(int) *botMatch) {
		for _, tickRate := range []int{1, 7, 60} {
			m := start(tickRate)
			schema := m.Schema()
			for range 3000 {
				m.press()
				for _, move := range m.Moves {
					if err := fit(schema.Input, move.Input); err != nil || !m.Game.(game.Validator).Legal(move.Input) {
						t.Fatalf("input %v: %v", move.Input, err)
					}
				}
				m.Tick()
				for i, table := range schema.Tables {
					for row := range m.State.Rows(i) {
						if err := fit(table.Columns, m.State.Row(i, row)); err != nil {
							t.Fatal(err)
						}
					}
				}
			}
		}
	})
}

func TestAnyInputChangesOnlyItsPlayersRowsAndHitsChangesNothing(t *testing.T) {
	eachGame(t, func(t *testing.T, start func(int) *botMatch) {
		m, random := start(30), game.NewRand(2)
		schema := m.Schema()
		after := game.NewState(schema, len(m.Moves))
		for range 2000 {
			copy(after.Cells(), m.play(m.Span))
			move := game.Move{Player: int(random.Int(0, int32(len(m.Moves)-1))), Span: m.Span, Rand: random}
			for _, c := range schema.Input {
				value := random.Int(0, 1<<c.Bits-1)
				if c.Signed {
					value -= 1 << (c.Bits - 1)
				}
				move.Input = append(move.Input, value)
			}
			if hitter, ok := m.Game.(game.Hitter); ok {
				if hitter.Hits(after, &move, nil); !slices.Equal(after.Cells(), m.State.Cells()) {
					t.Fatalf("Hits changed the state for %+v", move)
				}
			}
			m.Apply(after, &move)
			for i, table := range schema.Tables {
				for row := range after.Rows(i) {
					own := table.Owned && row/table.Rows == move.Player
					if err := fit(table.Columns, after.Row(i, row)); err != nil || !own && !slices.Equal(after.Row(i, row), m.State.Row(i, row)) {
						t.Fatalf("%+v made %s[%d] %v: %v", move, table.Name, row, after.Row(i, row), err)
					}
				}
			}
		}
	})
}

func TestAnInstanceKeepsNothingButTheState(t *testing.T) {
	eachGame(t, func(t *testing.T, start func(int) *botMatch) {
		kept, renewed := start(30), start(30)
		for range 600 {
			fresh := start(30).World
			fresh.State, fresh.Moves, fresh.Turn = renewed.State, renewed.Moves, renewed.Turn
			renewed.World = fresh
			if !slices.Equal(kept.play(kept.Span), renewed.play(kept.Span)) {
				t.Fatalf("a new instance differs at tick %d", kept.Turn.Tick)
			}
		}
	})
}

func TestTheSeedAndTheOrderOfInputsBothMatter(t *testing.T) {
	eachGame(t, func(t *testing.T, start func(int) *botMatch) {
		for name, change := range map[string]func(*botMatch){
			"seed":  func(m *botMatch) { m.Seed++ },
			"order": func(m *botMatch) { slices.Reverse(m.Moves) },
		} {
			plain, changed := start(60), start(60)
			change(changed)
			for slices.Equal(plain.play(plain.Span), changed.play(plain.Span)) {
				if plain.Turn.Tick == 30*60 {
					t.Fatalf("another %s changes nothing in 30 s", name)
				}
			}
			t.Logf("another %s shows at tick %d", name, plain.Turn.Tick)
		}
	})
}

func TestTheRulesAllocateNothing(t *testing.T) {
	eachGame(t, func(t *testing.T, start func(int) *botMatch) {
		m := start(60)
		m.Turn.Hits = make([]game.Hit, 0, len(m.Moves))
		if n := testing.AllocsPerRun(1, func() {
			for range 600 {
				for player := range m.Moves {
					m.Steer(player, float64(1-player%2*2), 0)
					m.Attack(player)
					m.Skill(player)
				}
				m.Tick()
			}
		}); n > 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func TestBotsPressIrregularlyAndAlikeWhateverTheySee(t *testing.T) {
	eachGame(t, func(t *testing.T, start func(int) *botMatch) {
		const acts = 1000
		m := start(60)
		schema := m.Schema()
		screens := [2]*game.State{m.State, game.NewState(schema, len(m.Moves))}
		var waits [2][]time.Duration
		var presses [2][]string
		for i, screen := range screens {
			bot, in := m.Bot(1, new(game.NewRand(1))), make(game.Input, len(schema.Input))
			for range acts {
				waits[i] = append(waits[i], bot.Wait())
				bot.Act(in, func() *game.State { return screen })
				fired := false
				for c, column := range schema.Input {
					if column.Once {
						fired, in[c] = fired || in[c] != 0, 0
					}
				}
				presses[i] = append(presses[i], fmt.Sprint(fired, in))
			}
		}
		if !slices.Equal(waits[0], waits[1]) || !slices.Equal(presses[0], presses[1]) {
			t.Error("the screen changed what was pressed, or when")
		}
		if different := len(slices.Compact(slices.Sorted(slices.Values(waits[0])))); different < acts*9/10 {
			t.Errorf("%d different waits in %d acts", different, acts)
		}
	})
}
