package lessons

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/netlab/netlab/internal/dev/browsertest"
)

// pageOf makes the page from the experiments that all tests share.
func pageOf(t *testing.T, served bool) []byte {
	t.Helper()
	var views []view
	for _, l := range allLessons {
		v, err := l.view(benchOf(t, l.id))
		if err != nil {
			t.Fatal(err)
		}
		views = append(views, v)
	}
	html, err := render(views, served)
	if err != nil {
		t.Fatal(err)
	}
	return html
}

// openOffline shows the page as a file.
func openOffline(t *testing.T, device browsertest.Device) *browsertest.Page {
	t.Helper()
	html := pageOf(t, false)
	path := filepath.Join(t.TempDir(), FileName)
	if err := os.WriteFile(path, html, 0o644); err != nil {
		t.Fatal(err)
	}
	if len(html) > 1<<20 {
		t.Errorf("the page has %d bytes, which is over a megabyte", len(html))
	}
	return browsertest.OpenOn(t, device, browsertest.FileURL(path))
}

func TestOnADarkPhoneTheFilmPlaysAndTheScoreOutlivesAReload(t *testing.T) {
	if testing.Short() {
		t.Skip("starts another browser")
	}
	p := openOffline(t, browsertest.Phone)
	p.Dark()
	p.Click(`nav a[href="#relevancy"]`)
	p.Click(`#relevancy input[value="double"]`)
	p.Click("#relevancy form button")
	p.Wait(`document.querySelector("#relevancy .controls input").valueAsNumber > 0.1`)
	p.Click("#relevancy .controls button")
	const picture = `document.querySelector("#relevancy canvas").toDataURL()`
	paused := browsertest.Eval[string](p, picture)
	p.Click("#relevancy .controls input")
	if browsertest.Eval[string](p, picture) == paused {
		t.Error("the picture did not follow the scrub bar")
	}
	if width := browsertest.Eval[int](p, `document.documentElement.scrollWidth`); width > 390 {
		t.Errorf("the page is %d pixels wide", width)
	}
	if red := browsertest.Eval[int](p, `parseInt(getComputedStyle(document.body).backgroundColor.slice(4))`); red > 64 {
		t.Errorf("the page is light: its ground has a red of %d", red)
	}
	p.Screenshot("lesson-phone")

	p.Click(`#relevancy input[value="more"]`) // only to read its reply
	p.Do(chromedp.Reload())
	p.Wait(`document.querySelector("#relevancy.answered input:checked")?.value === "double"`)
	if got := p.Text("#score"); got != "0 of 1 right" {
		t.Errorf("after a reload the score is %q", got)
	}
	p.Click("#restart")
	p.Wait(`document.activeElement?.matches("#latency h1") && !document.querySelector(".answered")`)
}

func TestALearnerAnswersWronglyAndThenRightlyByKeyboardOffline(t *testing.T) {
	p := openOffline(t, browsertest.Laptop)
	expect := func(selector, text string, shown bool) {
		t.Helper()
		if got := p.Text(selector); strings.Contains(got, text) != shown {
			t.Errorf("%s: want %q shown %v, in %q", selector, text, shown, got)
		}
	}

	delay := fmt.Sprintf("input delay is %.0f ms", benchOf(t, "latency").figures["naive/input_delay_ms.mean"])
	expect("#latency", delay, false)
	expect("#latency", "Right.", false)
	p.Screenshot("lesson-question")

	p.Keys(kb.Tab + kb.ArrowDown + kb.Enter)
	expect("#latency", "Not so. Ping is the number", true)
	expect("#latency", delay, true)
	expect("#latency", "netlab run --variants naive --set link.rtt=100ms", true)
	expect("#latency", "live lab", false)
	expect("#score", "0 of 1 right", true)
	p.Screenshot("lesson-wrong")

	// Reading the right answer's reply does not change the score.
	p.Keys(kb.ArrowDown + kb.Enter)
	expect("#latency", "Right. The network", true)
	expect("#score", "0 of 1 right", true)

	p.Keys(kb.Tab + kb.Enter)
	p.Wait(`document.activeElement.matches("#prediction h1")`)
	p.Keys(kb.Tab + kb.ArrowDown + kb.Enter)
	expect("#prediction", "Right. Each snapshot", true)
	expect("#score", "1 of 2 right", true)
}

