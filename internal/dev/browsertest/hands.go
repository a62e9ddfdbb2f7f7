package browsertest

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// A Device is a window's size, and whether a finger works it or a mouse.
type Device struct {
	Name          string
	Width, Height int64
	Touch         bool
}

// The devices on which every page must work.
var (
	Laptop  = Device{"laptop", 1366, 650, false}
	Phone   = Device{"phone", 390, 720, true}
	Devices = []Device{Laptop, Phone}
)

// Windows are the sizes in which a page's layout is checked.
var Windows = []Device{
	{Name: "laptop", Width: 1366, Height: 768},
	{Name: "tablet", Width: 1024, Height: 768, Touch: true},
	{Name: "upright-tablet", Width: 768, Height: 1024, Touch: true},
	{Name: "upright-phone", Width: 390, Height: 844, Touch: true},
	{Name: "sideways-phone", Width: 844, Height: 390, Touch: true},
	{Name: "small-sideways-phone", Width: 667, Height: 375, Touch: true},
}

// OpenOn is Open on a device.
func OpenOn(t testing.TB, device Device, address string) *Page {
	t.Helper()
	p := Open(t, "about:blank")
	p.touch = device.Touch
	var options []chromedp.EmulateViewportOption
	if device.Touch {
		options = append(options, chromedp.EmulateTouch)
	}
	p.Do(chromedp.EmulateViewport(device.Width, device.Height, options...), chromedp.Navigate(address))
	return p
}

func call[P any](p *Page, command cdp.Command[P, cdp.Empty], params P) {
	p.t.Helper()
	run(p, command.Method, func(ctx context.Context, tab *chromedp.Target) (cdp.Empty, error) {
		return cdp.Call(ctx, tab, command, params)
	})
}

// Dark turns the system's theme dark.
func (p *Page) Dark() {
	p.t.Helper()
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}})
}

// Spot scrolls the element with a CSS selector into view, and returns the place that is a share of the way across and down it.
// It fails if something else lies there.
func (p *Page) Spot(selector string, across, down float64) [2]float64 {
	p.t.Helper()
	return p.spot(fmt.Sprintf("document.querySelector(%q)", selector), across, down)
}

func (p *Page) spot(element string, across, down float64) [2]float64 {
	p.t.Helper()
	return await[[2]float64](p, "reaching "+element, fmt.Sprintf(`(e => {
		if (!e?.checkVisibility()) return null;
		e.scrollIntoView({ block: "nearest", behavior: "instant" });
		const box = e.getClientRects()[0], x = box.x + box.width * %v, y = box.y + box.height * %v;
		const hit = document.elementFromPoint(x, y);
		if (!e.contains(hit)) throw new Error(e.cloneNode().outerHTML + " lies under " + hit?.cloneNode().outerHTML);
		return [x, y];
	})(%s)`, across, down, element))
}

// Touch puts a finger on a place, until Lift.
func (p *Page) Touch(at [2]float64) {
	p.t.Helper()
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at[0], Y: at[1]}}})
}

// Lift takes the finger off.
func (p *Page) Lift() {
	p.t.Helper()
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

// Press taps a place on a touch device, and clicks it on any other.
func (p *Page) Press(at [2]float64) {
	p.t.Helper()
	if !p.touch {
		p.Do(chromedp.MouseClickXY(at[0], at[1]))
		return
	}
	p.Touch(at)
	p.Lift()
}
