package lessons

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/runner"
)

// playback is a stretch of some of a lesson's trials, side by side.
type playback struct {
	// watch says what to look for.
	watch   string
	screens []viewpoint
	// staging has KEY=VALUE settings for the film alone. They clear away the bots, whose brawl would hide the point,
	// and script the subjects. The netcode and the links stay the trial's.
	staging []string
	// from counts from the end of the warm-up. A stretch is chosen in which what watch says is plain to see.
	from, length time.Duration
	// still is the instant of that stretch that tells most. A reader who asks for no motion sees it first.
	still time.Duration
	// subjects are those whom watch is about. They are named, and the camera holds their paths unless it shows the wholeField.
	subjects   []subject
	wholeField bool
	layers     []scene.Layer
	// ring is what the key calls the dashed ring, where "true position" would be taken for the server's.
	ring string
	// jump, if set, gives the first subject a trail of their latest frames, on which a step of more units is marked.
	jump float64
	// keepsCorrections leaves them along the viewer's path with their causes, so that one picture shows where and why.
	keepsCorrections bool
	// wall stands between the first two subjects. It is only drawn, so they must be scripted to keep clear of it.
	wall  *wall
	gauge gauge
	// slow starts the film at a quarter of its speed.
	slow bool
}

// wall is a rectangle, in units.
type wall struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

// gauge is a measure that no picture can show, such as traffic. Each card has a bar of its trial's figure, and these words after it.
type gauge struct{ measure, words string }

type gaugeView struct {
	Text string `json:"text"`
	// Share is of the film's longest bar.
	Share float64 `json:"share"`
}

// viewpoint names a player's screen to film, in the first seed of a trial. Its card has the label and what differs.
type viewpoint struct {
	label, differs, trial string
	viewer                int
}

// subject is a player under the name that the lesson gives them.
type subject struct {
	Player int    `json:"player"`
	Name   string `json:"name"`
}

var you = subject{0, "you"}

var traffic = gauge{"down_kbps", "kbit/s to each player"}

const yourRing = "where your keys have put you"

// footage is a filmed screen, as film.js reads it.
type footage struct {
	Name    template.HTML   `json:"name"`
	Differs template.HTML   `json:"differs"`
	Color   string          `json:"color"`
	Scene   *scene.Scene    `json:"scene"`
	Viewer  int             `json:"viewer"`
	Far     string          `json:"far"`
	Packed  film.PackedClip `json:"packed"`
	Gauge   *gaugeView      `json:"gauge,omitempty"`

	// track is what Packed holds, and layers has those that its match can fill.
	track  *film.Track
	layers scene.Layers
}

type playbackView struct {
	Watch            template.HTML `json:"-"`
	Screens          []footage     `json:"screens"`
	Seconds          float64       `json:"seconds"`
	Subjects         []subject     `json:"subjects"`
	WholeField       bool          `json:"wholeField"`
	Layers           scene.Layers  `json:"layers"`
	Ring             string        `json:"ring,omitempty"`
	Still            float64       `json:"still"`
	Jump             float64       `json:"jump"`
	KeepsCorrections bool          `json:"keepsCorrections"`
	Wall             *wall         `json:"wall,omitempty"`
	Slow             bool          `json:"-"`
}

// film plays a stretch of a screen's trial again, and keeps what the screen showed.
func (b *bench) film(ctx context.Context, l lesson, s viewpoint) error {
	i := slices.IndexFunc(l.trials, func(t trial) bool { return t.name == s.trial })
	if i < 0 {
		return fmt.Errorf("no trial is named %s", s.trial)
	}
	source, p, err := l.trials[i].plan(b.games, l.playback.staging...)
	if err != nil {
		return err
	}
	from, to := l.playback.from, l.playback.from+l.playback.length
	if to > p.Duration {
		return fmt.Errorf("the match ends before %v", to)
	}
	clips := []film.Clip{{Seed: p.Seed, From: from, To: to, Viewers: []int{s.viewer}}}
	err = runner.Film(ctx, source, runner.Options{Driver: quic.PlayInChild}, clips)
	if err != nil {
		return err
	}
	track := clips[0].Takes[0][0]
	clips, developed, err := film.Develop(p, clips)
	if err != nil {
		return err
	}
	b.footage = append(b.footage, footage{
		Scene: developed[0].Scene, Viewer: s.viewer, Far: p.Variants[0].FarEnd(), Packed: clips[0].Packed[0],
		track: track, layers: scene.LayersOf(p),
	})
	return nil
}

// playback returns nil for a lesson that films nothing.
func (f *filler) playback(p playback) *playbackView {
	if len(p.screens) == 0 {
		return nil
	}
	v := &playbackView{
		Watch: f.text(p.watch), Screens: slices.Clone(f.footage), Seconds: p.length.Seconds(),
		Subjects: p.subjects, WholeField: p.wholeField, Layers: f.footage[0].layers.Showing(p.layers...),
		Ring: p.ring, Still: p.still.Seconds(), Jump: p.jump, KeepsCorrections: p.keepsCorrections, Wall: p.wall, Slow: p.slow,
	}
	for i, s := range p.screens {
		screen := &v.Screens[i]
		screen.Name, screen.Differs, screen.Color = f.text(s.label), f.text(s.differs), f.colorOf(s.trial)
		screen.Gauge = f.gauge(p, s)
	}
	return v
}

// gauge returns nil for a film that has none.
func (f *filler) gauge(p playback, s viewpoint) *gaugeView {
	if p.gauge.measure == "" {
		return nil
	}
	longest := 0.0
	for _, other := range p.screens {
		longest = max(longest, f.figure(other.trial+"/"+p.gauge.measure))
	}
	value := f.figure(s.trial + "/" + p.gauge.measure)
	return &gaugeView{number(value, 0) + " " + p.gauge.words, value / cmp.Or(longest, 1)}
}
