package player_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/dev/browsertest"
	"github.com/netlab/netlab/internal/view/page"
)

// noteLabels keeps the words that were last drawn on each canvas, in its property `labels`.
const noteLabels = `{
	const pen = CanvasRenderingContext2D.prototype, { clearRect, fillText } = pen;
	pen.clearRect = function (...area) { this.canvas.labels = []; clearRect.apply(this, area) };
	pen.fillText = function (text, ...place) { this.canvas.labels?.push(text); fillText.call(this, text, ...place) };
	true }`

const nextFrames = `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`

func layersOn(page *browsertest.Page) []string {
	return browsertest.Eval[[]string](page, `[...document.querySelectorAll("#key :checked")].map((box) => box.value)`)
}

func TestAJumpShowsTheCaptionTheGameAndThePlayersOnEveryDevice(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser for each device")
	}
	f := newFilmed(t, `
players = 20
duration = "4s"
game.size = 3000
link = { rtt = "120ms", jitter = "15ms", loss = "3%" }
variant = [{ model = "naive" }, { model = "reconciled" }, { model = "predicted" }]`)
	for _, device := range browsertest.Windows {
		t.Run(device.Name, func(t *testing.T) {
			page := browsertest.OpenOn(t, device, browsertest.FileURL(filepath.Join(f.dir, page.Name)))
			rewind(page)
			browsertest.Eval[bool](page, noteLabels)
			for kind, layer := range map[string]string{"remote delay": "packets", "correction": "corrections"} {
				browsertest.Eval[bool](page, fmt.Sprintf(`for (const box of document.querySelectorAll("#key :checked")) box.click();
					[...document.querySelectorAll("#spikes details:last-child a")].find((link) => link.text === %q).click();`, kind)+nextFrames)
				if !slices.Contains(layersOn(page), layer) {
					t.Errorf("after a jump to a %s the layers are %q", kind, layersOn(page))
				}
				caption := page.Text("#caption")
				labels := browsertest.Eval[[]string](page, `document.querySelector(".bookmarked .game-field canvas").labels`)
				named := regexp.MustCompile(`p\d+`).FindAllString(caption, -1)
				if kind == "remote delay" && (len(named) < 2 || named[0] == named[1]) {
					t.Errorf("%q does not say who pressed and who saw it", caption)
				}
				viewer := browsertest.Eval[string](page, `document.getElementById("viewer").selectedOptions[0].text`)
				if !slices.Contains(labels, viewer+", rtt 120ms") {
					t.Errorf("the watched player's round trip is not among %q", labels)
				}
				for _, player := range named {
					if !slices.Contains(labels, player) && !slices.Contains(labels, player+", rtt 120ms") {
						t.Errorf("%q names %s, and the game has only %q", caption, player, labels)
					}
				}
				checkInView(t, page, "#play", "#scrub", "#caption span", "#slowly", ".bookmarked")
			}
			checkTheGameKeepsItsSize(t, page)
		})
	}
}

func checkInView(t *testing.T, page *browsertest.Page, selectors ...string) {
	t.Helper()
	for _, selector := range selectors {
		if !browsertest.Eval[bool](page, fmt.Sprintf(`{ const e = document.querySelector(%q), box = e.getBoundingClientRect();
			box.height > 0 && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth && e.scrollHeight <= e.clientHeight + 1 }`, selector)) {
			t.Errorf("%s is not all in view", selector)
		}
	}
}

func checkTheGameKeepsItsSize(t *testing.T, page *browsertest.Page) {
	t.Helper()
	const heights = `{ const field = document.querySelector(".game-card:not([hidden]) .game-field"); [field.offsetHeight, field.parentElement.offsetHeight] }`
	before := browsertest.Eval[[2]int](page, heights)
	if game, card := before[0], before[1]; game < 150 || 2*game < card {
		t.Errorf("the game is %d pixels high in a card of %d", game, card)
	}
	page.Click("#slowly")
	browsertest.Eval[bool](page, nextFrames)
	playing := browsertest.Eval[[2]int](page, heights)
	page.Click("#play")
	rewind(page) // which leaves the bookmark
	if after := browsertest.Eval[[2]int](page, heights); playing != before || after != before {
		t.Errorf("the game and its card went from %v to %v and %v", before, playing, after)
	}
}

func TestAnyTwoCardsAreSetLargeAndTheKeyFollowsTheLayers(t *testing.T) {
	if testing.Short() {
		t.Skip("starts another browser")
	}
	page := openAfresh(t, filepath.Join(newFilmed(t, `
duration = "3s"
game.name = "soccer"
link = { rtt = "100ms", loss = "2%" }
variant = [{ name = "a", model = "reconciled" }, { name = "b", model = "naive" }, { name = "c", model = "reconciled", smoothing = "100ms" }]`).dir, page.Name))
	page.Click(".game-card:nth-child(3) .game-sizer")
	page.Click(".game-tabs :nth-child(2)")
	heads := browsertest.Eval[[]string](page, `[...document.querySelectorAll(".game-card:not([hidden]) .game-head")].map((head) => head.textContent)`)
	if len(heads) != 2 || !strings.HasPrefix(heads[0], "a") || !strings.HasPrefix(heads[1], "csmoothing = 100ms") {
		t.Errorf("the large cards are %q", heads)
	}
	if errors := page.Text(".errors"); !regexp.MustCompile(`^own error \d+ · ball error \d+$`).MatchString(errors) {
		t.Errorf("the card says %q", errors)
	}
	lists := func() bool { return strings.Contains(page.Text("#key"), "late") }
	if !lists() {
		t.Errorf("on a lossy link the key is %q", page.Text("#key"))
	}
	page.Click("#key summary")
	page.Click("#key [value=packets]")
	if lists() || browsertest.Eval[bool](page, `document.querySelector(".ladder").checkVisibility()`) {
		t.Error("the packets stay after their layer is turned off")
	}
}

func TestTheCardsSayTheirSpeedsWhileOneRunsSlowly(t *testing.T) {
	if testing.Short() {
		t.Skip("starts another browser")
	}
	// With one tick of input delay, lockstep spends most of each round trip waiting.
	page := openAfresh(t, filepath.Join(newFilmed(t, `
duration = "3s"
link = { rtt = "100ms" }
variant = [{ model = "lockstep", input_delay_ticks = 1 }, { model = "reconciled" }]`).dir, page.Name))
	browsertest.Eval[bool](page, nextFrames)
	said := browsertest.Eval[[]string](page, `[...document.querySelectorAll(".game-head output")].map((status) => status.value)`)
	if len(said) != 2 || !regexp.MustCompile(`^[1-4]?\d% speed now$`).MatchString(said[0]) || said[1] != "100% speed now" {
		t.Errorf("the heads say %q", said)
	}
}
