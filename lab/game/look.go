package game

// Illustrator is a game that says how pages draw its entities. Any other game's are discs.
type Illustrator interface {
	// Look describes a live row of a table that has a position, and changes
	// nothing. The state is a screen's, so it may be predicted or interpolated.
	Look(s *State, table, row int) Look
}

// Look is how one entity is drawn in one frame. The zero value is a plain disc.
// It has no effect on any result. A value out of range is clamped or ignored.
type Look struct {
	// Shape is the outline, at the size of the table's Radius.
	Shape Shape
	// FaceX and FaceY are the way that it faces, at any length. Both zero means no way.
	FaceX, FaceY float64
	// Bar out of BarMax, such as health, is drawn under it, if BarMax is above zero.
	Bar, BarMax float64
	// Line is the length of a shot or a blow, in units from the centre, the way that it faces. At most 127 radii are drawn.
	Line float64
	// Flash lights it up, as when it is hit.
	Flash bool
	// Guard draws a shield on the side that it faces.
	Guard bool
}

// Shape is the outline of an entity.
type Shape int

// The shapes. A Box turns the way that it faces.
const (
	Disc Shape = iota
	Box
	Ball
)

// Captioner is an [Illustrator] that says what its looks mean, for the key of a page.
type Captioner interface {
	// Captions is the same for the whole match.
	Captions() Captions
}

// Captions has a word or two for each part of a [Look] that a game uses. The key leaves out those that are empty.
type Captions struct {
	// Player is how the key draws a player.
	Player Look
	// Bar, Line, Flash and Guard name those parts of a Look, and Ball names what has that shape.
	Bar, Line, Flash, Guard, Ball string
}

// Tracer is a [Hitter] whose shots have a direction, so that pages can draw one that misses.
type Tracer interface {
	// Trace returns the way that a shot leaves its player's focus, at any length, and changes nothing.
	// Both are zero if the input fires nothing, as while reloading.
	Trace(s *State, m *Move) (dx, dy float64)
}

// Scorer is a game between two sides, whose goals and score pages draw.
type Scorer interface {
	// Goals are the same for the whole match.
	Goals() []Goal
	// Score returns the points of the side on the left and of the side on the right, and changes nothing.
	Score(s *State) (left, right int)
}

// Goal is a rectangle on the field.
type Goal struct {
	// X and Y are its centre, and Width and Height its size, all in units.
	X, Y, Width, Height float64
}
