package player

import (
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
)

// OfLog plays a replay log. If the log's ghost parts from it, that moment gets a bookmark with the title given.
func OfLog(log *film.Log, parting string) *Playback {
	drawn := *log.Scene
	drawn.Shoots = false // a log has no layer of shots, which would otherwise take the flashes of its hits
	r := &Playback{
		Log: true, Length: log.Length, Players: log.Players, Seeds: 1, Clips: log.Clips,
		Layers: scene.Layers{Offered: []scene.Layer{}}.Showing(), Opening: opening{Bookmark: -1, Cause: -1},
		FrameRates: slices.Repeat([]int{log.TickRate}, len(log.Players)),
		Panes:      []pane{{Name: log.Titles[0], Color: chart.CSS(chart.Colors([]plan.Model{plan.Model(log.Model)})[0]), Scene: &drawn}},
	}
	if len(log.Titles) == 1 {
		return r
	}
	r.Ghost, r.Layers = log.Titles[1], r.Layers.Showing(scene.Truth)
	r.TimeCharts = []timeChart{{Title: "furthest that a drawn entity is from its ghost, units", Values: [][]float64{log.Gaps}}}
	if log.Parted >= 0 {
		m := film.Moment{Seed: log.Clips[0].Seed, At: time.Duration(log.Parted) * time.Second / time.Duration(log.TickRate)}
		if clip := r.clipOf(m); clip >= 0 {
			r.Bookmarks = []bookmark{{Clip: clip, At: m.At, Title: parting, Label: parting, Cause: log.Difference}}
		}
	}
	return r
}
