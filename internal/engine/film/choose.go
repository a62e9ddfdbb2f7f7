package film

import (
	"cmp"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/scenario/plan"
)

const (
	// maxFilmed is the most that is filmed in all, for each of the usual viewers, so that a longer match makes no larger page.
	maxFilmed = 30 * time.Second
	// opening is filmed before any moment is, unless it would take more than a quarter of the budget.
	opening = 3 * time.Second
	// A moment's clip has margin on both sides, and at most longestMoment between.
	margin        = 500 * time.Millisecond
	longestMoment = 2 * time.Second
	// openingBudget packs into maxBytes even at its worst, since trim cannot drop the opening.
	openingBudget = Budget / 2
	// maxViewers is how many screens a clip has, if the budget allows. A moment on any other screen is filmed there alone.
	maxViewers = 8
)

// Choose returns the clips to film, by seed and time: the opening, each of the
// moments that still fits in its turn, and then as much more of the opening as there is room for.
func Choose(p *plan.Plan, moments []Moment) []Clip {
	c := newChooser(p)
	first := Clip{Seed: p.Seed, To: time.Second, Viewers: c.viewers}
	first.To = min(p.Duration, opening, time.Duration(float64(time.Second)*Budget/4/c.cost(first)))
	c.clips = []Clip{first}
	for i, m := range moments {
		clip := Clip{Seed: m.Seed, Viewers: c.viewers, rank: 1 + i}
		clip.From, clip.To = max(0, m.At-margin), min(p.Duration, m.At+min(m.For, longestMoment)+margin)
		if !slices.Contains(c.viewers, m.Viewer) {
			clip.Viewers = []int{m.Viewer}
		}
		c.offer(clip)
	}
	for first.To < p.Duration {
		first.To = min(p.Duration, first.To+margin)
		if c.cost(first) > openingBudget || !c.offer(first) {
			break
		}
	}
	slices.SortFunc(c.clips, func(a, b Clip) int {
		return cmp.Or(cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.From, b.From), a.rank-b.rank)
	})
	return c.clips
}

type chooser struct {
	plan *plan.Plan
	// For one viewer over all variants, frameCost is the numbers in a frame, and packetCost about those in a second of packets.
	frameCost, packetCost int
	viewers               []int
	clips                 []Clip
}

func newChooser(p *plan.Plan) *chooser {
	c := &chooser{plan: p}
	for _, v := range p.Variants {
		bodies, s := len(p.Players), SceneOf(p, v)
		if s != nil {
			bodies = len(s.Bodies)
		}
		c.frameCost += 2 + (bodies+len(ghostsOf(s, 0, len(p.Players))))*scene.Stride
		packets := v.TickRate + v.SnapshotRate
		if v.Model.Peer() {
			packets = v.TickRate * len(p.Players)
		}
		if v.Direct {
			packets *= 2
		}
		c.packetCost += packetWidth * min(packets, maxPacketRate)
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
		more := slices.Sorted(slices.Values(append(c.viewers, player)))
		if len(more) > maxViewers || len(more) > 1 && c.cost(Clip{To: maxFilmed, Viewers: more}) > Budget {
			break
		}
		c.viewers = more
	}
	return c
}

// SceneOf returns what is filmed of a variant's game, or nil if it runs none. [Develop] then fits a scene to the film.
func SceneOf(p *plan.Plan, v plan.Variant) *scene.Scene {
	if !v.RunsGame() {
		return nil
	}
	return NewScene(p.Game.New(p.Setup(v)), len(p.Players))
}

func (c *chooser) cost(clip Clip) float64 {
	rate := 0
	for _, viewer := range clip.Viewers {
		rate += c.plan.Players[viewer].FrameRate*c.frameCost + c.packetCost
	}
	return (clip.To - clip.From).Seconds() * float64(rate)
}

// offer adds a clip, joined with those of the same screens that it touches, and reports whether there was room.
func (c *chooser) offer(clip Clip) bool {
	var clips []Clip
	for _, other := range c.clips {
		joined := clip
		joined.From, joined.To, joined.rank = min(clip.From, other.From), max(clip.To, other.To), min(clip.rank, other.rank)
		touch := other.Seed == clip.Seed && slices.Equal(other.Viewers, clip.Viewers) && other.From <= clip.To && clip.From <= other.To
		if touch && (joined.rank > 0 || c.cost(joined) <= openingBudget) {
			clip = joined
		} else {
			clips = append(clips, other)
		}
	}
	clips = append(clips, clip)
	cost, screenTime := 0.0, time.Duration(0)
	for _, clip := range clips {
		cost += c.cost(clip)
		screenTime += (clip.To - clip.From) * time.Duration(len(clip.Viewers))
	}
	if cost > Budget || screenTime > maxFilmed*time.Duration(len(c.viewers)) {
		return false
	}
	c.clips = clips
	return true
}
