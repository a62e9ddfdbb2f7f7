package client

import "time"

// average follows the mean of a series of spans, and their mean distance from it.
type average struct {
	mean, deviation time.Duration
	samples         int
}

// add weighs all samples alike until there are memory of them; then older ones fade.
func (a *average) add(sample time.Duration, memory int) {
	a.samples = min(a.samples+1, max(1, memory))
	miss := sample - a.mean
	a.mean += miss / time.Duration(a.samples)
	if a.samples > 1 {
		a.deviation += (miss.Abs() - a.deviation) / time.Duration(a.samples)
	}
}
