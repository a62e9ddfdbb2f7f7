package player_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/netlab/netlab/internal/dev/browsertest"
	"github.com/netlab/netlab/internal/view/page"
)

const lossy = `
duration = "1m"
link = { rtt = "120ms", jitter = "15ms", loss = "3%" }
variant = [{ model = "predicted" }, { model = "lockstep" }]`

// blamedPixels counts those of the band's colour in the bookmarked ladder.
const blamedPixels = `((c) => new Uint32Array(c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer)
	.filter((pixel) => pixel === 0xff29b4f0).length)(document.querySelector(".bookmarked .ladder"))`

func TestSpikesAreMarkedAndToldApart(t *testing.T) {
	if testing.Short() {
		t.Skip("starts another browser")
	}
	f := newFilmed(t, lossy)
	page := openAfresh(t, filepath.Join(f.dir, page.Name))
	entries := browsertest.Eval[[]string](page, `[...document.getElementById("bookmark").options].slice(1).map((o) => o.text)`)
	first := f.results.Variants[0].Spikes[0]
	if want := fmt.Sprintf("%s at %.2f s", first.Player, first.AtSeconds); !strings.HasSuffix(entries[0], want) {
		t.Errorf("the first entry is %q, want it to end with %q", entries[0], want)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(entries)))) != len(entries) {
		t.Errorf("entries repeat: %q", entries)
	}

	marked := 0
	for cue := range entries {
		browsertest.Eval[bool](page, fmt.Sprintf(`document.querySelector('a[href="#cue-%d"]').click();
			new Promise((done) => requestAnimationFrame(() => done(true)))`, cue))
		caption, pixels := page.Text("#caption"), browsertest.Eval[int](page, blamedPixels)
		ends := strings.Fields(browsertest.Eval[string](page, `document.querySelector(".bookmarked .ladder").ariaLabel`))
		near, far := ends[len(ends)-3], ends[len(ends)-1]
		onItsLink := strings.Contains(caption, "from "+near+" to "+far) || strings.Contains(caption, "from "+far+" to "+near)
		named := strings.Contains(caption, "sent at") || strings.Contains(caption, "in a row")
		if named != (pixels > 100) || named && !onItsLink {
			t.Errorf("%q has %d marked pixels between %s and %s", caption, pixels, near, far)
		}
		if named {
			marked++
		}
	}
	if marked == 0 {
		t.Error("no spike named a packet")
	}
	page.Screenshot("blamed")

	browsertest.Eval[bool](page, `{ const menu = document.getElementById("viewer"); menu.focus(); window.last = menu.selectedIndex > 0 }`)
	page.Keys(map[bool]string{true: kb.ArrowUp, false: kb.ArrowDown}[browsertest.Eval[bool](page, "last")])
	page.Wait(`document.getElementById("caption").textContent.includes("This is " + document.getElementById("viewer").selectedOptions[0].text + "'s screen")`)
}

func TestPlayingStopsAtTheEndOfAClip(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a clip to end")
	}
	page := openAfresh(t, filepath.Join(newFilmed(t, lossy).dir, page.Name))
	browsertest.Eval[bool](page, `{ const fine = document.getElementById("fine"); fine.value = 0.98; fine.dispatchEvent(new Event("input")) }`)
	page.Click("#play")
	page.Wait(`document.getElementById("play").textContent === "Next clip" && document.getElementById("clip").textContent.startsWith("End of clip 1 ")`)
	page.Click("#play")
	page.Wait(`/lip 2 /.test(document.getElementById("clip").textContent)`)
}
