package player

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// figure is one that a card can give of its player over the whole run, since a still picture shows no delay and no rate.
type figure struct {
	measure                metric.ID
	statistic, label, unit string
	// scale turns the measure into the unit.
	scale  float64
	places int
}

var (
	inputDelay  = figure{metric.InputDelay, ".mean", "input delay", " ms", 1, 0}
	ownError    = figure{metric.OwnError, ".mean", "own error", "", 1, 1}
	gameSpeed   = figure{metric.GameSpeed, "", "game speed", "%", 100, 0}
	hitsAgreed  = figure{metric.HitAgreement, "", "hit agreement", "%", 1, 0}
	objectError = figure{metric.ObjectError, ".mean", "object error", "", 1, 1}
	rollbacks   = figure{metric.RollbackDepth, ".mean", "rollback depth", " ticks", 1, 1}
	upload      = figure{metric.UpKbps, "", "upload", " kbit/s", 1, 0}
	download    = figure{metric.DownKbps, "", "download", " kbit/s", 1, 0}
	drops       = figure{metric.Drops, "", "drops", "", 1, 1}
	absence     = figure{metric.Absent, "", "time absent", "%", 1, 0}

	// usualFigures are in order of preference. One player fires too few shots for their hits to be among them.
	usualFigures = []figure{
		inputDelay, ownError, gameSpeed, {metric.Frozen, "", "frames frozen", "%", 1, 1},
		{metric.CorrectionsPerMin, "", "corrections", " a minute", 1, 0}, {metric.RemoteDelay, ".mean", "remote delay", " ms", 1, 0},
		upload, download,
	}
)

func (f figure) name() string { return metric.All[f.measure].Name + f.statistic }

// of returns a player's figure, if they have it in a unit that the other variants share.
func (f figure) of(v result.Variant, player int) (float64, bool) {
	if player >= len(v.Players) || v.OwnUnits() && metric.All[f.measure].IsDistance() {
		return 0, false
	}
	return v.Players[player].Metrics.Get(f.name())
}

func (f figure) text(value float64) string { return words.Decimal(value*f.scale, f.places) + f.unit }

// clearly counts differences that matter. One player's figure has more luck in it than a whole match's.
const clearly = 2

