package browsertest

import (
	"fmt"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// CheckControls fails unless each enabled, visible control that matches a CSS selector is the top element at its own centre,
// and using it changes the value of state, a JavaScript expression. The state must stand still while nothing is used.
// Links and chosen radio buttons are only reached, not used.
func (p *Page) CheckControls(selector, state string) {
	p.t.Helper()
	all := fmt.Sprintf(`[...document.querySelectorAll("button, input, select, summary, a[href]")].filter(e => e.matches(%q))`, selector)
	state = "JSON.stringify([" + state + "])"
	count := Eval[int](p, all+".length")
	if count == 0 {
		p.t.Fatalf("no control matches %s", selector)
	}
	for i := range count {
		control := fmt.Sprintf("%s[%d]", all, i)
		if !Eval[bool](p, fmt.Sprintf(`(e => !!e?.checkVisibility() && !e.matches(":disabled"))(%s)`, control)) {
			continue
		}
		centre := p.spot(control, 0.5, 0.5)
		if Eval[bool](p, control+`.matches("a, [type=radio]:checked")`) {
			continue
		}
		name, before := Eval[string](p, control+".cloneNode().outerHTML"), Eval[string](p, state)
		p.use(control, centre)
		deadline := time.Now().Add(patience / 6)
		// A late answer to the control before may have disabled this one meanwhile, and a control may load the page again.
		for await[string](p, "reading "+state, state) == before && !await[bool](p, "reading "+name, "!!"+control+`?.matches(":disabled")`) {
			if time.Now().After(deadline) {
				p.t.Fatalf("using %s changes nothing", name)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func (p *Page) use(control string, centre [2]float64) {
	p.t.Helper()
	switch Eval[string](p, control+`.type ?? ""`) {
	case "range":
		farSide := Eval[float64](p, "(e => e.value - e.min < (e.max - e.min) / 2 ? 0.7 : 0.3)("+control+")")
		p.Press(p.spot(control, farSide, 0.5))
	case "select-one": // its menu is no part of the page, so keys work it
		key := kb.ArrowUp
		if Eval[bool](p, "(e => (e.focus(), [...e.options].some(o => o.index > e.selectedIndex && !o.disabled && !o.hidden)))("+control+")") {
			key = kb.ArrowDown
		}
		p.Keys(key)
	default:
		p.Press(centre)
	}
}
