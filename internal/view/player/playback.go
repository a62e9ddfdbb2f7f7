// Package player is the part of a page that plays a film, of a run or of a replay log.
package player

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/web/assets"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// Modules has the modules that unpack and play a film, for any page that shows one.
//
//go:embed modules
var Modules embed.FS

// Playback is all that the player shows. playback.js reads it as JSON, with times in nanoseconds.
type Playback struct {
	// Log is set for a replay log, in which all players share one screen and there are no packets.
	Log     bool          `json:"log"`
	Length  time.Duration `json:"length"`
	Players []string      `json:"players"`
	// FrameRates has each player's frames a second, or 0 if they are not known.
	FrameRates []int       `json:"frameRates"`
	Seeds      int         `json:"seeds"`
	Panes      []pane      `json:"panes"`
	Clips      []film.Clip `json:"clips"`
	Bookmarks  []bookmark  `json:"bookmarks,omitempty"`
	TimeCharts []timeChart `json:"timeCharts,omitempty"`
	Events     []eventMark `json:"events,omitempty"`
	// Ghost says what the dashed rings are, if there are any.
	Ghost string `json:"-"`
	// Corrections and Packets are whether any pane can show some.
	Corrections, Packets bool `json:"-"`
}

// pane is one variant's part of the player.
type pane struct {
	Name  string       `json:"name"`
	Color string       `json:"color"`
	Scene *scene.Scene `json:"scene"`
	// Far names the other end of the player's links.
	Far string `json:"far"`
	// Packets is whether it has a ladder, and Caption says what else a reader must know.
	Packets bool   `json:"-"`
	Caption string `json:"-"`
}

// bookmark is a filmed moment that the player can jump to.
type bookmark struct {
	Pane   int           `json:"pane"`
	Clip   int           `json:"clip"`
	Viewer int           `json:"viewer"`
	At     time.Duration `json:"at"`
	Title  string        `json:"title"`
	Cause  string        `json:"cause"`
	// Label tells it from the others in a menu.
	Label  string  `json:"-"`
	Blamed *blamed `json:"blamed,omitempty"`
	// spike is its place among the spikes of the pane's variant.
	spike int
}

// blamed is the packets that a bookmark's cause names, as a ladder has them. Its times are in seconds.
type blamed struct {
	// Near is the player at one end of their link, and Far names the other end.
	Near     int     `json:"near"`
	Far      string  `json:"far"`
	Outgoing bool    `json:"outgoing"`
	First    float64 `json:"first"`
	Last     float64 `json:"last"`
	Flight   float64 `json:"flight"`
	Lost     bool    `json:"lost"`
}

// blamedFor returns the packets that a variant's spike names, or nil.
func (r *Playback) blamedFor(v result.Variant, spike int) *blamed {
	if spike >= len(v.Charts.Blamed) || v.Charts.Blamed[spike].From == "" {
		return nil
	}
	b := v.Charts.Blamed[spike]
	near, far := b.From, b.To
	if far == v.Spikes[spike].Player || !slices.Contains(r.Players, near) {
		near, far = far, near
	}
	return &blamed{slices.Index(r.Players, near), far, near == b.From, b.FirstSeconds, b.LastSeconds, b.FlightSeconds, b.Lost}
}

// timeChart is a chart behind the scrub bar: for each pane, a value for each equal slice of time, or -1 for none.
type timeChart struct {
	Title  string      `json:"title"`
	Values [][]float64 `json:"values"`
}

//go:embed templates
var templates embed.FS

// HTML returns the player as a section of a page, with its style and its script.
func (r *Playback) HTML() (template.HTML, error) {
	html, err := page.Fill(templates, "playback.html", r)
	return template.HTML(html), err
}

// LinkTo returns the address within the page that jumps to a variant's spike, or "" if the spike is not on film.
func (r *Playback) LinkTo(variant, spike int) string {
	if i := slices.IndexFunc(r.Bookmarks, func(b bookmark) bool { return b.Pane == variant && b.spike == spike }); i >= 0 {
		return fmt.Sprint("#cue-", i)
	}
	return ""
}

// Script runs the player.
func (*Playback) Script() (template.HTML, error) { return assets.Inline("player.js", Modules) }

// Partial reports whether some of the length is not on film.
func (r *Playback) Partial() bool { return r.Clips[0].To-r.Clips[0].From < r.Length }

// clipOf returns the first clip that shows a moment, or -1.
func (r *Playback) clipOf(m film.Moment) int {
	return slices.IndexFunc(r.Clips, func(c film.Clip) bool { return c.Shows(m) })
}

