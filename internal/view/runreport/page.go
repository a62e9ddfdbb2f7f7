package runreport

import (
	"embed"
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/answer"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/headline"
	"github.com/netlab/netlab/internal/view/links"
	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/internal/view/player"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/topic"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// templates has report.html, which lists the sections, and a file for each.
//
//go:embed templates
var templates embed.FS

// runPage is what the templates see.
type runPage struct {
	Plan *plan.Plan
	// PacketsKnown is false for results from logs. OwnUnits and AnyProgram are true if they are true of any variant.
	PacketsKnown, OwnUnits, AnyProgram      bool
	Title, Conditions                       string
	Notes                                   []string
	Columns, PlayerColumns, WorstColumns    headline.Columns
	Budgets, Groups, Stalls, Stages, Server table.Table
	Connections, Desyncs, Peeks, Events     table.Table
	Glossary                                [][2]string
	Variants                                []pageVariant
	Pictures, EventPictures                 []page.Picture
	Measures                                []measureRow
	Scenario                                string
	Playback                                *player.Playback
	// Uncharted says why a chart is not there.
	Uncharted []string
	Answer    answer.Answer
	// Relayed names the variants whose peers talk through the server.
	Relayed string
}

type pageVariant struct {
	result.Variant
	Color, Summary string
	SpikeTable     table.Table
	Worst          []markedCell
}

// LinkTable sums up the variant's links.
func (v pageVariant) LinkTable() links.Table { return links.NewTable(v.Links) }

type measureRow struct {
	metric.Measure
	Cells []measureCell
}

// measureCell is a number or a spread's mean, and the rest of the spread.
type measureCell struct {
	Figure  string
	Details []string
}

func renderPage(o opening, clips []film.Clip, pictures, eventPictures []page.Picture) ([]byte, error) {
	p, r := o.plan, o.results
	scenario, err := page.Indented(r.Scenario)
	if err != nil {
		return nil, err
	}
	data := runPage{
		Plan: p, Title: words.Title(p), Conditions: words.Conditions(p), Scenario: scenario,
		Notes: slices.Concat(allNotes(r), p.Warnings), Answer: o.Answer, Relayed: relayed(p),
		Columns: headline.Main.ShownFor(r), PlayerColumns: headline.ForPlayers(r), WorstColumns: o.columns,
		Connections: connectionTable(r),
		Budgets:     budgetTable(p, r), Groups: groupTable(p, r), Peeks: peekTable(p, r), Stalls: stallTable(r),
		Server: serverTable(r), Events: eventTable(r), Desyncs: desyncTable(r), Measures: measureRows(r),
		Stages: stageTable(r.Variants), Glossary: stageGlossary(r), Pictures: pictures, EventPictures: eventPictures,
		PacketsKnown: packetsKnown(r),
		OwnUnits:     slices.ContainsFunc(r.Variants, result.Variant.OwnUnits),
		AnyProgram:   slices.ContainsFunc(r.Variants, result.Variant.IsProgram),
	}
	for _, t := range topic.All {
		if rows, why := topicRows(t, p, r); len(rows) == 0 {
			data.Uncharted = append(data.Uncharted, why)
		}
	}
	for i, c := range chart.VariantColors(r.Variants) {
		v := r.Variants[i]
		data.Variants = append(data.Variants, pageVariant{v, chart.CSS(c), words.VariantLine(p, v.Name), spikeTable(p, v), o.marked(&r.Variants[i])})
	}
	if len(clips) > 0 {
		data.Playback, err = player.OfRun(p, r.Variants, clips)
		if err != nil {
			return nil, err
		}
		for i, v := range data.Variants {
			for spike := range v.Spikes {
				v.SpikeTable.Rows[spike].Link = data.Playback.LinkTo(i, spike)
			}
		}
	}
	return page.Fill(templates, "report.html", data)
}

// PlayerFigures returns one row of the players' table.
func (p runPage) PlayerFigures(m result.Metrics) []string {
	return p.PlayerColumns.Over(p.Plan, 1).Cells(m)
}

// measureRows leaves out the measures that apply to none of the variants.
func measureRows(r *result.Results) []measureRow {
	var rows []measureRow
	for id, m := range metric.All {
		if !slices.ContainsFunc(r.Variants, func(v result.Variant) bool {
			return plan.Model(v.Model).Has(metric.ID(id)) && v.Knows(m.Name)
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
		return measureCell{Figure: words.LookUp(metrics, m.Name, places)}
	case s.N == 0:
		return measureCell{words.Absent, []string{"no samples"}}
	}
	return measureCell{words.Decimal(s.Mean, places), []string{
		fmt.Sprintf("p50 %s · p95 %s", words.Decimal(s.P50, 1), words.Decimal(s.P95, 1)),
		fmt.Sprintf("p99 %s · max %s", words.Decimal(s.P99, 1), words.Decimal(s.Max, 1)),
		fmt.Sprintf("min %s · n %d", words.Decimal(s.Min, 1), s.N),
	}}
}
