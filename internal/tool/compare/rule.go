package compare

import (
	"errors"
	"regexp"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
)

// Rule is one --fail-on: how far a figure may move in one direction.
type Rule struct {
	Text, Figure string
	// Limit is from 0 up. It is a percentage of the baseline if Relative, and otherwise in the figure's unit.
	Limit           float64
	Falls, Relative bool
}

var ruleForm = regexp.MustCompile(`^([^-+<>= ]{1,80}) ?([-+]) ?([0-9.][^<>=]{0,80})$`)

// ParseRule reads "MEASURE +N%", "MEASURE -N%", or a change in the measure's unit such as "MEASURE +10ms".
func ParseRule(text string) (Rule, error) {
	text = strings.Join(strings.Fields(text), " ")
	parts := ruleForm.FindStringSubmatch(text)
	if parts == nil {
		return Rule{}, errors.New(`write a measure and a change with its sign, in quotes, such as 'remote_delay_ms.p95 +10%', 'remote_delay_ms.p95 +20ms' or 'game_speed -1%'`)
	}
	amount, relative := strings.CutSuffix(parts[3], "%")
	if relative && strings.Trim(amount, "0123456789.eE+- ") != "" {
		return Rule{}, errors.New("write a percentage as a number and %, such as +2.5%")
	}
	// Measures, statistics and units are written as in a budget.
	b, err := budget.Parse(parts[1] + " <= " + amount)
	return Rule{Text: text, Figure: b.Figure, Limit: b.Limit, Falls: parts[2] == "-", Relative: relative}, err
}

// MarshalText gives the rule as it was typed.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.Text), nil }

// brokenBy takes a change that has both of its figures. From 0, any move is beyond every percentage.
func (r Rule) brokenBy(c Change) bool {
	move, limit := *c.By, r.Limit
	if r.Relative && c.Pct == nil {
		limit = 0
	} else if r.Relative {
		move = *c.Pct
	}
	if r.Falls {
		move = -move
	}
	return move > limit
}
