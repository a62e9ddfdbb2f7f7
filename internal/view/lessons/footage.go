package lessons

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
)

// longestFilm keeps the page small.
const longestFilm = 6 * time.Second

// playback is the start of some of a lesson's trials, side by side.
type playback struct {
	// watch says what to look for.
	watch   string
	screens []viewpoint
	// follow has the players whom the camera keeps in view. With none it shows the whole world.
	follow []int
}

// viewpoint names a player's screen to film, in the first seed of a trial.
type viewpoint struct {
	label, trial string
	viewer       int
}

// footage is a filmed screen, as film.js reads it.
type footage struct {
	Label   template.HTML   `json:"-"`
	Color   string          `json:"color"`
	Scene   *scene.Scene    `json:"scene"`
	Viewer  int             `json:"viewer"`
	Players []string        `json:"players"`
	Packed  film.PackedClip `json:"packed"`
	Seconds float64         `json:"-"`
}

type playbackView struct {
	Watch   template.HTML `json:"-"`
	Screens []footage     `json:"screens"`
	Follow  []int         `json:"follow,omitempty"`
	Seconds float64       `json:"seconds"`
}

// film plays the start of a screen's trial again, and keeps what the screen showed.
func (b *bench) film(ctx context.Context, s viewpoint, trials []trial) error {
	i := slices.IndexFunc(trials, func(t trial) bool { return t.name == s.trial })
	if i < 0 {
		return fmt.Errorf("no trial is named %s", s.trial)
	}
	source, p, err := trials[i].plan(b.games)
	if err != nil {
		return err
	}
	options := runner.Options{Driver: quic.PlayInChild}
	clips := []film.Clip{{Seed: p.Seed, To: min(p.Duration, longestFilm), Viewers: []int{s.viewer}}}
	err = runner.Film(ctx, source, options, clips)
	if err != nil {
		return err
	}
	clips, developed, err := film.Develop(p, clips)
	if err != nil {
		return err
	}
	f := footage{
		Color: chart.CSS(chart.Colors([]plan.Model{p.Variants[0].Model})[0]),
		Scene: developed[0].Scene, Viewer: s.viewer, Packed: clips[0].Packed[0], Seconds: clips[0].To.Seconds(),
	}
	for _, player := range p.Players {
		f.Players = append(f.Players, player.Name)
	}
	b.footage = append(b.footage, f)
	return nil
}

// playback returns nil for a lesson that films nothing.
func (f *filler) playback(p playback) *playbackView {
	if len(p.screens) == 0 {
		return nil
	}
	v := &playbackView{Watch: f.text(p.watch), Screens: slices.Clone(f.footage), Follow: p.follow, Seconds: longestFilm.Seconds()}
	for i, s := range p.screens {
		v.Screens[i].Label = f.text(s.label)
		v.Seconds = min(v.Seconds, v.Screens[i].Seconds)
	}
	return v
}
