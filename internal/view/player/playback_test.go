package player_test

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/dev/browsertest"
	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/logfilm"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/player"
	"github.com/netlab/netlab/internal/view/replayreport"
	"github.com/netlab/netlab/internal/view/runreport"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/result"
	"github.com/netlab/netlab/lab/scenarios"
)

// filmed is a scenario that was run, filmed and written to dir, with its logs.
type filmed struct {
	scenario *scenarios.Scenario
	results  *result.Results
	dir      string
}

func newFilmed(t *testing.T, source string) filmed {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := scenarios.Parse("test", []byte(source))
	check(err)
	p, err := (*scenario.Scenario)(s).Plan()
	check(err)
	dir := t.TempDir()
	r, err := match.Run(t.Context(), s, match.Options{Record: func(variant string, _ uint64, machine string) (io.WriteCloser, error) {
		return os.Create(filepath.Join(dir, fmt.Sprintf("%.5s-%s", variant, machine)))
	}})
	check(err)
	clips := player.Clips(p, r)
	check(runner.Film(t.Context(), (*scenario.Scenario)(s), runner.Options{}, clips))
	reporttest.WriteIn(t, dir, func(f *outdir.Folder) error { return runreport.Write(t.Context(), f, p, r, clips) })
	return filmed{s, r, dir}
}

func waitForClock(page *browsertest.Page, text string) {
	page.Wait(fmt.Sprintf(`document.getElementById("clock").value === %q`, text))
}

// rewind waits until the player has drawn, and goes to the start of the film.
func rewind(page *browsertest.Page) {
	page.Wait(`document.getElementById("clock").value !== ""`)
	browsertest.Eval[bool](page, `document.getElementById("player").focus(); true`)
	page.Keys(kb.Home)
	page.Wait(`document.getElementById("clock").value.startsWith("0.000 s")`)
}

const firstScreen = `document.querySelector(".game-field canvas").toDataURL()`

