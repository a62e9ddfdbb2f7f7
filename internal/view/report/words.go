package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// absent stands for a figure that does not apply or has no samples.
const absent = "-"

// decimal rounds v, but never to zero: "0.0" would claim that nothing happened.
func decimal(v float64, places int) string {
	if least := math.Pow10(-places); v > 0 && v < least/2 {
		return "<" + strconv.FormatFloat(least, 'f', places, 64)
	}
	return strconv.FormatFloat(v, 'f', places, 64)
}

// trimmed is for settings, which are round numbers as a rule.
func trimmed(v float64) string { return strconv.FormatFloat(v, 'f', -1, 32) }

// lookUp formats a figure of m, named as for Metrics.Get.
func lookUp(m result.Metrics, name string, places int) string {
	if v, ok := m.Get(name); ok {
		return decimal(v, places)
	}
	return absent
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func title(p *plan.Plan) string { return cmp.Or(p.Title, p.Name) }

// notes returns each different note once, after the variants that it is about unless that is all of several.
func notes(r *result.Results) []string {
	var lines []string
	about := map[string][]string{}
	for _, v := range r.Variants {
		for _, note := range v.Notes {
			if about[note] == nil {
				lines = append(lines, note)
			}
			about[note] = slices.Compact(append(about[note], v.Name))
		}
	}
	for i, note := range lines {
		if len(about[note]) < len(r.Variants) {
			lines[i] = strings.Join(about[note], ", ") + ": " + note
		}
	}
	return lines
}

func budgetName(b plan.Budget) string {
	if whose := cmp.Or(b.Group, b.Variant); whose != "" {
		return b.Text + " for " + whose
	}
	return b.Text
}

// placesOf returns the decimals that suit a figure.
func placesOf(figure string) int {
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

func figureText(figure string, v float64) string {
	if math.IsNaN(v) {
		return absent
	}
	return decimal(v, placesOf(figure))
}

// figureWords splits "input_delay_ms.p95" into "input delay" and "p95".
func figureWords(figure string) (name, statistic string) {
	name, statistic, _ = strings.Cut(figure, ".")
	for _, unit := range []string{"_ms", "_pct", "_kbps", "_pps", "_ticks", "_per_min"} {
		name = strings.TrimSuffix(name, unit)
	}
	return strings.ReplaceAll(name, "_", " "), statistic
}

func figureHeading(figure string) heading {
	name, statistic := figureWords(figure)
	h := heading{Lower: name, Unit: strings.TrimSpace(statistic + " " + budget.Unit(figure))}
	if i := strings.LastIndex(name, " "); i >= 0 {
		h.Upper, h.Lower = name[:i], name[i+1:]
	}
	return h
}
