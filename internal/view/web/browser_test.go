package web

import (
	"context"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/netlab/netlab/internal/dev/browsertest"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/quic"
	"github.com/netlab/netlab/lab/scenarios"
)

func TestMain(m *testing.M) {
	quic.ServeChild() // for the lessons
	os.Exit(m.Run())
}

const (
	playing = `document.querySelector("[data-figure='kbit/s']")?.textContent > 0`
	rtt     = `document.getElementById("link.rtt")`
)

func open(t *testing.T, s *Server, fragment string) *browsertest.Page {
	page := browsertest.Open(t, serve(t, s)+"/"+fragment)
	page.Wait(playing)
	return page
}

func TestAKeyInTheBrowserMovesTheReconciledAvatarBeforeTheNaiveOne(t *testing.T) {
	page := open(t, must(New(scenarioOf("players = 2\nscript = 'stop'"))), "#link.rtt=200ms")
	// The frame in which each screen's own avatar first moves.
	browsertest.Eval[bool](page, `import("./lab.js").then(({ screens }) => {
		window.moved = [];
		screens.forEach((screen, i) => {
			const update = screen.update.bind(screen), x = screen.view.drawn[1];
			let frames = 0;
			screen.update = (view) => { update(view); frames++; if (view.drawn[1] !== x) moved[i] ??= frames; };
		});
		return true;
	})`)
	page.Keys("d")
	page.Wait(fmt.Sprintf("moved[%d] && moved[%d]", naive, reconciled))
	if moved := browsertest.Eval[[]int](page, "moved"); moved[reconciled] >= moved[naive] {
		t.Errorf("the screens moved in frames %v", moved)
	}
	if driver := page.Text("#driver"); !strings.HasPrefix(driver, "You drive") {
		t.Errorf("the page says %q", driver)
	}
}

func TestASliderIsMovedAndUndoneAndTheDownloadedScenarioRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	page := open(t, must(New(scenarioOf("compare"))), "#link.loss=5%25&tick_rate=30")
	runDownload := func(wantRTT time.Duration) {
		t.Helper()
		page.Wait(fmt.Sprintf(`%s.ariaValueText === "%d ms"`, rtt, wantRTT.Milliseconds()))
		text := browsertest.Eval[string](page, `fetch(document.getElementById("download").href).then((r) => r.text())`)
		s := must(scenario.Parse("downloaded.toml", []byte(text)))
		p := must((*scenario.Scenario)(s).Plan())
		if up := p.Players[you].Link.Up.Base; up.Delay != wantRTT/2 || up.Loss != 0.05 || p.Variants[0].TickRate != 30 || p.Duration != 30*time.Second {
			t.Errorf("the download is\n%s", text)
		}
		must(must(match.New((*scenarios.Scenario)(s), "reconciled", 1, match.Hooks{})).Finish())
	}
	browsertest.Eval[bool](page, rtt+".focus(), true")
	page.Keys(strings.Repeat(kb.ArrowRight, 3))
	runDownload(150 * time.Millisecond)
	if driver := page.Text("#driver"); !strings.HasPrefix(driver, "A bot") {
		t.Errorf("the slider's arrows reached the game: %q", driver)
	}
	page.Click("#undo")
	runDownload(120 * time.Millisecond)
	page.Click("#redo")
	runDownload(150 * time.Millisecond)

	// A click sets the slider to its middle, and leaves the arrows to the game.
	page.Click(`[id="link.rtt"]`)
	page.Keys(kb.ArrowLeft)
	page.Wait(`document.getElementById("driver").textContent.startsWith("You")`)
	page.Wait(`Math.abs(parseInt(` + rtt + `.ariaValueText) - 500) <= 10`)
}

// A cutter is a listener whose connections the test can cut.
type cutter struct {
	net.Listener
	line chan context.Context
}

func (c cutter) Accept() (net.Conn, error) {
	conn, err := c.Listener.Accept()
	if err == nil {
		line := <-c.line
		context.AfterFunc(line, func() { conn.Close() })
		c.line <- line
	}
	return conn, err
}

