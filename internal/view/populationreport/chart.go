package populationreport

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
)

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
	lines.X.Labels, lines.X.Numbers = append(lines.X.Labels, noLimit), append(lines.X.Numbers, last+last/float64(len(letIn)))
	letIn = append(letIn, chart.Reading{Present: true, Value: 100})
	served := chart.View{Title: "Served, % of all players", Series: [][]chart.Reading{letIn}}
	content := chart.View{Title: "Acceptable, % of those let in", Series: [][]chart.Reading{make([]chart.Reading, len(letIn))}}
	for i, paint := range chart.Colors(models) {
		v := point.Variants[i]
		var ofAll, ofLetIn []chart.Reading
		for _, l := range v.Limits {
			ofAll, ofLetIn = append(ofAll, shareReading(l.ServedShare())), append(ofLetIn, shareReading(l.Share))
		}
		lines.Legend = append(lines.Legend, chart.Entry{Name: v.Name, Color: paint})
		served.Series = append(served.Series, append(ofAll, shareReading(v.Share)))
		content.Series = append(content.Series, append(ofLetIn, shareReading(v.Share)))
	}
	lines.Views = []chart.View{served, content}
	return chart.Figure{
		Title: "How many players a ping limit serves", Subtitle: subtitle, Body: lines.Draw, Parts: lines.Parts(),
		Key: "A player is served if they are let in and get an acceptable game. Whiskers cover the 95% interval.",
	}
}

func shareReading(s population.Share) chart.Reading {
	if s.OK == nil {
		return chart.Reading{}
	}
	return chart.ReadingOf(*s.OK).Between(*s.Low, *s.High)
}
