package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/netlab/netlab/internal/dev/browsertest"
)

// layoutFaults lists what is too wide, too small to read or touch, or scrolls out of sight.
const layoutFaults = `{
	const faults = [], shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
	for (const details of document.querySelectorAll("details.card")) details.open = true;
	if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
	for (const chart of shown(".chart")) {
		const images = [...chart.querySelectorAll("img")].filter((e) => e.checkVisibility());
		if (images.length === 0 || chart.scrollWidth > chart.clientWidth) faults.push(chart.id + " is empty or too wide");
		for (const image of images) {
			const points = parseFloat(/<svg width="([^"]+)/.exec(atob(image.src.split(",")[1]))[1]);
			if (10.5 * image.width / points < 10) faults.push(chart.id + " has letters under 10 pixels");
		}
	}
	for (const table of shown("table")) {
		const frame = table.parentElement;
		frame.scrollLeft = frame.scrollWidth;
		if (frame.scrollLeft === 0) continue;
		const edge = frame.getBoundingClientRect(), name = table.querySelector("tbody :is(.pinned, [scope=row])")?.getBoundingClientRect();
		if (!name || name.left < edge.left - 1 || name.width > edge.width / 2) faults.push("no pinned name in " + table.closest("section").id);
	}
	for (const control of shown("a, button, select, summary, input[type=range]")) {
		const { width, height } = control.getBoundingClientRect();
		if (Math.min(width, height) < 32) faults.push(control.outerHTML.slice(0, 60) + " is too small to touch");
	}
	[...new Set(faults)] }`

func TestEveryReportFitsPhonesAndTablets(t *testing.T) {
	if testing.Short() {
		t.Skip("opens every report on every device")
	}
	dir := t.TempDir()
	t.Chdir(dir)
	if err := os.WriteFile("sessions.csv", []byte("region,rtt_ms\neu,35\nus,50\nasia,210\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var pages []string
	for _, c := range []struct{ page, command string }{
		{"run/report.html", "run outage --duration 12s --variants naive,rollback --players 2 --record --telemetry --budget own_error.p95<=900"},
		{"other/report.html", "run outage --duration 12s --variants naive,rollback --players 2 --rtt 200ms"},
		{"compare/report.html", "compare run other"},
		{"measure/report.html", "measure run/telemetry/naive-1-server.log run/telemetry/naive-1-p1.log run/telemetry/naive-1-p2.log"},
		{"replay/replay.html", "replay show run/replays/naive-1-server.netlog --ghost run/replays/rollback-1-p1.netlog"},
		{"sweep/report.html", "sweep --vary link.rtt=50ms..200ms:50ms --duration 2s --seeds 1 --budget input_delay_ms.mean<=900"},
		{"tune/report.html", "tune --variants reconciled --duration 2s --seeds 2 --vary snapshot_rate=20,30 --vary interp_delay=100ms,200ms --minimize down_kbps"},
		{"population/report.html", "population compare sessions.csv --variants naive --budget input_delay_ms.p95<=150 --by region --duration 2s --matches 20"},
	} {
		if status, stderr := netlab(t.Context(), io.Discard, append(strings.Fields(c.command), "--out", filepath.Dir(c.page))...); status != 0 {
			t.Fatalf("%s exits with %d: %s", c.command, status, stderr)
		}
		pages = append(pages, c.page)
	}
	page := browsertest.OpenOn(t, browsertest.Phone, "about:blank")
	for _, path := range pages {
		page.Do(chromedp.Navigate(browsertest.FileURL(filepath.Join(dir, path))))
		page.Wait(`document.getElementById("clock")?.value !== ""`)
		for _, device := range browsertest.Windows {
			if !device.Touch {
				continue
			}
			page.Do(chromedp.EmulateViewport(device.Width, device.Height, chromedp.EmulateTouch))
			if faults := browsertest.Eval[[]string](page, layoutFaults); len(faults) > 0 {
				t.Errorf("%s on a %s: %q", path, device.Name, faults)
			}
		}
	}
}
