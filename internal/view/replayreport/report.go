// Package replayreport makes the page that plays a replay log.
package replayreport

import (
	"embed"
	"fmt"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/player"
	"github.com/netlab/netlab/internal/view/words"
)

//go:embed templates
var templates embed.FS

// PageName is the name of the page's file.
const PageName = "replay.html"

// Render returns a page that plays a replay log.
func Render(log *film.Log) ([]byte, error) {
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
	return page.Fill(templates, PageName, map[string]any{"Title": log.Titles[0], "About": about, "Notes": log.Warnings, "Playback": r})
}
