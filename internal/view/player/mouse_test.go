package player_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/netlab/netlab/internal/dev/browsertest"
	"github.com/netlab/netlab/internal/view/page"
)

// openAfresh waits until the player has drawn, and touches nothing.
func openAfresh(t *testing.T, path string) *browsertest.Page {
	page := browsertest.Open(t, browsertest.FileURL(path))
	page.Wait(`document.getElementById("clock").value !== ""`)
	return page
}

// checkPlays clicks a button, and follows the clock frame by frame while it should play on from an instant.
func checkPlays(t *testing.T, page *browsertest.Page, button string, from, speed float64) {
	t.Helper()
	const frames, longestStep = 8, 0.1
	browsertest.Eval[bool](page, fmt.Sprintf(`window.times = [];
		document.querySelector(%q).addEventListener("click", function note() {
			requestAnimationFrame(() => times.push(Number(document.getElementById("scrub").value)) < %d && note());
		}, { once: true }); true`, button, frames))
	page.Click(button)
	page.Wait(fmt.Sprint("times.length === ", frames))
	times := browsertest.Eval[[]float64](page, "times")
	if last := times[frames-1]; math.Abs(times[0]-from) > 1e-6 || !slices.IsSorted(times) || last <= from || last > from+frames*longestStep*speed {
		t.Fatalf("after %s the clock read %v, want it to run on from %v s", button, times, from)
	}
	if label := page.Text("#play"); label != "Pause" {
		t.Fatalf("while it plays the button says %q", label)
	}
	page.Click("#play")
}

// checkNothingIsCovered tries the top, middle and bottom of every control, in windows of several sizes.
func checkNothingIsCovered(t *testing.T, page *browsertest.Page) {
	t.Helper()
	for _, size := range [][2]int64{{390, 700}, {1920, 1080}, {1366, 768}} {
		page.Do(chromedp.EmulateViewport(size[0], size[1]))
		covered := browsertest.Eval[[]string](page, `[...document.querySelectorAll("#player :is(button, select, input)")].filter((control) => control.checkVisibility()).flatMap((control) => {
			control.scrollIntoView({ block: "center", behavior: "instant" });
			const box = control.getBoundingClientRect();
			const hits = [0.1, 0.5, 0.9].map((down) => document.elementFromPoint(box.x + box.width / 2, box.y + box.height * down));
			return hits.filter((hit) => hit !== control).map((hit) => control.id + " under " + hit?.id);
		})`)
		if len(covered) > 0 {
			t.Errorf("in a window of %v: %q", size, slices.Compact(covered))
		}
	}
}

func TestTheMousePlaysAFreshReportAndReachesEveryControl(t *testing.T) {
	if testing.Short() {
		t.Skip("clicks every control")
	}
	f := newFilmed(t, `
duration = "2m"
link = { rtt = "120ms", jitter = "15ms", loss = "3%" }
variant = [{ model = "predicted" }, { model = "rollback" }]`)
	page := openAfresh(t, filepath.Join(f.dir, page.Name))
	checkPlays(t, page, "#play", browsertest.Eval[float64](page, `Number(document.getElementById("scrub").value)`), 1)

	page.Click("#later")
	page.Click("#earlier")
	waitForClock(page, "0.000 s")
	page.Click("#later")
	page.Wait(`document.getElementById("clip").textContent.startsWith("Clip 2 ")`)
	checkPlays(t, page, "#play", browsertest.Eval[float64](page, `Number(document.getElementById("scrub").value)`), 1)

	page.Click("#spikes a")
	checkNothingIsCovered(t, page)
	checkPlays(t, page, "#slowly", max(0, f.results.Variants[0].Spikes[0].AtSeconds-0.4), 0.25)
	page.Screenshot("report-after-clicks")
}

func TestTheMousePlaysAFreshReplayAndReachesEveryControl(t *testing.T) {
	path, _ := writeGhostedLog(t)
	page := openAfresh(t, path)
	checkPlays(t, page, "#play", 0, 1)

	browsertest.Eval[bool](page, `{ const bookmark = document.getElementById("bookmark"); bookmark.value = "0"; bookmark.dispatchEvent(new Event("change")) }`)
	checkNothingIsCovered(t, page)
	checkPlays(t, page, "#slowly", 0, 0.25) // the bookmark is so early that this starts at the film's very edge
	page.Screenshot("replay-after-clicks")
}

func TestEveryControlOfAReportIsOnTopAndChangesSomething(t *testing.T) {
	if testing.Short() {
		t.Skip("tries every control on every device")
	}
	f := newFilmed(t, `
duration = "10s"
link = { rtt = "120ms", jitter = "15ms", loss = "3%" }
variant = [{ model = "predicted" }, { model = "rollback" }]`)
	for _, device := range browsertest.Devices {
		t.Run(device.Name, func(t *testing.T) {
			page := browsertest.OpenOn(t, device, browsertest.FileURL(filepath.Join(f.dir, page.Name)))
			rewind(page)
			page.Press(page.Spot("#scrub", 0.1, 0.5)) // so that there is a frame to go back to
			// The cards' tabs and the key have tests of their own.
			// Speed shows only in play, and a playing picture changes by itself, so what starts it comes last.
			page.CheckControls("#player :not(#play, #slowly, #speed, .game-tabs *, .game-key *)",
				`[...document.querySelectorAll("#player canvas")].map((c) => c.checkVisibility() && c.toDataURL()), document.getElementById("clock").value`)
			page.CheckControls("summary", `document.querySelectorAll("details[open]").length`)
			page.CheckControls("#speed", `document.getElementById("speed").value`)
			page.CheckControls("#play", `document.getElementById("play").textContent`)
		})
	}
}
