package game

// Aimer is a game in which a person can point at the field, with a mouse or a finger.
type Aimer interface {
	// Aim presses what a click at x, y means, such as a shot or an order.
	// The place is in units, as on the player's screen, and may lie outside the field.
	Aim(in Input, player int, screen *State, x, y float64)
}
