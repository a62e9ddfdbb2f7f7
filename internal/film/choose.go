package film

import (
	"cmp"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/internal/scene"
)

const (
	// footage is the most that is filmed in all, so that a longer match makes no larger page.
	footage = 30 * time.Second
	// opening is filmed before any moment is, unless it would take more than a quarter of the budget.
	opening = 3 * time.Second
	// A moment's clip has margin on both sides, and at most longestMoment between.
	margin        = 500 * time.Millisecond
	longestMoment = 2 * time.Second
	// maxViewers is how many screens every clip has, if the budget allows. A moment adds its own.
	maxViewers = 8
)

// Choose returns the clips to film, by seed and time: the opening, each of the
// moments that still fits in its turn, and then as much more of the opening as there is room for.
func Choose(p *plan.Plan, moments []Moment) []Clip {
	c := newChooser(p)
	first := Clip{Seed: p.Seed, To: time.Second, Viewers: c.viewers}
	if len(first.Viewers) == 0 {
		first.Viewers = []int{0}
	}
	first.To = min(p.Duration, opening, time.Duration(float64(time.Second)*Budget/4/c.cost(first)))
	c.clips = []Clip{first}
	for i, m := range moments {
		c.offer(Clip{
			Seed: m.Seed, From: max(0, m.At-margin), To: min(p.Duration, m.At+min(m.For, longestMoment)+margin),
			Viewers: union(c.viewers, []int{m.Viewer}), rank: 1 + i,
		})
	}
	// Trim cannot drop the opening, so it stays within what packs into maxBytes at a byte and more a number.
	for first.To < p.Duration {
		first.To = min(p.Duration, first.To+margin)
		if c.cost(first) > Budget/2 || !c.offer(first) {
			break
		}
	}
	slices.SortFunc(c.clips, func(a, b Clip) int { return cmp.Or(cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.From, b.From)) })
	return c.clips
}

type chooser struct {
	plan *plan.Plan
	// frameCost is the numbers in one frame of one viewer, over all variants.
	frameCost int
	viewers   []int
	clips     []Clip
}

func newChooser(p *plan.Plan) *chooser {
	c := &chooser{plan: p}
	for _, v := range p.Variants {
		bodies := len(StageOf(p, v).Bodies) + len(ghostsOf(0, len(p.Players)))
		c.frameCost += 2 + bodies*scene.Stride
	}
	// The first of each group goes before the rest, since groups differ in their links.
	var leaders, rest []int
	for i, player := range p.Players {
		if i == 0 || player.Group != p.Players[i-1].Group {
			leaders = append(leaders, i)
		} else {
			rest = append(rest, i)
		}
	}
	for _, player := range append(leaders, rest...) {
		more := union(c.viewers, []int{player})
		if len(more) > maxViewers || c.cost(Clip{To: min(footage, p.Duration), Viewers: more}) > Budget {
			break
		}
		c.viewers = more
	}
	return c
}

// StageOf returns what is filmed of a variant's game.
func StageOf(p *plan.Plan, v plan.Variant) *scene.Stage {
	return NewStage(p.Game.New(p.Setup(v)), len(p.Players))
}

func (c *chooser) cost(clip Clip) float64 {
	rate := 0
	for _, viewer := range clip.Viewers {
		rate += c.plan.Players[viewer].FrameRate
	}
	return (clip.To - clip.From).Seconds() * float64(rate*c.frameCost)
}

// offer adds a clip, joined with those that it touches, and reports whether there was room.
func (c *chooser) offer(clip Clip) bool {
	var clips []Clip
	from, to := clip.From, clip.To
	for _, other := range c.clips {
		if other.Seed != clip.Seed || other.To < from || to < other.From {
			clips = append(clips, other)
			continue
		}
		clip.From, clip.To = min(clip.From, other.From), max(clip.To, other.To)
		clip.Viewers, clip.rank = union(clip.Viewers, other.Viewers), min(clip.rank, other.rank)
	}
	clips = append(clips, clip)
	cost, length := 0.0, time.Duration(0)
	for _, clip := range clips {
		cost, length = cost+c.cost(clip), length+clip.To-clip.From
	}
	if cost > Budget || length > footage {
		return false
	}
	c.clips = clips
	return true
}

func union(a, b []int) []int {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
