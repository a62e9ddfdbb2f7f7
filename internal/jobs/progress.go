package jobs

import (
	"sync"
	"time"
)

// Progress gets the work that is done and the whole, both in simulated time.
type Progress func(done, total time.Duration)

// Meter adds up the progress of tasks that overlap.
type Meter struct {
	// Report may be nil. Calls to it never overlap.
	Report Progress
	Total  time.Duration

	mu   sync.Mutex
	done time.Duration
}

// Part returns the Progress of a task that counts for so much of the total, however it counts its own work.
func (m *Meter) Part(work time.Duration) Progress {
	var counted time.Duration
	return func(done, total time.Duration) {
		if m.Report == nil {
			return
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		now := work
		if done < total {
			now = time.Duration(float64(work) * (float64(done) / float64(total)))
		}
		m.done, counted = m.done+max(0, now-counted), max(now, counted)
		m.Report(m.done, m.Total)
	}
}
