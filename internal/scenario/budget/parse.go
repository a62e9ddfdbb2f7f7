// Package budget reads bounds on measures, such as "input_delay_ms.p95 <= 100", and says which variants have their measures.
package budget

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

const longest = 200

var (
	comparison = regexp.MustCompile(`^([^<>= ]+) ?([<>]=) ?([^<>=]+)$`)
	quantity   = regexp.MustCompile(`^(-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?) ?([^0-9., ].*)?$`)

	// otherSpellings are those of a unit in scenario files and in measures' names.
	otherSpellings = map[string][]string{"kbit/s": {"kbit", "kbps"}, "packets/s": {"pps"}, "ticks": {"tick"}}
)

// Parse reads "MEASURE <= VALUE" or "MEASURE >= VALUE". The budget covers everyone.
func Parse(text string) (plan.Budget, error) {
	b := plan.Budget{Text: strings.Join(strings.Fields(text), " ")}
	if len(b.Text) > longest {
		return b, fmt.Errorf("a budget is past the limit of %d characters; shorten it", longest)
	}
	parts := comparison.FindStringSubmatch(b.Text)
	if parts == nil {
		return b, errors.New(`write a budget as MEASURE <= VALUE or MEASURE >= VALUE, such as "down_kbps <= 256", in quotes`)
	}
	b.Figure, b.AtLeast = parts[1], parts[2] == ">="
	err := checkFigure(b.Figure)
	if err == nil {
		b.Limit, err = parseLimit(parts[3], b.Figure)
	}
	return b, err
}

// checkFigure accepts the name of a number, or of a spread and one of its statistics.
func checkFigure(figure string) error {
	name, statistic, dotted := strings.Cut(figure, ".")
	id, known := metric.Find(name)
	if !known {
		var names []string
		for _, m := range metric.All {
			names = append(names, m.Name)
		}
		return spell.Check("measure", name, names)
	}
	switch spread := metric.All[id].Kind == metric.Spread; {
	case spread && dotted:
		return spell.Check("statistic", statistic, metric.Statistics)
	case spread:
		return fmt.Errorf("%s is a distribution; add a statistic, as in %[1]s.p95 (one of %s)", name, strings.Join(metric.Statistics, ", "))
	case dotted:
		return fmt.Errorf("%s is one number and has no statistics; write %[1]s alone", name)
	}
	return nil
}

func parseLimit(text, figure string) (float64, error) {
	parts := quantity.FindStringSubmatch(text)
	id, _ := metric.Of(figure)
	signed := metric.All[id].Signed
	if parts == nil && signed {
		return 0, fmt.Errorf("%q is not a number; write one such as 150 or -0.5", text)
	}
	if parts == nil || text[0] == '-' && !signed {
		return 0, fmt.Errorf("%q is not a number from 0 up; write one such as 1500 or 0.5", text)
	}
	limit, err := strconv.ParseFloat(parts[1], 64)
	if err != nil {
		return 0, fmt.Errorf("%s is too large; give a smaller number", parts[1])
	}
	switch given, unit := parts[2], Unit(figure); {
	case given == "" || given == unit || slices.Contains(otherSpellings[unit], given):
		return limit, nil
	case unit == "":
		return 0, fmt.Errorf("%s has no unit; remove %q", figure, given)
	default:
		return 0, fmt.Errorf("the unit of %s is %q, not %q; give the value in that unit", figure, unit, given)
	}
}

// Unit returns the unit of a budget's figure, or "" if it has none.
func Unit(figure string) string {
	id, statistic := metric.Of(figure)
	if statistic == "n" {
		return ""
	}
	return metric.All[id].Unit
}
