package schemacheck_test

import (
	"math"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/schemacheck"
	"github.com/netlab/netlab/lab/game"
)

// sketch is a game with a schema and a focus, and no rules.
type sketch struct {
	game.Game
	schema     game.Schema
	ship, rock *game.Table
	x, y, key  *game.Column
	table, row int
	objects    []game.Object
}

// track gives the rock a position, and tracks some rows.
func (s *sketch) track(objects ...game.Object) {
	s.rock.X, s.rock.Y, s.rock.Columns, s.objects = "x", "y", s.ship.Columns, objects
}

func (s *sketch) Objects() []game.Object            { return s.objects }
func (s *sketch) Schema() game.Schema               { return s.schema }
func (s *sketch) Focus(player int) (table, row int) { return s.table, 2*player + s.row }

func check(change func(*sketch)) error {
	_, err := schemacheck.New(game.Definition{New: func(game.Setup) game.Game {
		columns, input := []game.Column{{Name: "x", Bits: 32}, {Name: "y", Bits: 1, Scale: 1}}, []game.Column{{Name: "key", Bits: 1, Once: true}}
		tables := []game.Table{{Name: "ship", Rows: 2, Owned: true, X: "x", Y: "y", Columns: columns}, {Name: "rock", Rows: 1}}
		s := &sketch{schema: game.Schema{Tables: tables, Input: input}, ship: &tables[0], rock: &tables[1], x: &columns[0], y: &columns[1], key: &input[0]}
		change(s)
		return s
	}}, game.Setup{Players: 3})
	return err
}

// The ships take 3 players × 2 rows × 3 cells, and a rock takes one.
const roomForRocks = 1_048_576 - 18

func TestAGameAtTheLimitsIsAccepted(t *testing.T) {
	if err := check(func(s *sketch) { s.rock.Rows, s.row = roomForRocks, 1 }); err != nil {
		t.Error(err)
	}
}

func TestAMistakeInASchemaNamesItsPlace(t *testing.T) {
	for _, c := range []struct {
		want   string
		change func(*sketch)
	}{
		{`table at index 1: it has no Name`, func(s *sketch) { s.rock.Name = "" }},
		{`table "ship": this Name is used twice`, func(s *sketch) { s.rock.Name = "ship" }},
		{`table "rock": Rows is 0`, func(s *sketch) { s.rock.Rows = 0 }},
		{`table "ship", column at index 1: it has no Name`, func(s *sketch) { s.y.Name = "" }},
		{`table "ship", column "x": this Name is used twice`, func(s *sketch) { s.y.Name = "x" }},
		{`table "ship", column "x": its Bits is 33`, func(s *sketch) { s.x.Bits = 33 }},
		{`input column "key": its Bits is 0`, func(s *sketch) { s.key.Bits = 0 }},
		{`column "y": it is a Float of 1 Bits`, func(s *sketch) { s.y.Float = true }},
		{`column "y": its Scale is -1`, func(s *sketch) { s.y.Scale = -1 }},
		{`column "x": only an input column can be Once`, func(s *sketch) { s.x.Once = true }},
		{`input column "key": only a state column can Blend`, func(s *sketch) { s.key.Blend = true }},
		{`table "ship": its X is "left"`, func(s *sketch) { s.ship.X = "left" }},
		{`table "ship": its Y is ""`, func(s *sketch) { s.ship.Y = "" }},
		{`X and Y are both column "x"`, func(s *sketch) { s.ship.Y = "x" }},
		{`columns "x" and "y" are its position`, func(s *sketch) { s.x.Scale = 2 }},
		{`columns "x" and "y" are its position`, func(s *sketch) { s.x.Float = true }},
		{`columns "x" and "y" are its position`, func(s *sketch) { s.x.Blend = true }},
		{`has no Input`, func(s *sketch) { s.schema.Input = nil }},
		{`table "rock": its 1048559 Rows take the state past`, func(s *sketch) { s.rock.Rows = roomForRocks + 1 }},
		{`past the limit of 1048576 cells`, func(s *sketch) { s.ship.Rows = math.MaxInt }},
		{`focus of player 0: there is no table at index 2`, func(s *sketch) { s.table = 2 }},
		{`focus of player 0: it is in table "ship"`, func(s *sketch) { s.ship.Owned = false }},
		{`focus of player 0: it is in table "ship"`, func(s *sketch) { s.ship.X, s.ship.Y = "", "" }},
		{`focus of player 0: it is row 2 of table "ship"; return one of the player's own, 0 to 1`, func(s *sketch) { s.row = 2 }},
		{`focus of player 0: it is row -1`, func(s *sketch) { s.row = -1 }},
		{`object at index 0: there is no table at index -1`, func(s *sketch) { s.track(game.Object{Table: -1}) }},
		{`object at index 0: it is in table "ship"`, func(s *sketch) { s.track(game.Object{}) }},
		{`object at index 0: it is in table "rock"`, func(s *sketch) { s.objects = []game.Object{{Table: 1}} }},
		{`object at index 0: it is row 1 of table "rock"; return one from 0 to 0`, func(s *sketch) { s.track(game.Object{Table: 1, Row: 1}) }},
		{`object at index 1: it is listed twice`, func(s *sketch) { s.track(game.Object{Table: 1}, game.Object{Table: 1}) }},
		{`its Objects returns 17; return at most 16`, func(s *sketch) { s.objects = make([]game.Object, 17) }},
		{`its New panicked: no map`, func(*sketch) { panic("no map") }},
	} {
		if err := check(c.change); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAGameWithNoSchemaIsRefused(t *testing.T) {
	for want, g := range map[string]game.Game{"New returned nil": nil, "its Schema panicked": struct{ game.Game }{}} {
		_, err := schemacheck.New(game.Definition{New: func(game.Setup) game.Game { return g }}, game.Setup{Players: 1})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
