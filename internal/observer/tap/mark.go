package tap

import (
	"slices"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Mark is something that the netcode did, to be drawn over one player's screen.
type Mark struct {
	Kind   MarkKind
	Player int
	At     link.Time
	// Kind says which of the rest are set. Table and Row locate an entity.
	Value            int32
	Table, Row       int
	From, To, Judged Point
}

// MarkKind says what a Mark is of. marks.js in package assets has the same order.
type MarkKind int32

// The kinds of mark.
const (
	// Fired is a shot that hit on its player's screen, which had them at From and the entity at To.
	Fired MarkKind = iota
	// Counted and Denied are the authority's word on such a shot. It had the entity at Judged.
	Counted
	Denied
	// Unheard is such a shot that the authority never ran.
	Unheard
	// RolledBack is a rollback of Value ticks.
	RolledBack
	// Ordered is an order to go To a place. Obeyed is the first frame that includes it, Value milliseconds later.
	Ordered
	Obeyed
	// InRange starts a list of the entities on a screen whose snapshots hold only some entities. To.X is the radius, or 0.
	InRange
	// Stale is an entity of that list whose news is Value milliseconds older than the newest snapshot.
	Stale
	// Absent is a player who is out of the game, for the [Absence] in Value. Their avatar is the entity. It is repeated while that lasts.
	Absent
	// Joined is the first frame of a player who began to dial Value milliseconds before. Their avatar is the entity.
	Joined
	// Missed is a shot that hit nothing on its player's screen. It runs From them To a point beyond the field.
	Missed
)

// GoalColumns returns the input's columns for where an order leads. A game without them has no marks of orders.
func GoalColumns(schema game.Schema) (x, y int, ok bool) {
	column := func(name string) int {
		return slices.IndexFunc(schema.Input, func(c game.Column) bool { return c.Once && c.Name == name })
	}
	x, y = column("goal_x"), column("goal_y")
	return x, y, x >= 0 && y >= 0
}

// Absence is why a player is out of the game. marks.js has the same order.
type Absence int32

// The absences.
const (
	NotYetJoined Absence = iota + 1
	Dialling
	Dropped
	Left
	// Disconnected is all that a replay log knows.
	Disconnected
)

// AbsentPeriod is how often an absent player is marked. marks.js keeps such a mark a little longer.
const AbsentPeriod = 200 * time.Millisecond
