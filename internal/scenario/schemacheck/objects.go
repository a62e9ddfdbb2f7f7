package schemacheck

import (
	"errors"
	"fmt"
	"slices"

	"github.com/netlab/netlab/lab/game"
)

// maxObjects bounds the frames that wait for their truth, each of which holds every object.
const maxObjects = 16

// Objects returns the rows that a game tracks, which must have a position and no owner.
func Objects(g game.Game, schema game.Schema) ([]game.Object, error) {
	tracker, ok := g.(game.Tracker)
	if !ok {
		return nil, nil
	}
	objects := tracker.Objects()
	if len(objects) > maxObjects {
		return nil, fmt.Errorf("its Objects returns %d; return at most %d", len(objects), maxObjects)
	}
	for i, o := range objects {
		if err := checkObject(schema, o, objects[:i]); err != nil {
			return nil, fmt.Errorf("the object at index %d: %w", i, err)
		}
	}
	return objects, nil
}

func checkObject(schema game.Schema, o game.Object, earlier []game.Object) error {
	if err := checkTableIndex(schema, o.Table); err != nil {
		return err
	}
	switch t := schema.Tables[o.Table]; {
	case t.Owned || t.X == "":
		return fmt.Errorf("it is in table %q; use a table that is not Owned and has X and Y", t.Name)
	case o.Row < 0 || o.Row >= t.Rows:
		return fmt.Errorf("it is row %d of table %q; return one from 0 to %d", o.Row, t.Name, t.Rows-1)
	case slices.Contains(earlier, o):
		return errors.New("it is listed twice; remove one")
	}
	return nil
}
