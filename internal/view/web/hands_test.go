package web

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/netlab/netlab/internal/dev/browsertest"
)

const (
	twoStanding = "players = 2\nscript = 'stop'\n[[variant]]\nmodel = 'reconciled'"
)

func openOn(t *testing.T, device browsertest.Device, source string) *browsertest.Page {
	page := browsertest.OpenOn(t, device, serve(t, must(New(scenarioOf(source)))))
	page.Wait(playing)
	browsertest.Eval[bool](page, `import("./lab.js").then((module) => (window.lab = module, true))`)
	return page
}

func TestThePadMovesTheAvatarOnADarkPhone(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	page := openOn(t, browsertest.Phone, twoStanding)
	page.Dark()
	page.Wait(`getComputedStyle(document.body).backgroundColor === "rgb(18, 22, 27)"`)
	browsertest.Eval[int](page, "window.start = lab.screens[0].view.drawn[1]")
	page.Touch(page.Spot("#pad", 0.1, 0.5))
	page.Wait("lab.screens[0].view.drawn[1] < start")
	page.Lift()
	page.Screenshot("live-lab-dark")
}

func TestAClickOnTheFieldSendsTheSquadsThatWay(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	page := openOn(t, browsertest.Laptop, "game.name = 'rts'\n"+twoStanding)
	page.Click("#whole")
	page.Wait("lab.screens[0].card.stage?.picture.camera.width >= lab.screens[0].scene.width")
	browsertest.Eval[int](page, "(window.start = lab.screens[0].view.drawn).length")
	page.Press(page.Spot(".game-field canvas", 0.5, 0.98))
	page.Wait(`(({ scene, view }) => scene.bodies.some(({ owner }, i) => owner === 0 && view.drawn[3 * i + 2] > start[3 * i + 2]))(lab.screens[0])`)
	page.Wait(`document.getElementById("driver").textContent.startsWith("You")`)
}

// typeLetter types as a keyboard does. Page.Keys sends a letter's text even after the page has taken its key.
func typeLetter(page *browsertest.Page, letter string) {
	code := "Key" + strings.ToUpper(letter)
	for _, event := range []input.DispatchKeyEventParams{
		{Type: "keyDown", Key: letter, Code: code, Text: letter}, {Type: "keyUp", Key: letter, Code: code},
	} {
		browsertest.Run(page, func(ctx context.Context, tab *chromedp.Target) (cdp.Empty, error) {
			return cdp.Call(ctx, tab, input.DispatchKeyEvent, event)
		})
	}
}

func TestAKeyDoesOneThingWhileAMenuHasTheFocus(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	page := open(t, must(New(scenarioOf(twoStanding+"\n[[variant]]\nmodel = 'naive'"))), "#predict=all&server_inputs=buffered")
	// These are the first letters of "own", "snap", "extrapolate" and "arrival".
	for _, c := range [][2]string{{"predict", "o"}, {"remote", "s"}, {"remote", "e"}, {"server_inputs", "a"}} {
		menu := "document.getElementById('" + c[0] + "')"
		before := browsertest.Eval[string](page, "(e => (e.closest('details')?.toggleAttribute('open', true), e.focus(), e.value))("+menu+")")
		typeLetter(page, c[1])
		if after := browsertest.Eval[string](page, menu+".value"); after != before {
			t.Fatalf("%s turned %s from %q to %q", c[1], c[0], before, after)
		}
		if c[1] == "o" {
			page.Wait(`document.body.classList.contains("outage")`)
		}
	}
	page.Wait(`driver.textContent.startsWith("You")`)
}

func TestASliderMovedAwayAndBackGivesEachPeerItsOwnInputDelay(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	page := open(t, must(New(scenarioOf("variant = [{model = 'lockstep'}, {model = 'rollback'}]"))), "")
	own := browsertest.Eval[string](page, "input_delay_ticks.focus(), input_delay_ticks.ariaValueText")
	page.Keys(kb.ArrowRight)
	page.Wait(`location.hash === "#input_delay_ticks=auto"`)
	page.Keys(kb.ArrowLeft)
	page.Wait(fmt.Sprintf(`location.hash === "" && input_delay_ticks.ariaValueText === %q`, own))
}

func TestALateAnswerLeavesASliderUnderTheFinger(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	page := openOn(t, browsertest.Laptop, twoStanding)
	at := page.Spot("#tick_rate", 0.9, 0.5)
	mouse := func(action input.DispatchMouseEventType) {
		event := input.DispatchMouseEventParams{Type: action, X: at[0], Y: at[1], Button: "left", ClickCount: 1}
		browsertest.Run(page, func(ctx context.Context, tab *chromedp.Target) (cdp.Empty, error) {
			return cdp.Call(ctx, tab, input.DispatchMouseEvent, event)
		})
	}
	mouse("mousePressed")
	page.Wait("tick_rate.valueAsNumber > 60")
	held := browsertest.Eval[string](page, "tick_rate.value")

	// The answer to another change has the old tick rate, since this slider sends nothing until it is let go.
	browsertest.Eval[bool](page, rtt+`.value = 200, `+rtt+`.dispatchEvent(new Event("input"))`)
	page.Wait(`location.hash === "#link.rtt=200ms"`)
	if now := browsertest.Eval[string](page, "tick_rate.value"); now != held {
		t.Fatalf("the answer moved the slider from %s to %s", held, now)
	}
	mouse("mouseReleased")
	page.Wait(fmt.Sprintf(`location.hash.includes("tick_rate=%s")`, held))
}

func TestTheCameraHoldsAWholeArmy(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	page := openOn(t, browsertest.Laptop, "rts")
	// The mobile player's army soon spreads over more than a camera on its leader would show.
	page.Wait(`(({ scene, card: { stage } }) => {
		const spots = scene.bodies.flatMap(({ owner }, body) => (owner === 7 && stage?.spot(body)) || []), down = spots.map(({ y }) => y);
		const inView = spots.every(({ x, y }) => x > 0 && x < stage.width && y > 0 && y < stage.height);
		return inView && Math.max(...down) - Math.min(...down) > 350 * stage?.zoom;
	})(lab.screens[0])`)
}
