package assets_test

import (
	"encoding/json"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/dev/browsertest"
	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/view/web/assets"
	"github.com/netlab/netlab/lab/game"
)

// start is a built-in scenario's game as it begins.
type start struct {
	Scene  *scene.Scene `json:"scene"`
	Frame  []int32      `json:"frame"`
	Layers scene.Layers `json:"layers"`
}

func startOf(t *testing.T, name string) start {
	s, err := scenario.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.Plan()
	if err != nil {
		t.Fatal(err)
	}
	g := p.Game.New(p.Setup(p.Variants[0]))
	state, drawn := game.NewState(g.Schema(), len(p.Players)), scene.New(g, len(p.Players), 100)
	g.Start(state, new(game.NewRand(1)))
	return start{drawn, drawn.Append(nil, state), scene.LayersOf(p)}
}

// openBench opens testdata/bench.js, which shows five cards and a key.
func openBench(t *testing.T, device browsertest.Device) *browsertest.Page {
	starts := map[string]start{}
	for _, name := range []string{"compare", "duel", "royale", "rts", "shooter", "soccer"} {
		starts[name] = startOf(t, name)
	}
	script, err := assets.Inline("bench.js", os.DirFS("testdata"))
	if err != nil {
		t.Fatal(err)
	}
	var html strings.Builder
	err = template.Must(assets.NewTemplate("bench").Parse(`<!doctype html><meta charset="utf-8">
		<meta name="viewport" content="width=device-width"><style>{{template "colors.css"}}{{template "card.css"}}</style>
		<body style="display: grid; grid-template: 1fr auto / 100%; height: 100vh; margin: 0"><div id="cards"></div><div id="key"></div>
		<script>window.starts = {{.Starts}}</script>{{.Script}}`)).Execute(&html, map[string]any{"Starts": starts, "Script": script})
	path := filepath.Join(t.TempDir(), "bench.html")
	if err == nil {
		err = os.WriteFile(path, []byte(html.String()), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	p := browsertest.OpenOn(t, device, browsertest.FileURL(path))
	p.Wait("window.bench")
	return p
}

// drawing is what bench.show saw a card and its key draw.
type drawing struct {
	Card, Key     []string
	Texts         []text
	Avatars       []area
	Width, Height float64
}

type area struct{ Left, Top, Right, Bottom float64 }

func (a area) meets(b area) bool {
	return a.Left < b.Right && b.Left < a.Right && a.Top < b.Bottom && b.Top < a.Bottom
}

type text struct {
	area
	Text string
	Size float64
}

func show(p *browsertest.Page, name string, options map[string]any) drawing {
	encoded, _ := json.Marshal(options)
	return browsertest.Eval[drawing](p, fmt.Sprintf("bench.show(%q, %s)", name, encoded))
}

func TestWhatACardDraws(t *testing.T) {
	p := openBench(t, browsertest.Phone)

	t.Run("the key has just the symbols that are drawn", func(t *testing.T) {
		always := []string{"bar", "body", "halo"}
		for layer, want := range map[scene.Layer][]string{
			scene.Truth: {"ghost"}, scene.Corrections: {"correction"}, scene.Rollbacks: {"rollback"}, scene.Packets: {"lost", "packet"},
			scene.Shots:  {"counted", "denied", "flash", "judged", "miss", "seen", "shot", "unheard"},
			scene.Orders: {"obeyed", "ordered"}, scene.Range: {"range", "stale"},
		} {
			want = slices.Sorted(slices.Values(slices.Concat(always, want)))
			if d := show(p, "compare", map[string]any{"on": []scene.Layer{layer}}); !slices.Equal(d.Card, want) || !slices.Equal(d.Key, want) {
				t.Errorf("with %s the card draws %v and the key %v, want %v", layer, d.Card, d.Key, want)
			}
		}
		for name, own := range map[string]string{"duel": "flash", "rts": "ordered", "soccer": "goal", "royale": "range"} {
			d := show(p, name, nil)
			unlisted := slices.DeleteFunc(slices.Clone(d.Card), func(symbol string) bool { return slices.Contains(d.Key, symbol) })
			if len(unlisted) > 0 || !slices.Contains(d.Card, own) {
				t.Errorf("%s draws %v, and its key lacks %v", name, d.Card, unlisted)
			}
		}
	})

	t.Run("subjects are named and in view in a crowd", func(t *testing.T) {
		for _, name := range []string{"shooter", "royale"} {
			for _, huddle := range []bool{false, true} {
				d := show(p, name, map[string]any{"subjects": []int{0, 1, 15}, "huddle": huddle, "on": []string{}})
				screen := area{0, 0, d.Width, d.Height}
				names := slices.DeleteFunc(d.Texts, func(x text) bool { return !strings.HasPrefix(x.Text, "player ") })
				if len(names) != 3 || !d.Avatars[0].meets(screen) || !d.Avatars[1].meets(screen) || !d.Avatars[15].meets(screen) {
					t.Fatalf("%s: the names are %v, and the avatars at %v", name, names, d.Avatars[:16])
				}
				for i, n := range names {
					covers := slices.ContainsFunc(d.Avatars, n.meets) || slices.ContainsFunc(names[:i], func(x text) bool { return x.meets(n.area) })
					if covers || n.Left < 0 || n.Top < 0 || n.Right > d.Width || n.Bottom > d.Height {
						t.Errorf("%s, in a huddle %v: %+v covers something or is off the screen", name, huddle, n)
					}
				}
			}
		}
	})

	t.Run("the camera stops at the walls", func(t *testing.T) {
		// In a field of 1,000 by 640, a view 200 wide may show 6 beyond the wall, and one 800 high is centred.
		const moved = `import("netlab/scene.js").then((m) => m.withinWalls(starts.soccer.scene, {x: 480, y: 90, width: 200, height: 800}))`
		if got := browsertest.Eval[struct{ X, Y float64 }](p, moved); got.X != 406 || got.Y != 0 {
			t.Errorf("the camera is at %v", got)
		}
	})

	t.Run("text is large enough and has the score", func(t *testing.T) {
		d := show(p, "soccer", map[string]any{"score": []int{2, 1}})
		if !slices.ContainsFunc(d.Texts, func(x text) bool { return x.Text == "2 : 1" }) {
			t.Errorf("no score in %v", d.Texts)
		}
		if i := slices.IndexFunc(d.Texts, func(x text) bool { return x.Size < 13 }); i >= 0 {
			t.Errorf("%+v is too small", d.Texts[i])
		}
	})
}

func TestTheGameTakesMostOfEachCardAndAnyTwoCanBeSetLarge(t *testing.T) {
	if testing.Short() {
		t.Skip("starts four browsers")
	}
	for device, want := range map[browsertest.Device]string{
		browsertest.Laptop: "b d",
		browsertest.Phone:  "b d",
		{Name: "sideways", Width: 667, Height: 375, Touch: true}: "b d",
		{Name: "tiny", Width: 320, Height: 400, Touch: true}:     "d",
	} {
		t.Run(device.Name, func(t *testing.T) {
			p := openBench(t, device)
			show(p, "compare", nil)
			if strings.Contains(browsertest.Eval[string](p, "bench.shown()"), "b") {
				p.Click(".game-card[aria-label=b] .game-sizer")
			} else {
				p.Click(".game-tabs button:nth-child(3)")
			}
			p.Click(".game-tabs button:nth-child(5)")
			if got := browsertest.Eval[string](p, "bench.shown()"); got != want {
				t.Errorf("the cards shown are %q, want %q", got, want)
			}
			const share = "(({canvas, element}) => canvas.clientHeight / element.clientHeight)(bench.cards.cards[3])"
			if got := browsertest.Eval[float64](p, share); got < 0.6 {
				t.Errorf("the game has %.2f of its card", got)
			}
		})
	}
}

func TestATagCoversNeitherABarNorTheLineOfAnError(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	p := openBench(t, browsertest.Laptop)
	// The avatar is 40 px wide, at 200,100. Its line runs 90 px up, and its bar is 3 px high, 25 px below its centre.
	tag := browsertest.Eval[area](p, `import("netlab/stage.js").then(({ drawScreen }) => {
		const { scene, frame } = starts.compare, canvas = document.body.appendChild(document.createElement("canvas"));
		canvas.style = "position: fixed; width: 400px; height: 200px";
		const { roundRect } = Path2D.prototype, x = frame[1] * scene.step, y = frame[2] * scene.step;
		let tag;
		Path2D.prototype.roundRect = function (left, top, width, height, rounding) {
			tag = { left, top, right: left + width, bottom: top + height }; // it is the last box to be drawn
			roundRect.call(this, left, top, width, height, rounding);
		};
		drawScreen(canvas, {
			scene: { ...scene, players: 1, bodies: scene.bodies.slice(0, 1) }, frame: frame.slice(0, 3), viewer: 1, subjects: [0],
			names: ["somebody"], color: "teal", camera: { x, y, width: 400, height: 200 }, ghosts: [{ body: 0, x, y: y - 90 }],
		});
		return tag;
	})`)
	line, bar, near := area{199, 10, 201, 100}, area{180, 123.5, 220, 126.5}, area{170, 70, 230, 130}
	if tag.meets(line) || tag.meets(bar) || !tag.meets(near) {
		t.Errorf("the tag is at %+v", tag)
	}
}
