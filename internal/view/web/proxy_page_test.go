package web

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/netlab/netlab/internal/dev/browsertest"
)

const (
	proxyPreset = `document.getElementById("link.preset").selectedOptions[0].text`
	proxyRTT    = `document.getElementById("link.rtt")`
	cannotReset = `document.querySelector("#reset").disabled`
)

// keepSending has each client send 50 packets a second, until the test ends or stop is called.
func keepSending(t *testing.T, clients []net.Conn) (stop func()) {
	var stopped atomic.Bool
	go func() {
		for ; t.Context().Err() == nil && !stopped.Load(); time.Sleep(20 * time.Millisecond) {
			for _, client := range clients {
				client.Write(make([]byte, 97))
			}
		}
	}()
	return func() { stopped.Store(true) }
}

func openProxyPage(t *testing.T, device browsertest.Device, handler http.Handler) *browsertest.Page {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	page := browsertest.OpenOn(t, device, server.URL)
	page.Wait(proxyRTT)
	return page
}

func linkCell(row, column int) string {
	return fmt.Sprintf(`document.querySelector("tbody").rows[%d]?.cells[%d].textContent`, row, column)
}

// ofClient returns the selector of a part of a client's row, and clientText the expression for that part's text.
func ofClient(client net.Conn, part string) string {
	return fmt.Sprintf(`[data-address="%s"] %s`, client.LocalAddr(), part)
}

func clientText(client net.Conn, part string) string {
	return fmt.Sprintf(`document.querySelector(%q)?.textContent`, ofClient(client, part))
}

func TestTheProxysPageCountsPacketsAndChangesALink(t *testing.T) {
	c, clients := controlled(t)
	keepSending(t, clients)
	page := openProxyPage(t, browsertest.Laptop, c)
	const inForce, packets, lost = 1, 2, 3
	page.Wait(linkCell(1, packets) + " > 10 && " + proxyRTT + `.ariaValueText === "40 ms / 300 ms"`)

	browsertest.Eval[bool](page, "player.focus(), true")
	page.Keys("f")
	page.Wait(proxyRTT + `.ariaValueText === "300 ms"`)
	browsertest.Eval[bool](page, proxyRTT+".focus(), true")
	page.Keys(strings.Repeat(kb.ArrowRight, 4))
	page.Wait(linkCell(2, inForce) + ` === "170 ms, 0% loss"`)
	page.Click("#outage")
	page.Wait(linkCell(2, lost) + " > 0")
	if got := delaysAndLosses(c); got != "20/0 20/0 170/0 170/4" || c.relay.Results().Links[0].Lost > 0 {
		t.Errorf("far's change left the links at %s", got)
	}

	browsertest.Eval[bool](page, `document.getElementById("link.preset").focus(), true`)
	page.Keys("unity/4")
	page.Wait(linkCell(2, inForce) + ` === "100 ± 20 ms, 4% loss"`)
	page.Click("#reset")
	page.Wait(proxyRTT + `.ariaValueText === "300 ms" && ` + proxyPreset + ` === "as in the scenario"`)
}

func TestTheProxysPageCutsAClientAndShowsWhatItsPacketsMet(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for packets to grow old")
	}
	c, clients := controlled(t)
	near, far := clients[0], clients[1]
	stop := keepSending(t, clients)
	page := openProxyPage(t, browsertest.Laptop, c)
	reads := func(client net.Conn, part, text string) {
		t.Helper()
		page.Wait(fmt.Sprintf("%s === %q", clientText(client, part), text))
	}
	// No packet leaves early, and a busy machine may send one late.
	page.Wait("(ms => ms >= 20 && ms < 150)(parseFloat(" + clientText(near, ".up .delay") + "))")
	page.Wait("parseFloat(" + clientText(far, ".down .delay") + ") >= 150")

	page.Click(ofClient(near, "button"))
	reads(near, ".state", "cut off")
	reads(near, ".up .loss", "100.0%")
	reads(near, ".up .delay", "–")
	reads(near, ".down .loss", "–") // the server echoes, and has heard nothing
	reads(far, ".up .loss", "0.0%")
	reads(far, ".state", "")
	const cutLinks = `[...document.querySelectorAll("#links tbody tr")].filter((row) => row.cells[1].textContent === "cut off")`
	page.Wait(cutLinks + `.map((row) => row.cells[0].textContent.includes("near")).join() === "true,true"`)

	page.Click(ofClient(near, "button"))
	page.Wait(cutLinks + ".length === 0")
	reads(near, ".down .loss", "0.0%")
	page.Wait(cannotReset)

	stop()
	reads(far, ".up .loss", "–")
	reads(far, ".down .delay", "–")
}

