package gamegen

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Match is a game's logs, and what really happened in it. Its times are seconds on the server's clock.
type Match struct {
	Logs    map[string][]byte // by machine: "server", "p1" and so on
	Presses []Press           // player by player, in order
	Frames  []Frame           // screen by screen, in order
}

// Press is one change of what a player holds.
type Press struct {
	Player string  // who pressed
	At     float64 // when
	Read   float64 // the frame that read it
	Input  int     // the number of the first input sampled after that
	Ran    float64 // when the server ran that input, or 0 if it never did

	// Shown has the first frame of each screen that included the press. A screen includes it once its moment
	// reaches Ran, or once its own prediction has run the input.
	Shown map[string]float64
}

// Frame is one picture on one screen.
type Frame struct {
	Screen string  // whose it is
	At     float64 // when it was drawn

	// Moment is the mean server time of the data from which it drew the others.
	// So smoothing makes it older, and a guess does not make it newer.
	Moment float64

	// Still lists the others who are drawn where the frame before drew them, although their next input moved them.
	Still []string
}

// Write saves each log as MACHINE.log in a folder that exists, and returns their paths.
func (m *Match) Write(dir string) ([]string, error) {
	var paths []string
	for _, machine := range slices.Sorted(maps.Keys(m.Logs)) {
		path := filepath.Join(dir, machine+".log")
		if err := os.WriteFile(path, m.Logs[machine], 0o644); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// Between returns the match with only the presses and frames from one time until another. The logs stay whole.
func (m *Match) Between(from, to float64) *Match {
	outside := func(at float64) bool { return at < from || at >= to }
	return &Match{
		Logs:    m.Logs,
		Presses: slices.DeleteFunc(slices.Clone(m.Presses), func(p Press) bool { return outside(p.At) }),
		Frames:  slices.DeleteFunc(slices.Clone(m.Frames), func(f Frame) bool { return outside(f.At) }),
	}
}

// Samples are spans of time, in milliseconds.
type Samples []float64

// Mean returns NaN if there are no samples.
func (s Samples) Mean() float64 {
	sum := 0.0
	for _, sample := range s {
		sum += sample
	}
	return sum / float64(len(s))
}

// P95 returns the least sample that 95% are at or below.
func (s Samples) P95() float64 {
	return slices.Sorted(slices.Values(s))[(95*len(s)+99)/100-1]
}

// InputDelays returns how long each press took to reach its player's own screen.
func (m *Match) InputDelays() Samples {
	return m.Delays(func(player, screen string) bool { return player == screen })
}

// RemoteDelays returns how long each press took to reach each other screen.
func (m *Match) RemoteDelays() Samples {
	return m.Delays(func(player, screen string) bool { return player != screen })
}

// Delays returns how long the presses of some players took to reach some screens.
func (m *Match) Delays(wanted func(player, screen string) bool) Samples {
	var delays Samples
	for _, p := range m.Presses {
		for _, screen := range slices.Sorted(maps.Keys(p.Shown)) {
			if wanted(p.Player, screen) {
				delays = append(delays, 1000*(p.Shown[screen]-p.At))
			}
		}
	}
	return delays
}

// ViewAges returns how old each frame's moment was.
func (m *Match) ViewAges() Samples {
	var ages Samples
	for _, f := range m.Frames {
		ages = append(ages, 1000*(f.At-f.Moment))
	}
	return ages
}

// StillPct returns the percentage of frames that drew a moving player standing still.
func (m *Match) StillPct() float64 {
	still := 0
	for _, f := range m.Frames {
		still += min(1, len(f.Still))
	}
	return 100 * float64(still) / float64(len(m.Frames))
}
