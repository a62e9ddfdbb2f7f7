package web

import (
	"testing"

	"github.com/netlab/netlab/internal/dev/browsertest"
)

const (
	twoStanding = "players = 2\nscript = 'stop'\n[[variant]]\nmodel = 'reconciled'"
	cardInView  = `(b => b.top >= 0 && b.bottom <= innerHeight)(document.querySelector(".field").getBoundingClientRect())`
)

func openOn(t *testing.T, device browsertest.Device, source string) *browsertest.Page {
	page := browsertest.OpenOn(t, device, serve(t, must(New(scenarioOf(source)))))
	page.Wait(playing)
	browsertest.Eval[bool](page, `import("./lab.js").then((module) => (window.lab = module, true))`)
	return page
}

func TestEveryControlIsOnTopAndAsksForSomethingWithACardInView(t *testing.T) {
	if testing.Short() {
		t.Skip("tries every control on every device")
	}
	for _, device := range browsertest.Devices {
		t.Run(device.Name, func(t *testing.T) {
			page := openOn(t, device, twoStanding)
			page.Screenshot("live-lab-" + device.Name)
			browsertest.Eval[int](page, `{
				const send = WebSocket.prototype.send;
				WebSocket.prototype.send = function (text) { asked += JSON.parse(text).do !== "read"; send.call(this, text); };
				window.asked = 0;
			}`)
			page.CheckControls(":not(summary)", `asked, document.getElementById("whole").checked`)
			page.Spot("#bugs", 0.5, 0.5)
			if !browsertest.Eval[bool](page, cardInView) {
				t.Error("the card is out of view at the last setting")
			}
		})
	}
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
	page.Wait("lab.screens[0].drawnWith?.width === lab.screens[0].scene.width")
	browsertest.Eval[int](page, "(window.start = lab.screens[0].view.drawn).length")
	page.Press(page.Spot(".field canvas", 0.5, 0.98))
	page.Wait(`(({ scene, view }) => scene.bodies.some(({ owner }, i) => owner === 0 && view.drawn[3 * i + 2] > start[3 * i + 2]))(lab.screens[0])`)
	page.Wait(`document.getElementById("driver").textContent.startsWith("You")`)
}
