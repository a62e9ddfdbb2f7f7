package lessons

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/dev/browsertest"
)

// seeExperiment answers a lesson, and waits until its film, if it has one, is playing.
func seeExperiment(p *browsertest.Page, l lesson) {
	p.Click(`nav a[href="#` + l.id + `"]`)
	// The page then scrolls to its top, which would move a choice from under the next click.
	p.Wait(`document.activeElement.matches("#` + l.id + ` h1")`)
	p.Click("#" + l.id + ` input[value="` + l.right + `"]`)
	p.Click("#" + l.id + " form button")
	p.Wait(`document.querySelector("#` + l.id + `.answered")`)
	if len(l.playback.screens) > 0 {
		p.Wait(`document.querySelector("#` + l.id + ` .controls input").valueAsNumber > 0`)
	}
}

// scrubbing returns an expression that moves the shown film through its length, and lists another's value at each stop.
func scrubbing(expression string) string {
	return `(scrub => Array.from({ length: 20 }, (_, i) => {
		scrub.value = scrub.max * i / 19;
		scrub.dispatchEvent(new Event("input"));
		return ` + expression + `;
	}))(document.querySelector("article:not([hidden]) .controls input"))`
}

func TestOnEveryDeviceTheExperimentComesIntoViewAndItsGamesAreLargeAndSteady(t *testing.T) {
	if testing.Short() {
		t.Skip("clicks through every lesson on every device")
	}
	for _, device := range browsertest.Windows {
		t.Run(device.Name, func(t *testing.T) {
			p := openOffline(t, device)
			for _, l := range allLessons {
				seeExperiment(p, l)
				faults := browsertest.Eval[[]string](p, fmt.Sprintf(`(root => {
					const faults = [], { top, bottom } = root.getBoundingClientRect();
					if (top < 0 || (bottom > innerHeight && top > 8)) faults.push("it lies from " + top + " to " + bottom);
					if (root.matches(".film") && bottom > innerHeight) faults.push("the film is higher than the window");
					if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is wider than the window");
					for (const card of root.querySelectorAll(".game-card:not([hidden])")) {
						const { clientHeight: game } = card.querySelector("canvas");
						if (game < 130 || game < 0.6 * card.offsetHeight) faults.push("a game has " + game + " of " + card.offsetHeight + " px");
					}
					return faults;
				})(document.querySelector("#%s :is(.film, .result)"))`, l.id))
				if len(faults) > 0 {
					t.Errorf("%s: %s", l.id, strings.Join(faults, "; "))
				}
				if len(l.playback.screens) == 0 {
					continue
				}
				sizes := scrubbing(`JSON.stringify(document.querySelector("#` + l.id + ` canvas").getBoundingClientRect())`)
				if n := browsertest.Eval[int](p, "new Set("+sizes+").size"); n != 1 {
					t.Errorf("%s: the game has %d places or sizes during play", l.id, n)
				}
			}
		})
	}
}

// noteTexts makes the page keep in `written` each text that is drawn in view on a game.
func noteTexts(p *browsertest.Page) {
	browsertest.Eval[any](p, `{
		const { fillText } = CanvasRenderingContext2D.prototype;
		window.written = [];
		CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
			const { clientWidth, clientHeight, parentNode } = this.canvas;
			if (parentNode.matches(".game-field") && x >= 0 && x < clientWidth && y >= 0 && y < clientHeight) written.push(text);
			fillText.call(this, text, x, y, ...rest);
		};
		null;
	}`)
}

func TestEachFilmNamesItsSubjectsInViewAndItsKeyListsJustItsLayers(t *testing.T) {
	if testing.Short() {
		t.Skip("clicks through every lesson")
	}
	const ownRing = "where your keys have put you"
	const ring, correction, shot, rollback = "true position", "correction", "denied", "rollback"
	const order, radius, packet = "order given", "range", "lost packet"
	wanted := map[string]struct{ names, marks []string }{
		"latency":           {[]string{"you"}, []string{ownRing, packet}},
		"prediction":        {[]string{"you"}, []string{ownRing, correction}},
		"reconciliation":    {[]string{"you", "pusher"}, []string{ring, correction}},
		"interpolation":     {[]string{"opponent"}, []string{ring}},
		"lag-compensation":  {[]string{"you", "target"}, []string{shot}},
		"peekers-advantage": {[]string{"peeker", "holder"}, []string{ring}},
		"lockstep":          {[]string{"you"}, []string{order}},
		"rollback":          {[]string{"opponent"}, []string{rollback}},
		"relevancy":         {[]string{"you"}, []string{radius}},
		"reliability":       {[]string{"you"}, []string{ring, packet}},
	}
	p := openOffline(t, browsertest.Laptop)
	noteTexts(p)
	for _, l := range allLessons {
		if len(l.playback.screens) == 0 {
			continue
		}
		seeExperiment(p, l)
		for stop, texts := range browsertest.Eval[[][]string](p, "written.length = 0, "+scrubbing(`written.splice(0)`)) {
			for _, name := range wanted[l.id].names {
				named := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text != name })
				if len(named) != len(l.playback.screens) {
					t.Errorf("%s: at stop %d not every card names %s, in %q", l.id, stop, name, texts)
				}
			}
		}
		key := p.Text("#" + l.id + " .key")
		if strings.Contains(key, "never arrived") {
			t.Errorf("%s: no shot of a film is lost, but the key is %q", l.id, key)
		}
		for _, mark := range []string{ring, ownRing, correction, shot, rollback, order, radius, packet} {
			if strings.Contains(key, mark) != slices.Contains(wanted[l.id].marks, mark) {
				t.Errorf("%s: the key is wrong about %q, in %q", l.id, mark, key)
			}
		}
	}
}

func TestEachStillIsLabelledWithWhatItsCaptionSays(t *testing.T) {
	if testing.Short() {
		t.Skip("clicks through the lessons")
	}
	const keys, really = "your keys put you here", "really here"
	const start, stop, push = "start: pulled back", "stop: dragged on", "push: corrected"
	// The labels of one card come after those of the card before.
	wanted := map[string][]string{
		"latency":           {keys},
		"prediction":        {keys, start, stop, keys},
		"reconciliation":    {start, stop, push, really, push, really},
		"interpolation":     {"jump", really, "steady", really, "steady", really},
		"peekers-advantage": {"sees the holder", "sees nobody", really},
		"rollback":          {"starts with a jump", "steady"},
		"reliability":       {"steady", really, "jump", really},
	}
	p := openOffline(t, browsertest.Laptop)
	noteTexts(p)
	for _, l := range allLessons {
		if wanted[l.id] == nil {
			continue
		}
		seeExperiment(p, l)
		texts := browsertest.Eval[[]string](p, fmt.Sprintf(`(scrub => {
			written.length = 0;
			scrub.value = %v;
			scrub.dispatchEvent(new Event("input"));
			return written;
		})(document.querySelector("#%s .controls input"))`, l.playback.still.Seconds(), l.id))
		labels := slices.DeleteFunc(texts, func(text string) bool {
			return strings.HasSuffix(text, " units") || slices.ContainsFunc(l.playback.subjects, func(s subject) bool { return s.Name == text })
		})
		if !slices.Equal(labels, wanted[l.id]) {
			t.Errorf("%s has the labels %q, want %q", l.id, labels, wanted[l.id])
		}
	}
}
