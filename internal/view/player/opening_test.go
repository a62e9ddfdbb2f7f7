package player_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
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

func TestThePlaybackOpensOnAPlayerWhoWaitsForAFarPeer(t *testing.T) {
	const players = `
duration = "10s"
player = [{ name = "near", count = 2, link.rtt = "20ms" }, { name = "far", link.rtt = "300ms" }]
`
	r := playbackOf(t, players+`variant = [{ model = "naive" }, { model = "lockstep" }]`)
	if r.Players[r.Opening.Viewer] != "near1" || r.Opening.Cause != 2 {
		t.Fatalf("it opens on %+v", r.Opening)
	}
	// A naive client waits for its own round trip, and a lockstep peer for at least the far player's way to the relay.
	var naive, lockstep int
	_, err := fmt.Sscanf(r.Opening.Contrast, "mean input delay goes from %d ms with naive to %d ms with lockstep", &naive, &lockstep)
	if err != nil || naive < 20 || naive > 100 || lockstep < 150 {
		t.Errorf("the caption has %q", r.Opening.Contrast)
	}
	if got, want := r.Panes[1].Figures[r.Opening.Viewer][0], fmt.Sprintf("input delay %d ms", lockstep); got != want {
		t.Errorf("the card has %q, want %q", got, want)
	}
	if r = playbackOf(t, players+`variant = [{ model = "naive" }, { model = "reconciled" }]`); r.Players[r.Opening.Viewer] != "far" {
		t.Errorf("with no peers it opens on %+v", r.Opening)
	}
}

func TestCardsThatAreAlikeGiveNoFigures(t *testing.T) {
	r := playbackOf(t, `
duration = "2s"
variant = [{ name = "a", model = "naive" }, { name = "b", model = "naive" }]`)
	if r.Opening.Contrast != "" || len(r.Panes[0].Figures[r.Opening.Viewer]) > 0 {
		t.Errorf("the caption has %q, and a card %v", r.Opening.Contrast, r.Panes[0].Figures)
	}
}

func TestAnEventOnTheHostsLinkShowsThatLinkOnAGuestsScreen(t *testing.T) {
	r := playbackOf(t, `
duration = "6s"
server.host = "owner"
player = [{ name = "guest" }, { name = "owner" }]
variant = [{ model = "naive" }]
event = [{ name = "cut", at = "3s", for = "1s", player = "owner", link.up.loss = "100%" }]`)
	b := r.Bookmarks[r.Opening.Bookmark]
	if b.Viewer != 0 || b.Link == nil || *b.Link != 1 || !strings.HasSuffix(b.Cause, "the host's uplink loses 100% of packets") {
		t.Errorf("it opens on %+v", b)
	}
}

func TestTheCaptionSaysWhichVariantsDropThePlayer(t *testing.T) {
	const cut = `
duration = "10s"
netcode.rejoin = true
event = [{ name = "tunnel", at = "3s", for = "3s", player = "p2", link.loss = "100%" }]
variant = [{ name = "hasty", model = "naive", timeout = "1s" }, `
	r := playbackOf(t, cut+`{ name = "patient", model = "naive", timeout = "5s" }]`)
	if want := "connection is dropped with hasty, but holds with patient"; r.Opening.Contrast != want {
		t.Errorf("the caption has %q, want %q", r.Opening.Contrast, want)
	}
	r = playbackOf(t, cut+`{ name = "slower", model = "naive", timeout = "2500ms" }]`)
	if !regexp.MustCompile(`^time absent goes from \d+% with slower to \d+% with hasty`).MatchString(r.Opening.Contrast) {
		t.Errorf("where both drop the player, the caption has %q", r.Opening.Contrast)
	}
}

func TestARoundTripIsShownOnlyIfItHoldsThroughout(t *testing.T) {
	const match = `
duration = "2s"
players = 3
link.rtt = "40ms"
variant = [{ model = "naive" }]
`
	r := playbackOf(t, match+`event = [{ name = "detour", at = "1s", for = "500ms", player = "p2", link.rtt = "300ms" }]`)
	if want := map[int]string{0: "40ms", 2: "40ms"}; !maps.Equal(r.RoundTrips, want) {
		t.Errorf("the round trips are %v, want %v", r.RoundTrips, want)
	}
	if r = playbackOf(t, match+`server.host = "p1"`); len(r.RoundTrips) > 0 {
		t.Errorf("a guest's packets cross two links, but the round trips are %v", r.RoundTrips)
	}
}

func TestAnEventsCaptionComparesTheLargestErrorsInIt(t *testing.T) {
	r := playbackOf(t, `
players = 4
link = { rtt = "80ms", jitter = "5ms" }
event = [{ name = "outage", at = "10s", for = "500ms", player = "p1", link.loss = "100%" }]`)
	var reconciled, naive, mean float64
	_, err := fmt.Sscanf(r.Opening.Contrast, "largest own error goes from %f with reconciled to %f with naive", &reconciled, &naive)
	if err != nil || !r.Opening.InEvent {
		t.Fatalf("it opens on %+v", r.Opening)
	}
	// A naive screen is some 130 ms behind as a rule, and half a second more in the outage.
	if _, err := fmt.Sscanf(r.Panes[0].Figures[0][0], "own error %f", &mean); err != nil || naive < 4*mean || reconciled > mean {
		t.Errorf("the caption has %q, and the card %q", r.Opening.Contrast, r.Panes[0].Figures[0])
	}
}

func TestAnErrorTooSmallToSeeGivesWayToInputDelay(t *testing.T) {
	if r := playbackOf(t, "duration = \"10s\"\nplayers = 4\nlink.rtt = \"1ms\""); !strings.HasPrefix(r.Opening.Contrast, "mean input delay") {
		t.Errorf("the caption has %q", r.Opening.Contrast)
	}
}
