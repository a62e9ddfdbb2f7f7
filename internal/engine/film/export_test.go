package film

const (
	Footage    = maxFilmed
	MaxViewers = maxViewers
	Opening    = opening
)