// Clips returns the stretches that a report plays, for runner.Film to fill in.
// The worst spike of each kind in each variant is filmed before any second worst.
func Clips(p *plan.Plan, r *result.Results) []film.Clip {
	type candidate struct {
		result.Spike
		// place is its rank among its variant's spikes of that kind, and order its rank among all of that kind and place.
		place, order int
	}
	var candidates []candidate
	for _, v := range r.Variants {
		places := map[string]int{}
		for _, s := range v.Spikes {
			candidates = append(candidates, candidate{Spike: s, place: places[s.Kind]})
			places[s.Kind]++
		}
	}
	// Values of different kinds cannot be compared, so the kinds take turns, each with its largest first.
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.place-b.place, cmp.Compare(b.Value, a.Value)) })
	counts := map[[2]any]int{}
	for i, c := range candidates {
		key := [2]any{c.place, c.Kind}
		candidates[i].order = counts[key]
		counts[key]++
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.place-b.place, a.order-b.order) })
	var moments []film.Moment
	for _, c := range candidates {
		m := momentOf(p, c.Spike)
		moments = append(moments, m)
		if c.Kind == tally.SpikeNames[tally.AbsenceSpike] { // the return is as much worth watching
			moments = append(moments, film.Moment{Seed: m.Seed, At: m.At + m.For, For: min(m.For, time.Second), Viewer: m.Viewer})
		}
	}
	return film.Choose(p, moments)
}

func momentOf(p *plan.Plan, s result.Spike) film.Moment {
	m := film.Moment{
		Seed: s.Seed, At: time.Duration(math.Round(s.AtSeconds * float64(time.Second))),
		Viewer: slices.IndexFunc(p.Players, func(player plan.Player) bool { return player.Name == s.Player }),
	}
	if strings.HasSuffix(s.Kind, "_ms") {
		m.For = time.Duration(s.Value * float64(time.Millisecond))
	}
	return m
}

// OfRun plays the filmed clips of a run, with a bookmark for each spike that is on film.
func OfRun(p *plan.Plan, variants []result.Variant, filmed []film.Clip) (*Playback, error) {
	clips, footage, err := film.Develop(p, filmed)
	if err != nil {
		return nil, err
	}
	r := &Playback{Length: p.Duration, Seeds: p.Seeds, Clips: clips, Events: append(eventMarks(p), drawnMarks(p, clips)...)}
	for _, player := range p.Players {
		if p.NoLinks {
			player.FrameRate = 0
		}
		r.Players, r.FrameRates = append(r.Players, player.Name), append(r.FrameRates, player.FrameRate)
	}
	colors := chart.VariantColors(variants)
	for i, v := range variants {
		f := footage[i]
		r.Panes = append(r.Panes, pane{v.Name, chart.CSS(colors[i]), f.Scene, p.Variants[i].FarEnd(), f.Packets, captionOf(f)})
		r.Packets, r.Corrections = r.Packets || f.Packets, r.Corrections || v.Knows(metric.All[metric.CorrectionsPerMin].Name)
		if f.Truths {
			r.Ghost = "true position"
		}
		for k, spike := range v.Spikes {
			m := momentOf(p, spike)
			if clip := r.clipOf(m); clip >= 0 {
				kind, size, at := words.Spike(p, spike)
				title := fmt.Sprintf("%s: %s of %s", v.Name, kind, size)
				label := fmt.Sprintf("%s, %s at %s", title, spike.Player, at)
				r.Bookmarks = append(r.Bookmarks, bookmark{i, clip, m.Viewer, m.At, title, spike.Cause, label, r.blamedFor(v, k), k})
			}
		}
	}
	r.addTimeChart("own error, units: mean of all players", metric.OwnError, variants)
	r.addTimeChart("input delay, ms: mean of all players", metric.InputDelay, variants)
	return r, nil
}

// captionOf says how a program's world is shown, and what of it is not.
func captionOf(f film.Footage) string {
	plane := f.Scene.Plane
	if plane == nil {
		return ""
	}
	caption := fmt.Sprintf("In its own units, with %s to the right and %s down", plane.Across, plane.Down)
	if plane.Hidden != "" {
		caption += "; " + plane.Hidden + " is not shown"
	}
	caption += "."
	if !f.Truths {
		caption += " No true positions: its lines do not give them here."
	}
	if !f.Packets {
		caption += " No packets: netlab saw none here."
	}
	return caption
}

func (r *Playback) addTimeChart(title string, id metric.ID, variants []result.Variant) {
	name := metric.All[id].Name
	if !slices.ContainsFunc(variants, func(v result.Variant) bool { return v.Knows(name) }) {
		return
	}
	c := timeChart{Title: title}
	for _, v := range variants {
		values := []float64{}
		for _, b := range v.Charts.Timelines[name] {
			if b.N == 0 {
				b.Mean = -1
			}
			values = append(values, b.Mean)
		}
		c.Values = append(c.Values, values)
	}
	r.TimeCharts = append(r.TimeCharts, c)
}
