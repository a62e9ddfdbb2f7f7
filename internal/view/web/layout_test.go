package web

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/dev/browsertest"
)

// A box is where a card's game is in the window, and the height of the whole card.
type box struct {
	Name                                   string
	Left, Top, Right, Bottom, HeightOfCard float64
}

func gamesShown(page *browsertest.Page) []box {
	return browsertest.Eval[[]box](page, `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))).then(() =>
		[...document.querySelectorAll(".game-card:not([hidden])")].map((card) => {
			const { left, top, right, bottom } = card.querySelector(".game-field").getBoundingClientRect();
			return { name: card.ariaLabel, left, top, right, bottom, heightOfCard: card.offsetHeight };
		}))`)
}

func checkGames(t *testing.T, page *browsertest.Page, window browsertest.Device) {
	t.Helper()
	games := gamesShown(page)
	if len(games) == 0 {
		t.Fatal("no game is shown")
	}
	for _, g := range games {
		inView := g.Left >= 0 && g.Top >= 0 && g.Right <= float64(window.Width) && g.Bottom <= float64(window.Height)
		if height := g.Bottom - g.Top; !inView || g.Right-g.Left < 200 || height < 130 || height < g.HeightOfCard/2 {
			t.Errorf("a game is at %+v", g)
		}
	}
}

func TestTheGamesAreLargeAndEverySettingCanBeReachedInEveryWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("tries every control in every window")
	}
	for _, window := range browsertest.Windows {
		t.Run(window.Name, func(t *testing.T) {
			page := openOn(t, window, "players = 2\nscript = 'stop'")
			checkGames(t, page, window)
			browsertest.Eval[int](page, `{
				const send = WebSocket.prototype.send;
				WebSocket.prototype.send = function (text) { asked += JSON.parse(text).do !== "read"; send.call(this, text); };
				window.asked = 0;
			}`)
			if window.Touch {
				page.Spot("#pad", 0.5, 0.5)
				page.CheckControls("#buttons *", "asked")
			}
			if browsertest.Eval[bool](page, `settings.ariaExpanded === "false"`) {
				page.Click("#settings")
			}
			const folds = `[...document.querySelectorAll("aside details")].map((fold) => fold.open)`
			page.CheckControls("aside section > details > summary", folds)
			page.CheckControls("aside :not(summary, #key *)", "asked, whole.checked")
			checkGames(t, page, window)

			small := browsertest.Eval[[]string](page, `[...document.querySelectorAll("header :is(a, button), aside :is(a, button, select, [type=range])")]
				.filter((e) => e.checkVisibility() && e.offsetHeight < (matchMedia("(any-pointer: coarse)").matches ? 44 : 22)).map((e) => e.id)`)
			if len(small) > 0 {
				t.Errorf("these are too small to hit: %q", small)
			}
			if browsertest.Eval[bool](page, `[document.documentElement, panel].some((e) => e.scrollWidth > e.clientWidth)`) {
				t.Error("the page scrolls sideways")
			}
		})
	}
}

func TestPlayMovesNoGame(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	all := browsertest.Windows
	for _, window := range []browsertest.Device{all[0], all[3], all[4]} {
		t.Run(window.Name, func(t *testing.T) {
			page := openOn(t, window, "players = 2\nvariant = [{model = 'lockstep'}, {model = 'reconciled'}]")
			before := gamesShown(page)
			page.Keys("do")
			page.Wait(`!bot.hidden && document.querySelector(".trouble")`)
			if after := gamesShown(page); !slices.Equal(before, after) {
				t.Errorf("the games moved from %v to %v", before, after)
			}
		})
	}
}

func TestTwoLargeCardsAndTheChosenLayersOutlastARestart(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	page := openOn(t, browsertest.Windows[0], "compare")
	page.Click(`[aria-label="Set predicted large"]`)
	page.Click(".game-tabs button:last-child")
	page.Click("#key summary")
	page.Click("#key [value=truth]")
	page.Click("#key summary")
	browsertest.Eval[int](page, "(window.before = lab.screens).length")
	page.Click("#restart")
	page.Wait(`lab.screens !== before && lab.screens[1].card.stage?.picture.layers.has("truth") === false`)
	games := gamesShown(page)
	if len(games) != 2 || games[0].Name != "predicted" || games[1].Name != "rollback" || games[0].Top != games[1].Top {
		t.Errorf("the games are at %+v", games)
	}
}

func TestAPlayerWhoHasYetToJoinIsToldSo(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds in a browser")
	}
	const late = "duration = '20m'\nplayer = [{name = 'late', join_at = '10m'}, {name = 'early'}]\nvariant = [{model = 'reconciled'}]"
	page := browsertest.Open(t, serve(t, must(New(scenarioOf(late)))))
	browsertest.Eval[bool](page, `import("./lab.js").then((module) => (window.lab = module, true))`)
	page.Wait(`lab.screens[0]?.card.stage?.picture.netMarks.some(({ kind, body }) => kind === "absent" && body === 0)`)
}
