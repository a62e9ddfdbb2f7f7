package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"slices"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/lab/result"
)

// pageFiles has report.html, which lists the sections, and a file for each.
//
//go:embed page
var pageFiles embed.FS

// page is what the templates see.
type page struct {
	Plan                                    *plan.Plan
	Title, Conditions                       string
	Notes                                   []string
	Columns, PlayerColumns                  columns
	Budgets, Groups, Stalls, Stages, Server sheet
	Desyncs, Peeks, Events                  sheet
	Glossary                                [][2]string
	Variants                                []pageVariant
	Pictures                                []picture
	Measures                                []measureRow
	Scenario                                string
	Playback                                *playback
	// Uncharted says why a chart is not there.
	Uncharted  []string
	AnyProgram bool
	Takeaway   takeaway
	// Relayed names the variants whose peers talk through the server.
	Relayed string
	ranking verdict.Ranking
}

type pageVariant struct {
	result.Variant
	Color, Summary string
	SpikeSheet     sheet
}

// picture is a chart on the page.
type picture struct {
	Name, Title string
	svg         *outdir.File
}

// Source embeds the chart, so that the page needs no other file.
func (p picture) Source() template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(p.svg.Data))
}

type measureRow struct {
	metric.Measure
	Cells []measureCell
}

// measureCell is a number or a spread's mean, and the rest of the spread.
type measureCell struct {
	Figure  string
	Details []string
}

func renderPage(p *plan.Plan, r *result.Results, clips []film.Clip, pictures []picture) ([]byte, error) {
	scenario, err := indented(r.Scenario)
	if err != nil {
		return nil, err
	}
	data := page{
		Plan: p, Title: title(p), Conditions: conditions(p), Notes: slices.Concat(allNotes(p, r), p.Warnings),
		Columns: headline.shownFor(r), Pictures: pictures, Measures: measureRows(r), Scenario: scenario,
		Budgets: budgetSheet(p, r), Groups: groupSheet(p, r), Peeks: peekSheet(p, r), Stalls: stallSheet(r), Server: serverSheet(r),
		Events: eventSheet(r), PlayerColumns: playerColumns(r),
		Stages: stageSheet(r.Variants), Glossary: stageGlossary(r), Desyncs: desyncSheet(r), AnyProgram: anyProgram(r.Variants),
	}
	data.Takeaway, data.ranking, data.Relayed = newTakeaway(p, r), verdict.Rank(r.Variants, headline.shownFor(r).figures()), relayed(p)
	summaries := variantSummaries(p, r)
	for _, t := range topics {
		if rows, why := t.rows(p, r); len(rows) == 0 {
			data.Uncharted = append(data.Uncharted, why)
		}
	}
	for i, c := range variantColors(r) {
		v := r.Variants[i]
		data.Variants = append(data.Variants, pageVariant{v, chart.CSS(c), summaries[i], spikeSheet(p, v)})
	}
	if len(clips) > 0 {
		data.Playback, err = newPlayback(p, data.Variants, clips)
		if err != nil {
			return nil, err
		}
	}
	return fillPage("report.html", data)
}

// PlayerFigures returns one row of the players' table.
func (p page) PlayerFigures(m result.Metrics) []string {
	return p.PlayerColumns.over(p.Plan, 1).cells(m)
}

// Figures returns the headline figures of one or more players.
func (p page) Figures(m result.Metrics, players int) []string {
	return p.Columns.over(p.Plan, players).cells(m)
}

func indented(scenario json.RawMessage) (string, error) {
	text, err := json.MarshalIndent(scenario, "", "  ")
	return string(text), err
}

func fillPage(name string, data any) ([]byte, error) {
	t, err := template.New(name).Funcs(template.FuncMap{"links": newLinkTable, "counted": counted}).ParseFS(pageFiles, "page/*")
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = t.Execute(&b, data)
	return b.Bytes(), err
}

// measureRows leaves out the measures that apply to none of the variants.
func measureRows(r *result.Results) []measureRow {
	var rows []measureRow
	for id, m := range metric.All {
		if !slices.ContainsFunc(r.Variants, func(v result.Variant) bool {
			return plan.Model(v.Model).Has(metric.ID(id)) && !unknown(v, metric.ID(id))
		}) {
			continue
		}
		row := measureRow{Measure: m}
		for _, v := range r.Variants {
			row.Cells = append(row.Cells, newMeasureCell(m, v.Metrics))
		}
		rows = append(rows, row)
	}
	return rows
}

func newMeasureCell(m metric.Measure, metrics result.Metrics) measureCell {
	places := 2
	if m.Unit == "" {
		places = 3
	}
	s := metrics[m.Name].Spread
	switch {
	case s == nil:
		return measureCell{Figure: lookUp(metrics, m.Name, places)}
	case s.N == 0:
		return measureCell{absent, []string{"no samples"}}
	}
	return measureCell{decimal(s.Mean, places), []string{
		fmt.Sprintf("p50 %s · p95 %s", decimal(s.P50, 1), decimal(s.P95, 1)),
		fmt.Sprintf("p99 %s · max %s", decimal(s.P99, 1), decimal(s.Max, 1)),
		fmt.Sprintf("min %s · n %d", decimal(s.Min, 1), s.N),
	}}
}
