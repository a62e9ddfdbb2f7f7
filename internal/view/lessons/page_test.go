package lessons

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/netlab/netlab/internal/dev/browsertest"
)

func TestALearnerAnswersWronglyAndThenRightlyByKeyboardOffline(t *testing.T) {
	var views []view
	for _, l := range allLessons {
		v, err := l.view(benchOf(t, l.id))
		if err != nil {
			t.Fatal(err)
		}
		views = append(views, v)
	}
	html, err := render(views, false)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), FileName)
	if err := os.WriteFile(path, html, 0o644); err != nil {
		t.Fatal(err)
	}
	p := browsertest.Open(t, browsertest.FileURL(path))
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

func TestALearnerFinishesTheServedLessonsByMouse(t *testing.T) {
	server := httptest.NewServer(Handler())
	defer server.Close()
	p := browsertest.Open(t, server.URL+"/lessons/")
	for _, l := range allLessons {
		p.Click(`nav a[href="#` + l.id + `"]`)
		p.Click("#" + l.id + ` input[value="` + l.right + `"]`)
		p.Click("#" + l.id + " button")
		p.Wait(`document.querySelector("#` + l.id + `.answered")`)
		browsertest.Eval[any](p, `document.getAnimations().forEach((bar) => bar.finish())`)
		p.Screenshot("lesson-" + l.id)
	}
	if got := p.Text("#score"); got != "Finished: 10 of 10 right" {
		t.Errorf("the score is %q", got)
	}
	link := browsertest.Eval[string](p, `document.querySelector("#reconciliation .further a").href`)
	if want := server.URL + "/#link.jitter=0ms&link.loss=5%25&link.rtt=200ms"; link != want {
		t.Errorf("the live lab is at %s, want %s", link, want)
	}
}
