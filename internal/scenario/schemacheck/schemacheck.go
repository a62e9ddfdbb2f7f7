// Package schemacheck refuses a game that the lab could not copy, encode or measure, before any match starts.
package schemacheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/layout"
	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/lab/game"
)

// maxCells bounds a state, of which every simulated machine keeps many.
const maxCells = 1 << 20

// New makes an instance of a game, and checks its schema, each player's focus and its objects.
func New(def game.Definition, setup game.Setup) (g game.Game, err error) {
	calling := "New"
	defer func() {
		if cause := recover(); cause != nil {
			g, err = nil, fmt.Errorf("its %s panicked: %v", calling, cause)
		}
	}()
	g = def.New(setup)
	if g == nil {
		return nil, errors.New("its New returned nil; return an instance")
	}
	calling = "Schema"
	schema := g.Schema()
	if err := checkSchema(schema, setup.Players); err != nil {
		return nil, err
	}
	calling = "Focus"
	for player := range setup.Players {
		if _, _, err := Focus(g, schema, player); err != nil {
			return nil, err
		}
	}
	calling = "Objects"
	if _, err := Objects(g, schema); err != nil {
		return nil, err
	}
	return g, nil
}

// Focus returns a player's focus, which must be a row of their own that has a position.
func Focus(g game.Game, schema game.Schema, player int) (table, row int, err error) {
	table, row = g.Focus(player)
	if err := checkFocus(schema, player, table, row); err != nil {
		return 0, 0, fmt.Errorf("the focus of player %d: %w", player, err)
	}
	return table, row, nil
}

func checkSchema(schema game.Schema, players int) error {
	taken, room := names{}, maxCells
	for i, t := range schema.Tables {
		if err := taken.add(t.Name); err != nil {
			return fmt.Errorf("table %s: %w", label(t.Name, i), err)
		}
		if t.Rows < 1 {
			return fmt.Errorf("table %q: Rows is %d; give at least 1", t.Name, t.Rows)
		}
		if err := checkColumns(t.Columns, false); err != nil {
			return fmt.Errorf("table %q, %w", t.Name, err)
		}
		if err := checkPosition(t); err != nil {
			return fmt.Errorf("table %q: %w", t.Name, err)
		}
		oneRow := layout.Layout{Players: players} // all the Rows at once could overflow
		oneRow.Add(1, len(t.Columns), t.Owned)
		if t.Rows > room/oneRow.Cells {
			return fmt.Errorf("table %q: its %d Rows take the state past the limit of %d cells; use fewer rows or columns", t.Name, t.Rows, maxCells)
		}
		room -= t.Rows * oneRow.Cells
	}
	if len(schema.Input) == 0 {
		return errors.New("its schema has no Input; give at least one column")
	}
	if err := checkColumns(schema.Input, true); err != nil {
		return fmt.Errorf("input %w", err)
	}
	return nil
}

type names map[string]bool

func (taken names) add(name string) error {
	switch {
	case name == "":
		return errors.New("it has no Name; give it one")
	case strings.ContainsFunc(name, spell.Steers):
		return errors.New("its Name holds a control character; use plain text on one line")
	case taken[name]:
		return errors.New("this Name is used twice; give each its own")
	}
	taken[name] = true
	return nil
}

// label calls a table or column by its name or, if it has none, by its index.
func label(name string, index int) string {
	if name == "" {
		return fmt.Sprintf("at index %d", index)
	}
	return fmt.Sprintf("%q", name)
}

func checkColumns(columns []game.Column, input bool) error {
	taken := make(names, len(columns))
	for i, c := range columns {
		err := taken.add(c.Name)
		switch {
		case err != nil:
		case c.Bits < 1 || c.Bits > 32:
			err = fmt.Errorf("its Bits is %d; give 1 to 32", c.Bits)
		case c.Float && c.Bits != 32:
			err = fmt.Errorf("it is a Float of %d Bits; give 32", c.Bits)
		case c.Scale < 0:
			err = fmt.Errorf("its Scale is %d; give the stored value of one unit, or 0 for 1", c.Scale)
		case c.Once && !input:
			err = errors.New("only an input column can be Once; remove it")
		case c.Blend && input:
			err = errors.New("only a state column can Blend; remove it")
		}
		if err != nil {
			return fmt.Errorf("column %s: %w", label(c.Name, i), err)
		}
	}
	return nil
}

func checkPosition(t game.Table) error {
	if t.X == "" && t.Y == "" {
		return nil
	}
	var axes [2]game.Column
	for axis, name := range [2]string{t.X, t.Y} {
		i := slices.IndexFunc(t.Columns, func(c game.Column) bool { return c.Name == name })
		if i < 0 {
			return fmt.Errorf("its %c is %q, and it has no such column; name a column in both X and Y, or in neither", "XY"[axis], name)
		}
		axes[axis] = t.Columns[i]
	}
	switch x, y := axes[0], axes[1]; {
	case t.X == t.Y:
		return fmt.Errorf("its X and Y are both column %q; give each its own", t.X)
	case max(1, x.Scale) != max(1, y.Scale) || x.Float != y.Float || x.Blend != y.Blend:
		return fmt.Errorf("columns %q and %q are its position; give them the same Scale, Float and Blend", t.X, t.Y)
	}
	return nil
}

func checkTableIndex(schema game.Schema, table int) error {
	if table < 0 || table >= len(schema.Tables) {
		return fmt.Errorf("there is no table at index %d; return one of the schema's", table)
	}
	return nil
}

func checkFocus(schema game.Schema, player, table, row int) error {
	if err := checkTableIndex(schema, table); err != nil {
		return err
	}
	switch t := schema.Tables[table]; {
	case !t.Owned || t.X == "":
		return fmt.Errorf("it is in table %q; use a table that is Owned and has X and Y", t.Name)
	case row < 0 || row/t.Rows != player:
		return fmt.Errorf("it is row %d of table %q; return one of the player's own, %d to %d", row, t.Name, player*t.Rows, (player+1)*t.Rows-1)
	}
	return nil
}
