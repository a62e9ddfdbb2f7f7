package report

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/view/chart"
)

// limitCharts bounds the points that get a chart.
const limitCharts = 12

func limitChartName(point int) string { return "ping-limit-" + strconv.Itoa(point+1) }

func populationMarks() map[string]string {
	m := map[string]string{PageName: outdir.PageMark, "population.json": "{\n  \"format\": 1,\n  \"sessions\": "}
	for point := range limitCharts {
		markChart(m, limitChartName(point))
	}
	return m
}

// CheckPopulation finds a file that could be in the way of WritePopulation.
func CheckPopulation(dir string) error { return checkAll(dir, populationMarks()) }

// PopulationJSON writes exactly the bytes of population.json.
func PopulationJSON(w io.Writer, r *population.Results) error { return writeJSON(w, r) }

// populationPage is what population.html sees.
type populationPage struct {
	Title, Conditions, Answer       string
	Columns, Notes, Uncharted       []string
	Shares, Groups, Budgets, Limits sheet
	Pictures                        []picture
}

func newPopulationPage(setup *grid.Setup, r *population.Results) populationPage {
	page := populationPage{
		Title: setup.Title, Conditions: counted(r.Sessions, "session"), Answer: populationAnswer(r), Columns: r.Columns, Notes: populationNotes(r),
	}
	varied := func(ending string) bool {
		return slices.ContainsFunc(r.Keys, func(key string) bool { return strings.HasSuffix(key, ending) })
	}
	if !varied("players") && !varied(".count") && !varied("duration") {
		page.Conditions += fmt.Sprintf(" · matches of %s for %s s", counted(setup.Players, "player"), trimmed(setup.Duration.Seconds()))
	}
	page.addSheets(r)
	return page
}

// PopulationTable writes the answer, how the file was read, and the shares.
func PopulationTable(w io.Writer, setup *grid.Setup, r *population.Results) error {
	page := newPopulationPage(setup, r)
	return writeLines(w, slices.Concat([]string{page.Title, page.Conditions, "", page.Answer}, page.Notes,
		titled(page.Shares, page.Groups, page.Limits), []string{"", "How the file was read"}, page.Columns))
}

// WritePopulation puts the page, population.json and the charts into dir.
func WritePopulation(ctx context.Context, dir string, setup *grid.Setup, r *population.Results) error {
	page, b := newPopulationPage(setup, r), batch{marks: populationMarks()}
	for i, point := range r.Points[:min(len(r.Points), limitCharts)] {
		if len(point.Variants) > 0 && len(point.Variants[0].Limits) > 0 {
			b.addChart(limitChartName(i), limitFigure(point, strings.TrimSuffix(page.Conditions+" · "+settingsAt(r, point), " · ")))
		}
	}
	if len(r.Points) > limitCharts {
		page.Uncharted = []string{fmt.Sprintf("Only the first %d settings have a chart; population.json has them all.", limitCharts)}
	}
	b.add("population.json").Stream = func(w io.Writer) error { return PopulationJSON(w, r) }
	page.Pictures = b.pictures
	return b.write(ctx, dir, func() ([]byte, error) { return fillPage("population.html", page) })
}

func settingsAt(r *population.Results, point population.Point) string {
	var settings []string
	for _, key := range r.Keys {
		settings = append(settings, key+"="+point.Set[key])
	}
	return strings.Join(settings, " ")
}