func TestAReportFromDiskPlaysScrubsAndJumpsToASpike(t *testing.T) {
	const hostile = `<img src=x></script>`
	f := newFilmed(t, `
duration = "2m"
link = { rtt = "120ms", jitter = "15ms", loss = "3%" }
variant = [{ model = "predicted" }, { name = "first `+hostile+`", model = "rollback" }]`)
	page := browsertest.Open(t, browsertest.FileURL(filepath.Join(f.dir, page.Name)))
	rewind(page)
	opening := browsertest.Eval[string](page, firstScreen)

	page.Click("#play")
	page.Wait(`document.getElementById("scrub").value > 0.5`)
	page.Keys(" ")
	if page.Text("#play") != "Play" || browsertest.Eval[string](page, firstScreen) == opening {
		t.Error("it did not play and pause")
	}
	page.Keys(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	waitForClock(page, "0.033 s")

	// The opening is at least 3 s long, so a click at 2 s is on film, to within a pixel of 0.1 s.
	at := browsertest.Eval[[2]float64](page, `{ const s = document.getElementById("scrub"); s.scrollIntoView();
		const r = s.getBoundingClientRect(); [r.x + r.width * 2 / 120, r.y + r.height / 10] }`)
	page.Do(chromedp.MouseClickXY(at[0], at[1]))
	page.Wait(`Math.abs(parseFloat(document.getElementById("clock").value) - 2) < 0.15`)

	spike := f.results.Variants[0].Spikes[0]
	page.Click("#spikes a")
	waitForClock(page, fmt.Sprintf("%.3f s", spike.AtSeconds))
	if viewer := browsertest.Eval[string](page, `document.getElementById("viewer").selectedOptions[0].text`); viewer != spike.Player {
		t.Errorf("it shows %s's screen, want %s's", viewer, spike.Player)
	}
	if caption := page.Text("#caption"); !strings.Contains(caption, spike.Cause) {
		t.Errorf("the caption is %q", caption)
	}
	var shown float64
	if _, err := fmt.Sscanf(page.Text(".bookmarked .errors"), "own error %g", &shown); err != nil || math.Abs(shown-f.ownError(t, spike)) > 0.75 {
		t.Errorf("the page shows an error of %v (%v), and the observer measured %v", shown, err, f.ownError(t, spike))
	}
	page.Screenshot("playback")

	page.Click("#spikes details:last-child a")
	page.Wait(fmt.Sprintf(`document.getElementById("caption").textContent.includes(%q) && !document.querySelector("img:not(.chart img)")`, hostile))
}

// ownError plays the first variant anew, and returns the error of the frame that was on the screen at a spike.
func (f filmed) ownError(t *testing.T, spike result.Spike) (value float64) {
	p, _ := (*scenario.Scenario)(f.scenario).Plan()
	viewer := slices.IndexFunc(p.Players, func(player plan.Player) bool { return player.Name == spike.Player })
	at := time.Duration(math.Round(spike.AtSeconds * float64(time.Second)))
	m, err := match.New(f.scenario, p.Variants[0].Name, spike.Seed, match.Hooks{Watch: func(s match.Sample) {
		if s.Measure == "own_error" && s.Player == viewer && s.At <= p.Warmup+at {
			value = s.Value
		}
	}})
	if err == nil {
		_, err = m.Finish()
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// writeGhostedLog writes a replay page of two logs that part within the first 0.4 s.
func writeGhostedLog(t *testing.T) (page string, parted int) {
	// All hold right from the start, and the second variant runs each input six ticks later.
	f := newFilmed(t, `
duration = "3s"
script = "move right 5s"
link.rtt = "100ms"
variant = [{ name = "early", model = "lockstep", input_delay_ticks = 10 }, { name = "later", model = "lockstep", input_delay_ticks = 16 }]`)
	log, err := logfilm.Film(t.Context(), filepath.Join(f.dir, "early-p1"), filepath.Join(f.dir, "later-p1"), 0)
	if err != nil {
		t.Fatal(err)
	}
	html, err := replayreport.Render(log)
	if err := cmp.Or(err, os.WriteFile(filepath.Join(f.dir, replayreport.PageName), html, 0o666)); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(f.dir, replayreport.PageName), int(log.Parted)
}

func TestALogPlaysWithItsGhost(t *testing.T) {
	path, parted := writeGhostedLog(t)
	page := browsertest.Open(t, browsertest.FileURL(path)+"#cue-0")
	page.Wait(fmt.Sprintf(`document.getElementById("clock").value.endsWith("tick %d")`, parted))
	page.Keys(strings.Repeat(kb.ArrowRight, 20))
	page.Wait(fmt.Sprintf(`document.getElementById("clock").value.endsWith("tick %d")`, parted+20))
	// Six ticks at 220 units a second.
	if got := page.Text(".errors"); got != "ghost is off by 22" {
		t.Errorf("the page says %q", got)
	}
	page.Screenshot("replay")
}

func TestEveryVariantsWorstSpikesGoFirstAndTheRestAreNoLinks(t *testing.T) {
	s, err := scenarios.Parse("test", []byte(`duration = "1h"`))
	if err != nil {
		t.Fatal(err)
	}
	p, _ := (*scenario.Scenario)(s).Plan()
	r, at := &result.Results{}, time.Minute
	for range plan.Models {
		var v result.Variant
		for _, kind := range []string{"input_delay_ms", "remote_delay_ms", "correction", "freeze_ms"} {
			for _, value := range []float64{30, 20, 10} {
				at += 10 * time.Second
				v.Spikes = append(v.Spikes, result.Spike{Kind: kind, Value: value, AtSeconds: at.Seconds(), Seed: 1, Player: "p2"})
			}
		}
		r.Variants = append(r.Variants, v)
	}
	clips := player.Clips(p, r)
	for i := range clips {
		clips[i].Takes = make([]film.Take, len(r.Variants))
	}
	playback, err := player.OfRun(p, r.Variants, clips)
	if err != nil {
		t.Fatal(err)
	}
	for i, v := range r.Variants {
		for k, spike := range v.Spikes {
			if link := playback.LinkTo(i, k); spike.Value == 30 && link == "" || spike.Value == 10 && link != "" {
				t.Errorf("%+v has the link %q", spike, link)
			}
		}
	}
}