// parts returns the pairs of variants in which a player's figure is clearly different.
func (f figure) parts(variants []result.Variant, player int) (pairs [][2]int) {
	for i := range variants {
		for j := range i {
			a, hasA := f.of(variants[i], player)
			b, hasB := f.of(variants[j], player)
			if hasA && hasB && verdict.Apart(f.name(), a, b) >= clearly {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	return pairs
}

// topics returns the figures that a scenario is plainly about, the most likely first.
func (r *Playback) topics(variants []result.Variant) (topics []figure) {
	add := func(f figure, about bool) {
		if about {
			topics = append(topics, f)
		}
	}
	add(absence, true) // no other figure covers that time, so the rest cannot be compared
	add(drops, true)
	add(hitsAgreed, slices.Contains(r.Layers.On, scene.Shots))
	add(download, slices.Contains(r.Layers.On, scene.Range))
	add(objectError, true)
	add(inputDelay, r.Opening.Cause >= 0 || slices.Contains(r.Layers.On, scene.Orders))
	add(gameSpeed, slices.ContainsFunc(variants, slowsDown))
	add(rollbacks, true)
	add(inputDelay, !r.errorShows(variants))
	return topics
}

// errorShows reports whether some card's avatar is usually far enough from its true position for the eye to tell.
func (r *Playback) errorShows(variants []result.Variant) bool {
	for i, v := range variants {
		bodies := r.Panes[i].Scene.Bodies
		if value, ok := ownError.of(v, r.Opening.Viewer); ok && r.Opening.Viewer < len(bodies) && value > bodies[r.Opening.Viewer].Radius/2 {
			return true
		}
	}
	return false
}

// tellingFigures returns up to two figures that tell a player's cards apart. Topics come first, if they differ.
// Any other is the one that parts the most pairs of variants that are not yet parted.
func tellingFigures(variants []result.Variant, player int, topics []figure) (chosen []figure) {
	parted := map[[2]int]bool{}
	gain := func(f figure) int {
		sum := 0
		for _, pair := range f.parts(variants, player) {
			sum++
			if !parted[pair] {
				sum += len(variants) * len(variants) // more than all the pairs that are parted already
			}
		}
		return sum
	}
	for len(chosen) < 2 {
		left := slices.DeleteFunc(slices.Clone(usualFigures), func(f figure) bool { return slices.Contains(chosen, f) })
		best := slices.MaxFunc(left, func(a, b figure) int { return gain(a) - gain(b) })
		if i := slices.IndexFunc(topics, func(f figure) bool { return gain(f) > 0 && !slices.Contains(chosen, f) }); i >= 0 {
			best = topics[i]
		}
		if gain(best) == 0 {
			break
		}
		chosen = append(chosen, best)
		for _, pair := range best.parts(variants, player) {
			parted[pair] = true
		}
	}
	return chosen
}

func flatters(v result.Variant) bool { return len(verdict.Flattering(v.Flaws)) > 0 }

// figuresOf words a player's figures for one variant's card.
func figuresOf(v result.Variant, player int, figures []figure) (texts []string) {
	for _, f := range figures {
		if value, ok := f.of(v, player); ok {
			texts = append(texts, f.label+" "+f.text(value))
		}
	}
	return texts
}

// ends returns the variants in which a player's figure is lowest and highest. At least one must have it.
func (f figure) ends(variants []result.Variant, player int) (low, high int) {
	least, most := math.Inf(1), math.Inf(-1)
	for i, v := range variants {
		value, ok := f.of(v, player)
		if ok && value < least {
			low, least = i, value
		}
		if ok && value > most {
			high, most = i, value
		}
	}
	return low, high
}

// contrast says how a player's figure goes from one variant to another.
func (f figure) contrast(low, high result.Variant, player int) string {
	least, _ := f.of(low, player)
	most, _ := f.of(high, player)
	label := f.label
	switch {
	case f.statistic == ".mean":
		label = "mean " + label
	case f.measure == metric.Frozen:
		label = "share of " + label
	}
	return f.span(label, low, high, least, most)
}

// span words the least and the most of a figure, and says which of their variants are flawed.
func (f figure) span(label string, low, high result.Variant, least, most float64) string {
	text := fmt.Sprintf("%s goes from %s with %s to %s with %s", label, f.text(least), low.Name, f.text(most), high.Name)
	switch {
	case flatters(low) && flatters(high):
		return text + " (both are flawed)"
	case flatters(low):
		return text + " (the first is flawed)"
	case flatters(high):
		return text + " (which is flawed)"
	}
	return text
}

// whoDrops says which variants drop a player and which do not. It is empty unless there are both.
func whoDrops(variants []result.Variant, player int) string {
	var dropping, keeping []string
	for _, v := range variants {
		switch count, known := drops.of(v, player); {
		case count > 0:
			dropping = append(dropping, v.Name)
		case known:
			keeping = append(keeping, v.Name)
		}
	}
	if dropping == nil || keeping == nil {
		return ""
	}
	return fmt.Sprintf("connection is dropped with %s, but holds with %s", words.Listed(dropping), words.Listed(keeping))
}

// addFigures gives each card the figures of each filmed player, and the opening its words on them.
func (r *Playback) addFigures(variants []result.Variant) []figure {
	figures := tellingFigures(variants, r.Opening.Viewer, r.topics(variants))
	if figures != nil {
		low, high := figures[0].ends(variants, r.Opening.Viewer)
		contrast := figures[0].contrast(variants[low], variants[high], r.Opening.Viewer)
		r.Opening.Contrast, r.Opening.Ends = cmp.Or(whoDrops(variants, r.Opening.Viewer), contrast), []int{low, high}
		if figures[0] == ownError {
			r.contrastPeaks(variants)
		}
	}
	for i, v := range variants {
		r.Panes[i].Figures, r.Panes[i].Flawed = map[int][]string{}, flatters(v)
		for _, clip := range r.Clips {
			for _, viewer := range clip.Viewers {
				r.Panes[i].Figures[viewer] = figuresOf(v, viewer, figures)
			}
		}
	}
	return figures
}
