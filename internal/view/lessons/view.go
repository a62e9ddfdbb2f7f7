package lessons

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
)

// view is a lesson with its figures filled in.
type view struct {
	ID, Title                         string
	Scene, Question, Explanation, Try template.HTML
	Choices                           []choiceView
	Playback                          *playbackView
	Charts                            []chartView
	Commands                          []string
	Live                              string
}

type choiceView struct {
	ID           string
	Label, Reply template.HTML
	Right        bool
}

type chartView struct {
	Title, Unit string
	Bars        []barView
}

type barView struct {
	Label        template.HTML
	Value, Color string
	// Share is of the longest bar on its scale.
	Share float64
}

// filler puts figures into texts. It keeps the first error, as there are many texts to a lesson.
type filler struct {
	*bench
	trials []trial
	err    error
}

func (l lesson) view(b *bench) (view, error) {
	if borneOut := l.rule(b.figures); borneOut != l.right {
		return view{}, fmt.Errorf("it teaches the answer %q, but its experiment gives %q", l.right, borneOut)
	}
	f := filler{bench: b, trials: l.trials}
	v := view{
		ID: l.id, Title: l.title, Live: liveAddress(l.live), Playback: f.playback(l.playback),
		Scene: f.text(l.scene), Question: f.text(l.question), Explanation: f.text(l.explanation), Try: f.text(l.try),
	}
	for _, c := range l.choices {
		v.Choices = append(v.Choices, choiceView{c.id, f.text(c.label), f.text(c.reply), c.id == l.right})
	}
	for _, c := range l.charts {
		v.Charts = append(v.Charts, f.chart(c, l.charts))
	}
	for _, t := range l.trials {
		v.Commands = append(v.Commands, t.command())
	}
	v.Commands = append(v.Commands, l.ownCommands...)
	return v, f.err
}

func liveAddress(sets []string) string {
	values := url.Values{}
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		values.Set(key, value)
	}
	return "/#" + values.Encode()
}

func (f *filler) figure(key string) float64 {
	value, ok := f.figures[key]
	if !ok {
		f.err = cmp.Or(f.err, fmt.Errorf("its experiment has no figure %s", key))
	}
	return value
}

func (f *filler) text(source string) template.HTML {
	var text strings.Builder
	t, err := template.New("").Funcs(template.FuncMap{
		"n":  func(key string) string { return number(f.figure(key), 0) },
		"n1": func(key string) string { return number(f.figure(key), 1) },
	}).Parse(source)
	if err == nil {
		err = t.Execute(&text, nil)
	}
	f.err = cmp.Or(f.err, err)
	return template.HTML(text.String())
}

// chart draws c on one scale with all of its lesson's charts in the same unit.
func (f *filler) chart(c barChart, all []barChart) chartView {
	v := chartView{Title: c.title, Unit: c.unit}
	longest, decimals := 0.0, 0
	for _, other := range all {
		for _, b := range other.bars {
			if other.unit == c.unit {
				longest = max(longest, f.figure(b.figure))
			}
		}
	}
	if longest < 100 {
		decimals = 1
	}
	for _, b := range c.bars {
		trial, _, _ := strings.Cut(b.figure, "/")
		color := f.colorOf(trial)
		if b.yardstick {
			color = chart.CSS(chart.Grey)
		}
		value := f.figure(b.figure)
		v.Bars = append(v.Bars, barView{
			f.text(b.label), number(value, decimals), color, value / cmp.Or(longest, 1),
		})
	}
	return v
}

// colorOf returns the colour of a trial's card and of its bars. Other measurements than trials have a plain one.
func (f *filler) colorOf(name string) string {
	var models []plan.Model
	for _, t := range f.trials {
		models = append(models, f.models[t.name])
	}
	i := slices.IndexFunc(f.trials, func(t trial) bool { return t.name == name })
	if i < 0 {
		return chart.CSS(chart.Plain)
	}
	return chart.CSS(chart.Colors(models)[i])
}

// number rounds a figure, but writes an exact zero plainly.
func number(value float64, decimals int) string {
	if value == 0 {
		return "0"
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}
