// Package replayreport writes the page that plays a replay log.
package replayreport

import (
	"context"
	"embed"
	"fmt"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/player"
	"github.com/netlab/netlab/internal/view/words"
)

//go:embed templates
var templates embed.FS

// PageName is the file that Write writes.
const PageName = "replay.html"

// Check finds a file that would be in Write's way.
func Check(dir string) error {
	return page.Marks{PageName: outdir.PageMark}.Check(dir)
}

// Write puts a page that plays a replay log into dir.
func Write(ctx context.Context, dir string, log *film.Log) error {
	about := fmt.Sprintf("%s · %s s at %d ticks a second", words.Counted(len(log.Players), "player"), words.Decimal(log.Length.Seconds(), 1), log.TickRate)
	parting := fmt.Sprint("the logs part at tick ", log.Parted)
	switch {
	case len(log.Titles) == 1:
	case log.Parted < 0:
		about += " · the ghost is the same in every tick that both hold"
	default:
		about += " · " + parting
	}
	r := player.OfLog(log, parting)
	html, err := page.Fill(templates, PageName, map[string]any{"Title": log.Titles[0], "About": about, "Notes": log.Warnings, "Playback": r})
	if err != nil {
		return err
	}
	return outdir.Write(ctx, dir, []outdir.File{{Name: PageName, Data: html, Mark: outdir.PageMark}})
}
