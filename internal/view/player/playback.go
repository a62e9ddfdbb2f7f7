// Package player is the part of a page that plays a film, of a run or of a replay log.
package player

import (
	"embed"
	"fmt"
	"html/template"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/web/assets"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/link"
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
	// RoundTrips has those that hold throughout the run, by player.
	RoundTrips map[int]string `json:"roundTrips,omitempty"`
	// FrameRates has each player's frames a second, or 0 if they are not known.
	FrameRates []int        `json:"frameRates"`
	Seeds      int          `json:"seeds"`
	Panes      []pane       `json:"panes"`
	Clips      []film.Clip  `json:"clips"`
	Bookmarks  []bookmark   `json:"bookmarks,omitempty"`
	TimeCharts []timeChart  `json:"timeCharts,omitempty"`
	Events     []eventMark  `json:"events,omitempty"`
	Layers     scene.Layers `json:"layers"`
	Opening    opening      `json:"opening"`
	// Ghost says what the dashed rings are, if they are not the true positions.
	Ghost string `json:"ghost,omitempty"`
}

// pane is one variant's part of the player.
type pane struct {
	Name    string       `json:"name"`
	Color   string       `json:"color"`
	Differs string       `json:"differs"`
	Scene   *scene.Scene `json:"scene"`
	// Far names the other end of the player's links.
	Far string `json:"far"`
	// Packets is whether it has a ladder, and Caption says what else a reader must know.
	Packets bool   `json:"packets"`
	Caption string `json:"-"`
	// Figures has, for each filmed player, those of the whole run that tell the cards apart. Flawed ones flatter the game.
	Figures map[int][]string `json:"figures,omitempty"`
	Flawed  bool             `json:"flawed,omitempty"`
}

// timeChart is a chart behind the scrub bar: for each pane, a value for each equal slice of time, or -1 for none.
type timeChart struct {
	Title  string      `json:"title"`
	Values [][]float64 `json:"values"`
	// SlowBelow is set on the chart of game speed. A card says its speed while that is lower.
	SlowBelow float64 `json:"slowBelow,omitempty"`
}

// cardsInARow is the most that a laptop shows side by side.
const cardsInARow = 5

// visiblySlow is the game speed below which players notice.
const visiblySlow = 0.9

//go:embed templates
var templates embed.FS

// HTML returns the player as a section of a page, with its style and its script.
func (r *Playback) HTML() (template.HTML, error) {
	html, err := page.Fill(templates, "playback.html", r)
	return template.HTML(html), err
}

// Script runs the player.
func (*Playback) Script() (template.HTML, error) { return assets.Inline("player.js", Modules) }

// clipOf returns the first clip that shows a moment, or -1.
func (r *Playback) clipOf(m film.Moment) int {
	return slices.IndexFunc(r.Clips, func(c film.Clip) bool { return c.Shows(m) })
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
	r.RoundTrips = steadyRoundTrips(p)
	colors := chart.VariantColors(variants)
	for i, v := range variants {
		f := footage[i]
		r.Panes = append(r.Panes, pane{
			Name: v.Name, Color: chart.CSS(colors[i]), Differs: words.VariantLine(p, v.Name),
			Scene: f.Scene, Far: farEnd(p, p.Variants[i]), Packets: f.Packets, Caption: captionOf(f),
		})
		r.addSpikes(p, i, v)
	}
	r.Layers = layersOnFilm(p, footage)
	r.open(p, variants)
	figures := r.addFigures(variants)
	aboutTraffic := slices.Contains(figures, upload) || slices.Contains(figures, download)
	if len(variants) > cardsInARow && !aboutTraffic && linksAreSteady(p) {
		// The ladders would all be alike, and two rows of games need their room.
		r.Layers.On = slices.DeleteFunc(r.Layers.On, func(layer scene.Layer) bool { return layer == scene.Packets })
	}
	if slices.ContainsFunc(variants, slowsDown) {
		r.addTimeChart("game speed, 1 is full: mean of all players", metric.GameSpeed, variants)
	}
	r.addTimeChart("own error, units: mean of all players", metric.OwnError, variants)
	r.addTimeChart("input delay, ms: mean of all players", metric.InputDelay, variants)
	return r, nil
}

// farEnd names where a player's link leads. In a hosted game, packets go on from there over another player's link.
func farEnd(p *plan.Plan, v plan.Variant) string {
	if _, hosted := p.HostOf(v); hosted && !v.Direct {
		return plan.Internet
	}
	return v.FarEnd()
}

// steadyRoundTrips words the round trips of the players' links. It leaves out one that would mislead at some instant:
// where the delay changes or follows a trace, where other traffic fills a queue, or where packets go on to a host.
func steadyRoundTrips(p *plan.Plan) map[int]string {
	if p.NoLinks || p.Server.Host != nil {
		return nil
	}
	varies := func(s plan.Schedule) bool {
		differs := func(c link.Config) bool { return c.Delay != s.Base.Delay || c.DelayTrace != nil || c.CrossTraffic > 0 }
		return differs(s.Base) || slices.ContainsFunc(s.Changes, func(c link.Change) bool { return differs(c.Config) })
	}
	roundTrips := map[int]string{}
	for i, player := range p.Players {
		if !varies(player.Link.Up) && !varies(player.Link.Down) {
			roundTrips[i] = units.FormatTime(player.Link.RoundTrip())
		}
	}
	return roundTrips
}

// linksAreSteady reports whether every packet takes its link's delay and no more.
func linksAreSteady(p *plan.Plan) bool {
	varies := func(s plan.Schedule) bool {
		return s.Base.Jitter > 0 || s.Base.MeanLoss() > 0 || s.Base.MeanRate() > 0 || s.Base.DelayTrace != nil || len(s.Changes) > 0
	}
	return len(p.Events) == 0 && !p.Server.HasUpload() &&
		!slices.ContainsFunc(p.Players, func(player plan.Player) bool { return varies(player.Link.Up) || varies(player.Link.Down) })
}

// layersOnFilm returns a scenario's layers, but for those that a program's lines or logs could not fill.
func layersOnFilm(p *plan.Plan, footage []film.Footage) scene.Layers {
	truths := slices.ContainsFunc(footage, func(f film.Footage) bool { return f.Truths })
	packets := slices.ContainsFunc(footage, func(f film.Footage) bool { return f.Packets })
	empty := func(layer scene.Layer) bool {
		return layer == scene.Truth && !truths || layer == scene.Packets && !packets
	}
	layers := scene.LayersOf(p)
	layers.Offered, layers.On = slices.DeleteFunc(layers.Offered, empty), slices.DeleteFunc(layers.On, empty)
	return layers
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

// slowsDown reports whether a variant's game runs visibly slow for a quarter of the time, which no single picture can show.
func slowsDown(v result.Variant) bool {
	buckets, slow := v.Charts.Timelines[metric.All[metric.GameSpeed].Name], 0
	for _, b := range buckets {
		if b.N > 0 && b.Mean < visiblySlow {
			slow++
		}
	}
	return 4*slow > len(buckets)
}

func (r *Playback) addTimeChart(title string, id metric.ID, variants []result.Variant) {
	name := metric.All[id].Name
	if !slices.ContainsFunc(variants, func(v result.Variant) bool { return v.Knows(name) }) {
		return
	}
	c := timeChart{Title: title}
	if id == metric.GameSpeed {
		c.SlowBelow = visiblySlow
	}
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
