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
