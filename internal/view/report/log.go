package report

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
)

// LogPageName is the file that WriteLog writes.
const LogPageName = "replay.html"

// CheckLog finds a file that would be in WriteLog's way.
func CheckLog(dir string) error {
	return checkAll(dir, map[string]string{LogPageName: outdir.PageMark})
}

// WriteLog puts a page that plays a replay log into dir.
func WriteLog(ctx context.Context, dir string, log *film.Log) error {
	r := &playback{
		Log: true, Length: log.Length, Players: log.Players, Seeds: 1, Clips: log.Clips,
		FrameRates: slices.Repeat([]int{log.TickRate}, len(log.Players)),
		Panes:      []pane{{Name: log.Titles[0], Color: chart.CSS(chart.Colors([]plan.Model{plan.Model(log.Model)})[0]), Scene: log.Scene}},
	}
	about := fmt.Sprintf("%s · %s s at %d ticks a second", counted(len(log.Players), "player"), decimal(log.Length.Seconds(), 1), log.TickRate)
	if len(log.Titles) > 1 {
		r.Ghost = log.Titles[1]
		r.TimeCharts = []timeChart{{"furthest that a drawn entity is from its ghost, units", [][]float64{log.Gaps}}}
		if log.Parted < 0 {
			about += " · the ghost is the same in every tick that both hold"
		} else {
			title := fmt.Sprint("the logs part at tick ", log.Parted)
			about += " · " + title
			m := film.Moment{Seed: log.Clips[0].Seed, At: time.Duration(log.Parted) * time.Second / time.Duration(log.TickRate)}
			if clip := r.clipOf(m); clip >= 0 {
				r.Bookmarks = []bookmark{{Clip: clip, At: m.At, Title: title, Label: title, Cause: log.Difference}}
			}
		}
	}
	html, err := fillPage(LogPageName, map[string]any{"Title": log.Titles[0], "About": about, "Notes": log.Warnings, "Playback": r})
	if err != nil {
		return err
	}
	return outdir.Write(ctx, dir, []outdir.File{{Name: LogPageName, Data: html, Mark: outdir.PageMark}})
}
