// Package browsertest drives netlab's pages in headless Chromium, for tests.
//
// A test fails if its page logs an error, throws, or asks for anything beyond this machine.
// With NETLAB_SCREENSHOTS set to a directory, the tests' screenshots are kept there.
package browsertest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience bounds each step. It only ends a test that hangs, so it allows for a very busy machine.
const patience = 90 * time.Second

// Page is one tab of a browser of its own. Its methods stop the test when they fail.
type Page struct {
	t     testing.TB
	tab   context.Context
	touch bool
}

// Open shows an address in a window of a laptop's size, 1366×768, until the test ends.
// Without Chromium it skips the test, or fails it when CI is set.
func Open(t testing.TB, address string) *Page {
	t.Helper()
	browser, closeBrowser := chromedp.NewExecAllocator(context.Background(), options(t)...)
	var seen faults
	tab, closeTab := chromedp.NewContext(browser, chromedp.WithListener(seen.note))
	t.Cleanup(func() {
		for _, fault := range seen.all() {
			t.Errorf("browser: %s", fault)
		}
		closeTab()
		closeBrowser()
	})
	// The browser lives as long as the context of the first call, so that one has no timeout.
	if err := chromedp.Do(tab); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	p := &Page{t: t, tab: tab}
	p.Do(chromedp.EmulateViewport(1366, 768), chromedp.Navigate(address))
	return p
}

// options name no profile, so chromedp makes an empty one and removes it afterwards.
func options(t testing.TB) []chromedp.ExecAllocatorOption {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	return []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.StartTimeout(patience),
		chromedp.Headless,
		chromedp.DisableGPU,
		chromedp.NoFirstRun,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-dev-shm-usage", true),   // a container's is too small
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses root otherwise
	}
}

// FileURL is the address of a page on disk, given its absolute path.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

// Run does any action of chromedp's and returns its value.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	return run(p, "browser", action)
}

func run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
	return value
}

// Eval returns the value of a JavaScript expression, or of the promise that it makes.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Do does actions that have no value, in order.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	Run(p, chromedp.Steps(steps...))
}

// Click waits until the element with a CSS selector is visible, and clicks or taps its middle.
// It fails if something else lies there, since that would take a user's click.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Press(p.Spot(selector, 0.5, 0.5))
}

// Keys presses and releases each key in turn. Package chromedp/kb names those that are no letter.
func (p *Page) Keys(keys string) {
	p.t.Helper()
	run(p, "typing "+keys, chromedp.KeyEvent(keys))
}

// Text waits until the element with a CSS selector is visible, and returns the text that it shows.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return await[string](p, "reading "+selector, fmt.Sprintf("(e => e?.checkVisibility() ? e.innerText : null)(document.querySelector(%q))", selector))
}

// Wait waits until a JavaScript expression is true.
func (p *Page) Wait(condition string) {
	p.t.Helper()
	await[bool](p, "waiting for "+condition, "("+condition+") ? true : null")
}

// await evaluates an expression until it is not null. Unlike chromedp's own waits, it outlives a change of page.
func await[T any](p *Page, what, expression string) T {
	p.t.Helper()
	return run(p, what, func(ctx context.Context, tab *chromedp.Target) (value T, _ error) {
		for {
			found, err := chromedp.Evaluate[*T](expression)(ctx, tab)
			if err == nil && found != nil {
				return *found, nil
			}
			if _, thrown := errors.AsType[*chromedp.ExceptionError](err); thrown || ctx.Err() != nil {
				return value, errors.Join(err, ctx.Err())
			}
			time.Sleep(20 * time.Millisecond)
		}
	})
}

// Screenshot saves the whole page as NAME.png in the directory NETLAB_SCREENSHOTS, if that is set.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("NETLAB_SCREENSHOTS")
	if dir == "" {
		return
	}
	const png = 100 // any lower quality makes a JPEG
	if err := os.WriteFile(filepath.Join(dir, name+".png"), Run(p, chromedp.FullScreenshot(png)), 0o644); err != nil {
		p.t.Fatal(err)
	}
}
