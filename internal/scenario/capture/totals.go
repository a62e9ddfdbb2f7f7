package capture

import (
	"errors"
	"fmt"
	"math"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

// Totals are all that a summary says of a hop's probes. The round trips are in
// milliseconds. Best, Worst and Deviation are NaN if the summary leaves them out.
type Totals struct {
	Sent, Received               int
	Mean, Best, Worst, Deviation float64
}

// figures are a hop's numbers, by mtr's titles for them.
type figures map[string]float64

func (f figures) has(title string) bool {
	_, found := f[title]
	return found
}

// get returns NaN for a figure that the report leaves out.
func (f figures) get(title string) float64 {
	if !f.has(title) {
		return math.NaN()
	}
	return f[title]
}

// counts prefers a report's own counts to its rounded percentage.
func (f figures) counts() (sent, received float64) {
	sent = f.get("Snt")
	if !f.has("Snt") {
		sent = f.get("Rcv") + f.get("Drop")
	}
	switch {
	case f.has("Rcv"):
		return sent, f["Rcv"]
	case f.has("Drop"):
		return sent, sent - f["Drop"]
	}
	return sent, math.Round(sent * (1 - f.get("Loss%")/100))
}

// summaryHop reads the cells under a report's titles. A hop without cells is silent.
func summaryHop(number int, name string, titles, cells []string) (hop, error) {
	h := hop{number: number, name: name, figures: figures{}}
	if len(cells) == 0 {
		return h, nil
	}
	for i, heading := range titles {
		title := mtrTitle(heading)
		if title == "" {
			continue
		}
		if i >= len(cells) {
			return h, fmt.Errorf("hop %d has no %s: copy the whole report", number, title)
		}
		n, ok := sheet.ParseNumber(cells[i])
		if !ok || n.Unit != 0 || n.Value < 0 {
			return h, fmt.Errorf("hop %d has %s for %s: copy the whole report, unchanged", number, excerpt(cells[i]), title)
		}
		h.figures[title] = n.Value
	}
	sent, received := h.figures.counts()
	switch {
	case math.IsNaN(sent+received) || !h.figures.has("Avg"):
		return h, errors.New("the report needs the fields Loss%, Snt and Avg: run mtr without -o")
	case sent > maxProbes:
		return h, errTooManyProbes
	case received < 0 || received > sent || sent != math.Trunc(sent) || received != math.Trunc(received):
		return h, fmt.Errorf("hop %d has %g replies to %g probes: copy the report unchanged", number, received, sent)
	}
	h.answers = received > 0
	return h, nil
}

func (c *Capture) readSummary(text, host string) error {
	read := readMTRReport
	switch {
	case c.Format == WinMTR:
		read = func(text string) (routes, error) { return readWinMTR(text, host) }
	case mtrJSON.MatchString(text):
		read = readMTRJSON
	case mtrCSV.MatchString(text):
		read = readMTRCSV
	}
	all, err := read(text)
	if err != nil {
		return err
	}
	h, err := c.chooseHop(all, host)
	if err != nil {
		return err
	}
	f := h.figures
	sent, received := f.counts()
	t := Totals{int(sent), int(received), f["Avg"], f.get("Best"), f.get("Wrst"), f.get("StDev")}
	longest := float64(maxRTT.Milliseconds())
	if t.Best > t.Mean || t.Mean > t.Worst || max(t.Mean, f["Wrst"], f["StDev"]) > longest {
		return fmt.Errorf("%s, has round trips that no probes could give: Best, Avg and Wrst must be in that order, and under an hour", h)
	}
	// WinMTR rounds its percentage up to a whole one.
	if lost := float64(100 * (1 - received/sent)); math.Abs(lost-f.get("Loss%")) > 1 {
		c.warn("The report says %g%% lost, but its counts give %.1f%%. The counts are used.", f["Loss%"], lost)
	}
	// WinMTR leaves Best at 0 if the first probe is lost. Only on a local network can 0 be true.
	const farthestLocal = 5
	if c.Format == WinMTR && t.Best == 0 && t.Received < t.Sent && t.Mean > farthestLocal {
		t.Best = math.NaN()
	}
	c.note("A summary has no single probes, so the fit cannot know bursts of loss, the jitter's shape, or how the directions differ.")
	if !f.has("StDev") {
		c.note("It has no standard deviation either, so any jitter is a guess from the best and worst round trips.")
	}
	c.Totals = &t
	return nil
}
