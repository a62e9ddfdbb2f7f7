package film

const (
	MaxFilmed  = maxFilmed
	MaxViewers = maxViewers
	Opening    = opening
)
