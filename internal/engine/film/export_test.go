package film

const (
	Footage    = footage
	MaxViewers = maxViewers
	Opening    = opening
)
