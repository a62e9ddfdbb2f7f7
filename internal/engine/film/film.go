// Package film keeps short stretches of matches for a page to play: which
// stretches fit a fixed budget, and what each screen showed in them.
package film

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/lab/game"
)

const (
	// Budget is the numbers that the tracks of one page may hold. Each packs into well under a byte.
	Budget = 3_000_000
	// maxBytes bounds a page's packed clips, for a game that packs badly.
	maxBytes = 2_400_000
	// extraBodies is how many entities are drawn beside the players' own.
	extraBodies = 240
)

// Clip is a stretch of one seed's matches, filmed alike in every variant.
type Clip struct {
	Seed uint64 `json:"seed,string"`
	// From and To count from the end of the warm-up, or from tick 0 of a log.
	From time.Duration `json:"from"`
	To   time.Duration `json:"to"`
	// Viewers are the players whose screens are filmed, in order.
	Viewers []int `json:"viewers"`
	// Takes has what was filmed in each variant, until [Develop] turns it into Packed.
	Takes  []Take       `json:"-"`
	Packed []PackedClip `json:"packed"`

	rank int // of the first moment that asked for it; the opening has 0
}

// Moment is something worth watching.
type Moment struct {
	Seed    uint64
	At, For time.Duration
	Viewer  int
}

// Shows reports whether the clip has the start of a moment, on the right screen.
func (c Clip) Shows(m Moment) bool {
	return c.Seed == m.Seed && c.From <= m.At && m.At <= c.To && slices.Contains(c.Viewers, m.Viewer)
}

// Reach returns the time at which the last of some clips ends.
func Reach(clips []Clip) (reach time.Duration) {
	for _, clip := range clips {
		reach = max(reach, clip.To)
	}
	return reach
}

// NewScene returns what is filmed of a game.
func NewScene(g game.Game, players int) *scene.Scene { return scene.New(g, players, extraBodies) }

// trim drops filmed clips, the least wanted first, until the rest fit a page. It keeps the opening.
func trim(clips []Clip) []Clip {
	for len(clips) > 1 {
		bytes, last := 0, 0
		for i, c := range clips {
			for _, packed := range c.Packed {
				bytes += len(packed)
			}
			if c.rank > clips[last].rank {
				last = i
			}
		}
		if bytes <= maxBytes {
			break
		}
		clips = slices.Delete(clips, last, last+1)
	}
	return clips
}

// Log is a replay log on film. Each clip has one track, which is everybody's screen.
type Log struct {
	Scene    *scene.Scene
	Players  []string
	TickRate int
	Length   time.Duration
	Clips    []Clip
	// Model is the netcode's, and Titles name the log and its ghost.
	Model  string
	Titles []string
	// Parted is the first tick in which the ghost's state differs, or -1, and Difference says how.
	Parted     game.Tick
	Difference string
	// Gaps has, for each equal slice of Length, the furthest that a body is from its ghost, or -1 past the ghost's end.
	Gaps []float64
	// Warnings are whole sentences for the user.
	Warnings []string
}
