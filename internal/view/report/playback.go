package report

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
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/web/assets"
	"github.com/netlab/netlab/lab/result"
)

// PlayerFiles has the modules that unpack and play a film, for any page that shows one.
//
//go:embed player/*.js
var PlayerFiles embed.FS

// playback is all that the player shows. playback.js reads it as JSON, with times in nanoseconds.
type playback struct {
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
func (r *playback) blamedFor(v result.Variant, spike int) *blamed {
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

// Script runs the player.
func (*playback) Script() (template.HTML, error) { return assets.Inline("player.js", PlayerFiles) }

// Partial reports whether some of the length is not on film.
func (r *playback) Partial() bool { return r.Clips[0].To-r.Clips[0].From < r.Length }

// clipOf returns the first clip that shows a moment, or -1.
func (r *playback) clipOf(m film.Moment) int {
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
		moments = append(moments, momentOf(p, c.Spike))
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

// newPlayback also links each spike that is on film, in the variants' sheets.
func newPlayback(p *plan.Plan, variants []pageVariant, filmed []film.Clip) (*playback, error) {
	clips, footage, err := film.Develop(p, filmed)
	if err != nil {
		return nil, err
	}
	r := &playback{Length: p.Duration, Seeds: p.Seeds, Clips: clips, Events: eventMarks(p)}
	for _, player := range p.Players {
		if p.NoLinks {
			player.FrameRate = 0
		}
		r.Players, r.FrameRates = append(r.Players, player.Name), append(r.FrameRates, player.FrameRate)
	}
	for i, v := range variants {
		f := footage[i]
		r.Panes = append(r.Panes, pane{v.Name, v.Color, f.Scene, p.Variants[i].FarEnd(), f.Packets, captionOf(f)})
		r.Packets, r.Corrections = r.Packets || f.Packets, r.Corrections || !isProgram(v.Variant)
		if f.Truths {
			r.Ghost = "true position"
		}
		for k, spike := range v.Spikes {
			m, row := momentOf(p, spike), &v.SpikeSheet.Rows[k]
			if clip := r.clipOf(m); clip >= 0 {
				row.Link = fmt.Sprint("#cue-", len(r.Bookmarks))
				title := fmt.Sprintf("%s: %s of %s", v.Name, row.Cells[0], row.Cells[1])
				label := fmt.Sprintf("%s, %s at %s", title, spike.Player, row.Cells[2])
				r.Bookmarks = append(r.Bookmarks, bookmark{i, clip, m.Viewer, m.At, title, spike.Cause, label, r.blamedFor(v.Variant, k)})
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

func (r *playback) addTimeChart(title string, id metric.ID, variants []pageVariant) {
	if !slices.ContainsFunc(variants, func(v pageVariant) bool { return !unknown(v.Variant, id) }) {
		return
	}
	c := timeChart{Title: title}
	for _, v := range variants {
		values := []float64{}
		for _, b := range timeline(v.Variant, id) {
			if b.N == 0 {
				b.Mean = -1
			}
			values = append(values, b.Mean)
		}
		c.Values = append(c.Values, values)
	}
	r.TimeCharts = append(r.TimeCharts, c)
}