// openServed shows the page at an address of its own, and returns the server's.
func openServed(t *testing.T) (*browsertest.Page, string) {
	html := pageOf(t, true)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Write(html) }))
	t.Cleanup(server.Close)
	return browsertest.Open(t, server.URL+"/lessons/"), server.URL
}

func TestWithTwoTabsOpenTheFirstAnswerStands(t *testing.T) {
	if testing.Short() {
		t.Skip("starts another browser")
	}
	p, _ := openServed(t)
	// A frame shares the storage, and hears of its changes, just as a second tab does.
	browsertest.Eval[bool](p, `new Promise((loaded) => {
		window.other = Object.assign(document.createElement("iframe"), { src: "second", onload: () => loaded(true) });
		document.body.append(other);
	})`)
	const answerIn = `((tab, id, choice) => {
		tab.querySelector("#" + id + " [value=" + choice + "]").click();
		tab.querySelector("#" + id + " form button").click();
	})`
	// The second answer comes before its tab has heard of the first.
	browsertest.Eval[any](p, answerIn+`(document, "latency", "half"), `+answerIn+`(other.contentDocument, "latency", "more")`)
	got := browsertest.Eval[string](p, `[localStorage["netlab-lesson-latency"], other.contentWindow.score.textContent].join()`)
	if got != "half,0 of 1 right" {
		t.Errorf("the stored answer and the second tab's score are %s", got)
	}

	browsertest.Eval[any](p, answerIn+`(other.contentDocument, "prediction", "yanked")`)
	p.Wait(`score.textContent === "1 of 2 right"`)
	browsertest.Eval[any](p, `other.contentWindow.restart.click()`)
	p.Wait(`window.score?.textContent === ""`)
}

func TestALearnerFinishesTheServedLessonsByMouse(t *testing.T) {
	if testing.Short() {
		t.Skip("clicks through every lesson")
	}
	p, address := openServed(t)
	for _, l := range allLessons {
		seeExperiment(p, l)
		browsertest.Eval[any](p, `document.getAnimations().forEach((bar) => bar.finish())`)
		p.Screenshot("lesson-" + l.id)
	}
	if got := p.Text("#score"); got != "Finished: 12 of 12 right" {
		t.Errorf("the score is %q", got)
	}
	link := browsertest.Eval[string](p, `document.querySelector("#reconciliation .further a").href`)
	if want := address + "/#link.jitter=0ms&link.loss=5%25&link.rtt=200ms"; link != want {
		t.Errorf("the live lab is at %s, want %s", link, want)
	}
}

func TestEveryControlOfALessonIsOnTopAndChangesSomething(t *testing.T) {
	if testing.Short() {
		t.Skip("tries every control on every device")
	}
	for _, device := range browsertest.Devices {
		t.Run(device.Name, func(t *testing.T) {
			p := openOffline(t, device)
			p.CheckControls("#latency form *", `document.querySelector("#latency input:checked")?.value, document.querySelectorAll(".answered").length`)
			p.Wait(`document.querySelector("#latency .controls input").valueAsNumber > 0`)
			p.CheckControls("#latency .controls button", `document.querySelector("#latency .controls button").textContent`)
			p.CheckControls("#latency .controls :not(button)", `document.querySelector("#latency canvas").toDataURL(), document.querySelector("#latency .film select").value`)
			p.Click("#latency .key summary")
			p.CheckControls("#latency .key input", `document.querySelector("#latency .key").innerText`)
			p.CheckControls("#restart", `document.querySelectorAll(".answered").length`)
		})
	}
}
