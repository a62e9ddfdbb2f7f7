// Package words formats figures, and has the phrases that several reports share.
package words

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// Absent stands for a figure that does not apply or has no samples.
const Absent = "-"

// Decimal rounds v, but never to zero: "0.0" would claim that nothing happened.
func Decimal(v float64, places int) string {
	if least := math.Pow10(-places); v > 0 && v < least/2 {
		return "<" + strconv.FormatFloat(least, 'f', places, 64)
	}
	return strconv.FormatFloat(v, 'f', places, 64)
}

// Percent formats a part's share of a whole.
func Percent[N int | int64](part, whole N, places int) string {
	if whole == 0 {
		return Absent
	}
	return Decimal(100*float64(part)/float64(whole), places)
}

// Trimmed formats a setting, which is a round number as a rule, with no needless decimals.
func Trimmed(v float64) string { return strconv.FormatFloat(v, 'f', -1, 32) }

// LookUp formats a figure of m, named as for Metrics.Get.
func LookUp(m result.Metrics, name string, places int) string {
	if v, ok := m.Get(name); ok {
		return Decimal(v, places)
	}
	return Absent
}

// Counted returns "1 player" or "2 players".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Title returns a scenario's title, or else its name.
func Title(p *plan.Plan) string { return cmp.Or(p.Title, p.Name) }

// Places returns the decimals that suit a figure.
func Places(figure string) int {
	switch unit := budget.Unit(figure); {
	case strings.HasSuffix(figure, ".n"):
		return 0
	case unit == "":
		return 3
	case unit == "units":
		return 2
	}
	return 1
}

// FigureText formats the value of a figure. NaN is absent.
func FigureText(figure string, v float64) string {
	if math.IsNaN(v) {
		return Absent
	}
	return Decimal(v, Places(figure))
}

// SplitFigure splits "input_delay_ms.p95" into "input delay" and "p95".
func SplitFigure(figure string) (name, statistic string) {
	name, statistic, _ = strings.Cut(figure, ".")
	for _, unit := range []string{"_ms", "_pct", "_kbps", "_pps", "_ticks", "_per_min"} {
		name = strings.TrimSuffix(name, unit)
	}
	return strings.ReplaceAll(name, "_", " "), statistic
}

// AllFigures names every number, and every statistic of every spread.
func AllFigures() (figures []string) {
	for _, m := range metric.All {
		figures = append(figures, m.Figures()...)
	}
	return figures
}

// Each returns the word for each item.
func Each[T any](items []T, word func(T) string) (words []string) {
	for _, item := range items {
		words = append(words, word(item))
	}
	return words
}

// Listed returns "a, b and c", and counts what a sentence has no room for.
func Listed(words []string) string {
	const most = 6
	if len(words) > most {
		words = append(slices.Clone(words[:most-1]), fmt.Sprintf("%d more", len(words)-most+1))
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}
