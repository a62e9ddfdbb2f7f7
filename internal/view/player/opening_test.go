package player_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/player"
)

// playbackOf returns what a scenario's report gives its player.
func playbackOf(t *testing.T, source string) (r player.Playback) {
	t.Helper()
	html, err := os.ReadFile(filepath.Join(newFilmed(t, source).dir, page.Name))
	if err == nil {
		err = json.Unmarshal(regexp.MustCompile(`id="playback-data">(.*?)</script>`).FindSubmatch(html)[1], &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestThePlaybackOpensInAnEventOnTheScreenThatItHit(t *testing.T) {
	r := playbackOf(t, `
duration = "6s"
players = 3
variant = [{ model = "naive" }]
event = [{ name = "tunnel", at = "3s", for = "1s", player = "p2", link.loss = "100%" }]`)
	if r.Opening.Bookmark < 0 {
		t.Fatal("it opens on no bookmark")
	}
	if b := r.Bookmarks[r.Opening.Bookmark]; r.Players[b.Viewer] != "p2" || b.At <= 3*time.Second || b.At >= 4*time.Second {
		t.Errorf("it opens on %+v", b)
	}
}

func TestThePlaybackOpensOnTheFurthestPlayerThoughTheirScreenIsNotAmongTheUsual(t *testing.T) {
	r := playbackOf(t, `
duration = "15s"
variant = [{ model = "naive" }]
player = [{ name = "a" }, { name = "b" }, { name = "c" }, { name = "d" }, { name = "e" }, { name = "f" }, { name = "g" }, { name = "h" },
	{ name = "far", link.rtt = "300ms" }]`)
	if viewers := r.Clips[r.Opening.Clip].Viewers; r.Players[r.Opening.Viewer] != "far" || viewers[0] != r.Opening.Viewer {
		t.Errorf("it opens on %+v, in a clip of %v", r.Opening, viewers)
	}
}
