package node

import "time"

// Average follows the mean of a series of spans, and their mean distance from it.
type Average struct {
	Mean, Deviation time.Duration
	Samples         int
}

// Add weighs all samples alike until there are memory of them; then older ones fade.
func (a *Average) Add(sample time.Duration, memory int) {
	a.Samples = min(a.Samples+1, max(1, memory))
	miss := sample - a.Mean
	a.Mean += miss / time.Duration(a.Samples)
	if a.Samples > 1 {
		a.Deviation += (miss.Abs() - a.Deviation) / time.Duration(a.Samples)
	}
}

// SlackMemory is how long a buffering server averages the earliness of a client's inputs, which the client allows for.
const SlackMemory = 250 * time.Millisecond
