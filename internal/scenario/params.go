package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// The keys of [param] are the user's own. Programs get them, and nothing else does.
const (
	paramTable   = "param"
	paramPrefix  = paramTable + "."
	maxParams    = 256
	maxParamText = 1000
)

var decimal = regexp.MustCompile(`^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$`)

func isParam(path string) bool { return strings.HasPrefix(path, paramPrefix) }

// givenParams returns the settings of [param], in the order of their names.
func (s *Scenario) givenParams() []*setting {
	given := s.top.without(func(path string) bool { return !isParam(path) }).settings
	slices.SortFunc(given, func(a, b *setting) int { return strings.Compare(a.path, b.path) })
	return given
}

func (s *Scenario) newParam(path, text string) (any, error) {
	if !bareKey.MatchString(strings.TrimPrefix(path, paramPrefix)) {
		return nil, errors.New("name a param with letters, digits, - and _; [param] holds no tables")
	}
	if s.top.find(path) == nil && len(s.givenParams()) == maxParams {
		return nil, fmt.Errorf("past the limit of %d params; remove some", maxParams)
	}
	switch {
	case text == "true" || text == "false":
		return text == "true", nil
	case decimal.MatchString(text):
		return paramNumber(text)
	case strings.HasPrefix(text, `"`) && json.Unmarshal([]byte(text), &text) != nil:
		return nil, errors.New(`the quotes are not closed; write text that looks like a number as "5"`)
	}
	return text, checkPlain(text, maxParamText)
}

// paramNumber returns an int64 for a whole number, however it is spelled, so that 2.0 and 2 are one value.
func paramNumber(text string) (any, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, nil
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, errors.New("the number is too large; give a smaller one")
	}
	if n == math.Trunc(n) && math.Abs(n) < 1<<63 {
		return int64(n), nil
	}
	return n, nil
}

// paramText returns a file's value as --set would be given it, with its type kept.
func paramText(node *unstable.Node) (string, error) {
	switch text := valueText(node); {
	case node.Kind == unstable.String:
		return quote(text), nil
	case node.Kind == unstable.Bool, node.Kind != unstable.Array && decimal.MatchString(text):
		return text, nil
	}
	return "", errors.New("a param is a finite number, true, false, or text in quotes")
}

func paramLiteral(value any) string {
	if text, ok := value.(string); ok {
		return quote(text)
	}
	return fmt.Sprint(value)
}

func (r *resolver) params() {
	given := r.givenParams()
	if len(given) == 0 {
		return
	}
	r.plan.Params = map[string]any{}
	var shown plan.Table
	for _, s := range given {
		name := strings.TrimPrefix(s.path, paramPrefix)
		r.plan.Params[name] = r.use(s).value
		shown.Add(name, plan.Literal(paramLiteral(s.value)))
	}
	r.plan.Resolved.Add(paramTable, shown)
	if !r.programMayJoin && !slices.ContainsFunc(r.variantsKept, table.isProgram) {
		r.warnf("[param] has no effect, as only programs read it; add one with --netcode NAME=COMMAND.")
	}
}

func (p *printer) paramTable() {
	given := p.givenParams()
	if len(given) > 0 {
		p.section("[param]", "Passed to programs, and to nothing else.")
	}
	for _, s := range given {
		p.line(strings.TrimPrefix(s.path, paramPrefix)+" = "+paramLiteral(s.value), "")
	}
}