func TestTheProxysPageFollowsChangesMadeElsewhere(t *testing.T) {
	if testing.Short() {
		t.Skip("starts another browser")
	}
	c, clients := controlled(t)
	var atThePort atomic.Pointer[ProxyControl]
	atThePort.Store(c)
	page := openProxyPage(t, browsertest.Laptop, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		atThePort.Load().ServeHTTP(w, r)
	}))
	for _, step := range []struct {
		route, body, preset string
		canReset            bool
	}{
		{"link", `{"set": {"link.preset": "unity/4g"}}`, "unity/4g", true},
		{"link", `{"set": {"link.up.rate": "1mbit"}}`, "custom", true},
		{"link", `{"set": {"link.preset": "unity/4g"}}`, "unity/4g", true},
		{"link", `{"set": {"link.netem": "delay 7ms"}, "player": "far"}`, "custom", true},
		{"reset", ``, "as in the scenario", false},
		{"outage", `{"for": "1h", "player": "far"}`, "as in the scenario", true},
		{"reset", ``, "as in the scenario", false},
		{"cut", fmt.Sprintf(`{"client": "%s"}`, clients[1].LocalAddr()), "as in the scenario", true},
		{"reset", ``, "as in the scenario", false},
	} {
		ask(c, "POST /api/"+step.route, step.body)
		page.Wait(fmt.Sprintf("%s === %q && %s !== %t", proxyPreset, step.preset, cannotReset, step.canReset))
	}

	// Another proxy takes the port, with other players, and an event that has struck one of them.
	browsertest.Eval[bool](page, "player.focus(), true")
	page.Keys("f")
	next, _ := controlledBy(t, `
		link.preset = "unity/4g"
		warmup = "0s"
		player = [{name = "unused"}, {name = "calm"}, {name = "struck"}]
		event = [{at = "0s", for = "20s", player = "struck", link.rtt = "900ms"}]`)
	atThePort.Store(next)
	page.Wait(`[...player.options].map((option) => option.value).join() === ",calm,struck" && player.value === ""`)
	page.Wait(`document.querySelectorAll("#clients li").length === 2`)
	page.Wait(linkCell(2, 1) + ` === "450 ± 20 ms, 4% loss, in an event"`)
	page.Wait(proxyPreset + ` === "as in the scenario" && network.textContent.includes("200ms / 900ms")`)
	page.Keys(kb.ArrowDown)
	page.Wait(`player.value === "calm" && ` + proxyPreset + ` === "unity/4g"`)
}

func TestTheProxysPageWorksOnEveryDevice(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser for each device")
	}
	for _, device := range browsertest.Windows {
		t.Run(device.Name, func(t *testing.T) {
			c, clients := controlled(t)
			keepSending(t, clients)
			page := openProxyPage(t, device, c)
			page.Click(ofClient(clients[1], "button"))
			page.Wait(clientText(clients[1], ".state") + ` === "cut off"`)
			page.Screenshot("proxy-" + device.Name)
			page.Dark()
			page.Screenshot("proxy-dark-" + device.Name)
			page.Wait(`[...document.querySelectorAll("html, #clients *")].every((e) => e.scrollWidth <= e.clientWidth + 1)`)
			page.CheckControls("#network *", linkCell(0, 1)+", network.innerText")
			page.Click("#reset")
			page.Wait(cannotReset + ` && !document.querySelector(".cut")`)
		})
	}
}