// populationAnswer names the highest share, and says whether sampling error could put another first.
func populationAnswer(r *population.Results) string {
	type candidate struct {
		name string
		population.Variant
	}
	var all []candidate
	for _, point := range r.Points {
		for _, v := range point.Variants {
			if v.OK != nil {
				all = append(all, candidate{strings.TrimSpace(v.Name + " " + settingsAt(r, point)), v})
			}
		}
	}
	if all == nil {
		return "No player could be judged by these budgets."
	}
	best := all[0]
	for _, c := range all {
		if *c.OK > *best.OK {
			best = c
		}
	}
	text := fmt.Sprintf("With %s, %.1f%% of players get an acceptable game (95%% interval: %.1f to %.1f).", best.name, *best.OK, *best.Low, *best.High)
	rivals := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return c.name == best.name || *c.High < *best.Low })
	switch {
	case len(rivals) == 1:
		text += " That is within sampling error of " + rivals[0].name + "."
	case len(rivals) > 1:
		text += fmt.Sprintf(" That is within sampling error of %d others.", len(rivals))
	case len(all) > 1:
		text += " No other does as well."
	}
	if best.Stalled > 0 {
		text += fmt.Sprintf(" But that counts the %.1f%% whose game is slow or often frozen.", 100*float64(best.Stalled)/float64(best.Players))
	}
	return text
}

func populationNotes(r *population.Results) (notes []string) {
	add := func(format string, args ...any) {
		if note := fmt.Sprintf(format, args...); len(notes) < 30 && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	for _, l := range r.LeftOut {
		add("Left out %s, first on line %d: %s.", counted(l.Rows, "row"), l.Lines[0], l.Why)
	}
	for _, point := range r.Points {
		if point.Skipped != "" {
			add("Skipped %s: %s.", settingsAt(r, point), point.Skipped)
		}
		for _, v := range point.Variants {
			if v.Desynced > 0 {
				add("%s desynced in some matches, whose players count as not content.", v.Name)
			}
			if v.Flawed > 0 {
				add("%s meets the budgets for some players whose game has a flaw, such as a freeze. They count as not content.", v.Name)
			}
			for _, b := range v.Budgets {
				if b.Needs != "" {
					add("%s is not held to \"%s\": the measure needs %s.", v.Name, b.Budget, b.Needs)
				} else if 10*b.Unmeasured > b.Judged {
					add("Over a tenth of %s's players miss \"%s\" for want of samples, or by unseen presses or missing players; a longer --duration gives more samples.", v.Name, b.Budget)
				}
			}
		}
	}
	return notes
}

func limitFigure(point population.Point, subtitle string) chart.Figure {
	var models []plan.Model
	for _, v := range point.Variants {
		models = append(models, plan.Model(v.Model))
	}
	lines := chart.Lines{X: chart.Key{Name: "ping limit, ms"}, Legend: []chart.Entry{{Name: "let in", Color: chart.Grey}}}
	var letIn []chart.Reading
	for _, l := range point.Variants[0].Limits {
		lines.X.Labels, lines.X.Numbers = append(lines.X.Labels, trimmed(l.Millis)), append(lines.X.Numbers, l.Millis)
		letIn = append(letIn, chart.Reading{Present: true, Value: l.LetIn})
	}
	// No limit stands one mean step past the last.
	last := slices.Max(lines.X.Numbers)
	lines.X.Labels, lines.X.Numbers = append(lines.X.Labels, "none"), append(lines.X.Numbers, last+last/float64(len(letIn)))
	series := [][]chart.Reading{append(letIn, chart.Reading{Present: true, Value: 100})}
	for i, paint := range chart.Colors(models) {
		v := point.Variants[i]
		var content []chart.Reading
		for _, l := range v.Limits {
			content = append(content, shareReading(l.Share))
		}
		lines.Legend, series = append(lines.Legend, chart.Entry{Name: v.Name, Color: paint}), append(series, append(content, shareReading(v.Share)))
	}
	lines.Views = []chart.View{{Title: "% of players", Series: series}}
	return chart.Figure{
		Title: "Who a ping limit lets in, and how many of them are content", Subtitle: subtitle, Body: lines.Draw,
		Key: "Grey: the share of all players let in. Colours: the share of those who are content, in matches among themselves. Whiskers cover the 95% interval.",
	}
}

func shareReading(s population.Share) chart.Reading {
	if s.OK == nil {
		return chart.Reading{}
	}
	return between(reading(*s.OK), *s.Low, *s.High)
}