func TestALostConnectionIsShownAndRecoversWithItsSettingsAndAChangeMadeMeanwhile(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the page to connect again")
	}
	line, cut := context.WithCancel(t.Context())
	defer cut()
	listener := cutter{must(net.Listen("tcp", "127.0.0.1:0")), make(chan context.Context, 1)}
	listener.line <- line
	go must(New(scenarioOf("compare"))).Serve(t.Context(), listener)
	page := browsertest.Open(t, "http://"+listener.Addr().String())
	page.Wait(playing)
	page.Click("#bug-heading")
	page.Click(`[value="no-replay"]`)
	page.Wait(`location.hash === "#bug=no-replay"`)
	browsertest.Eval[bool](page, `window.before = document.querySelector(".game-card"), window.shown = "",
		new MutationObserver(() => (shown ||= connection.textContent)).observe(connection, { childList: true }), true`)

	<-listener.line // no connection is accepted until it is back
	cut()
	page.Wait(`!connection.hidden`)
	page.Click(`[id="link.loss"]`)
	listener.line <- t.Context()
	page.Wait(`location.hash.includes("link.loss=2")`)
	page.Wait(`shown.includes("is lost") && connection.hidden && !before.isConnected`)
	if bug := page.Text(".game-head output:not([hidden])"); bug != "no-replay" {
		t.Errorf("the bug is now %q", bug)
	}
}

func TestTitlesNamesAndAGamesPanicAreShownAsText(t *testing.T) {
	const markup = "<img src=x><b>"
	source := fmt.Sprintf("title = %q\ngame.name = 'fragile'\n[[variant]]\nmodel = 'naive'\nname = %[1]q", markup)
	page := open(t, must(New(scenarioOf(source, fragileGame()), fragileGame())), "#link.trace=ping.txt")
	for selector, want := range map[string]string{"#title": markup, ".game-head b": markup, ".game-card pre": "<b>out of cheese</b>"} {
		if text := page.Text(selector); !strings.Contains(text, want) {
			t.Errorf("%s shows %q", selector, text)
		}
	}
	page.Wait(`location.hash === ""`)
}

func TestThePageFitsALaptopAndAProjector(t *testing.T) {
	page := open(t, must(New(scenarioOf("compare"))), "#link.rtt=200ms&link.loss=3%25")
	if os.Getenv("NETLAB_SCREENSHOTS") != "" {
		time.Sleep(chartSlots * slotSpan) // fills the charts
	}
	for _, size := range []struct {
		name          string
		width, height int64
	}{{"live-lab", 1366, 768}, {"live-lab-projector", 1920, 1080}} {
		page.Do(chromedp.EmulateViewport(size.width, size.height))
		cut := browsertest.Eval[[]string](page, `new Promise((done) => setTimeout(done, 300)).then(() =>
			[...document.querySelectorAll("html, aside, .game-card, #charts")].filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
				.map((e) => e.id || e.className || e.tagName))`)
		if len(cut) > 0 {
			t.Errorf("at %v these do not fit: %v", size, cut)
		}
		page.Screenshot(size.name)
	}
}

func TestThePageLeadsToTheLessonsAndBack(t *testing.T) {
	if testing.Short() {
		t.Skip("plays the lessons' experiments again")
	}
	s := must(New(scenarioOf(twoStanding)))
	// The first request runs the experiments, which on a busy machine outlasts the browser's patience.
	s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "http://localhost/lessons/", nil))
	page := open(t, s, "")
	page.Click(".lessons")
	page.Text(`a[href="/"]`)
}

func TestAGameThatPanicsAsItIsMadeIsShownOnItsCard(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	def := fragileGame()
	whole := def.New
	def.New = func(s game.Setup) game.Game {
		if s.TickRate == 30 {
			panic("no cheese at this rate")
		}
		return whole(s)
	}
	s := must(New(scenarioOf("game.name = 'fragile'\nvariant = [{model = 'naive'}]", def), def))
	page := browsertest.Open(t, serve(t, s)+"/#tick_rate=30")
	page.Wait(`document.body.innerText.includes("no cheese at this rate")`)
}
