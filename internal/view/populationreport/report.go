// Package populationreport prints and writes the report of a population.
package populationreport

import (
	"context"
	"embed"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/base/jsonout"
	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
)

//go:embed templates
var templates embed.FS

// maxLimitCharts bounds the points that get a chart.
const maxLimitCharts = 12

func limitChartName(point int) string { return "ping-limit-" + strconv.Itoa(point+1) }

// Files returns the names that a report's files can have.
func Files() []string {
	names := []string{page.Name, "population.json"}
	for point := range maxLimitCharts {
		names = append(names, page.ChartFiles(limitChartName(point))...)
	}
	return names
}

// populationPage is what population.html sees.
type populationPage struct {
	Title, Conditions, Answer       string
	Columns, Notes, Uncharted       []string
	Shares, Groups, Budgets, Limits table.Table
	Pictures                        []page.Picture
}

func newPopulationPage(setup *grid.Setup, r *population.Results) populationPage {
	page := populationPage{
		Title: setup.Title, Conditions: words.Counted(r.Sessions, "session"), Answer: answer(r), Columns: r.Columns, Notes: notes(r),
	}
	varied := func(ending string) bool {
		return slices.ContainsFunc(r.Keys, func(key string) bool { return strings.HasSuffix(key, ending) })
	}
	if !varied("players") && !varied(".count") && !varied("duration") {
		page.Conditions += fmt.Sprintf(" · matches of %s for %s s", words.Counted(setup.Players, "player"), words.Trimmed(setup.Duration.Seconds()))
	}
	page.Conditions += words.InTime(r.Clock)
	page.addTables(r)
	return page
}

// Print writes the answer, how the file was read, and the shares.
func Print(w io.Writer, setup *grid.Setup, r *population.Results) error {
	page := newPopulationPage(setup, r)
	return table.WriteLines(w, slices.Concat([]string{page.Title, page.Conditions, "", page.Answer}, page.Notes,
		table.Titled(page.Shares, page.Groups, page.Limits), []string{"", "How the file was read"}, page.Columns))
}

// Write puts the page, population.json and the charts into the folder.
func Write(ctx context.Context, folder *outdir.Folder, setup *grid.Setup, r *population.Results) error {
	content, b := newPopulationPage(setup, r), new(page.Batch)
	for i, point := range r.Points[:min(len(r.Points), maxLimitCharts)] {
		if len(point.Variants) > 0 && len(point.Variants[0].Limits) > 0 {
			b.AddChart(limitChartName(i), limitFigure(point, strings.TrimSuffix(content.Conditions+" · "+settingsAt(r, point.Set), " · ")))
		}
	}
	if len(r.Points) > maxLimitCharts {
		content.Uncharted = []string{fmt.Sprintf("Only the first %d settings have a chart; population.json has them all.", maxLimitCharts)}
	}
	b.Stream("population.json", func(w io.Writer) error { return jsonout.Indented(w, r) })
	content.Pictures = b.Pictures
	return b.Write(ctx, folder, func() ([]byte, error) { return page.Fill(templates, "population.html", content) })
}

func settingsAt(r *population.Results, set map[string]string) string {
	var settings []string
	for _, key := range r.Keys {
		settings = append(settings, key+"="+set[key])
	}
	return strings.Join(settings, " ")
}

// answer names the highest share, and says whether sampling error could put another first.
func answer(r *population.Results) string {
	choice, found := r.Choose()
	if !found {
		return "No player could be judged by these budgets."
	}
	name := func(c population.Candidate) string { return strings.TrimSpace(c.Name + " " + settingsAt(r, c.Set)) }
	best, rivals := choice.Best, choice.Rivals
	text := fmt.Sprintf("With %s, %.1f%% of players get an acceptable game (95%% interval: %.1f to %.1f).", name(best), *best.OK, *best.Low, *best.High)
	switch {
	case len(rivals) == 1:
		text += " That is within sampling error of " + name(rivals[0]) + "."
	case len(rivals) > 1:
		text += fmt.Sprintf(" That is within sampling error of %d others.", len(rivals))
	case choice.Judged > 1:
		text += " No other does as well."
	}
	if best.Stalled > 0 {
		text += fmt.Sprintf(" But that counts the %.1f%% whose game is slow or often frozen.", 100*float64(best.Stalled)/float64(best.Players))
	}
	return text
}

func notes(r *population.Results) (notes []string) {
	notes = slices.Concat(r.Doubts, words.ClockNotes(r.Clock))
	add := func(format string, args ...any) {
		if note := fmt.Sprintf(format, args...); len(notes) < 30 && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	for _, l := range r.LeftOut {
		add("Left out %s, first on line %d: %s.", words.Counted(l.Rows, "row"), l.Lines[0], l.Why)
	}
	for _, point := range r.Points {
		if point.Skipped != "" {
			add("Skipped %s: %s.", settingsAt(r, point.Set), point.Skipped)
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
		lines.X.Labels, lines.X.Numbers = append(lines.X.Labels, words.Trimmed(l.Millis)), append(lines.X.Numbers, l.Millis)
		letIn = append(letIn, chart.Reading{Present: true, Value: l.LetIn})
	}
	// The mark for "none" stands one average step past the last limit.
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
	return chart.ReadingOf(*s.OK).Between(*s.Low, *s.High)
}
