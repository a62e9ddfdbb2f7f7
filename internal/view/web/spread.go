package web

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// position reads a slider's value as a number: the first, if each direction has its own.
func (c *control) position(value string) *float64 {
	first, _, _ := strings.Cut(value, " ")
	n, err := c.number(first)
	if err != nil {
		return nil
	}
	return &n
}

// gaps returns how far a link slider's value is above yours, for each [[player]] table in which it differs.
func (c *control) gaps(p *plan.Plan, you int) map[string]float64 {
	if !ofLink(c.Key) || c.shorthand == "" {
		return nil
	}
	gaps := map[string]float64{}
	own := c.position(c.readLink(p.Players[you].Link))
	for _, player := range p.Players {
		theirs := c.position(c.readLink(player.Link))
		if own != nil && theirs != nil && *theirs != *own {
			gaps[cmp.Or(player.Group, player.Name)] = *theirs - *own
		}
	}
	return gaps
}

// keepGaps moves the other players' links as far as a value moves yours from where it was in a plan.
func (c *control) keepGaps(s *scenario.Scenario, before *plan.Plan, you int, value string) error {
	for name, gap := range c.gaps(before, you) {
		moved := max(0, *c.position(value)+gap)
		if c.Unit == "%" {
			moved = min(moved, 100)
		}
		text := strconv.FormatFloat(math.Round(moved*1000)/1000, 'f', -1, 64) + c.Unit
		if err := s.Set("player."+name+"."+c.Key, text); err != nil {
			return err
		}
	}
	return nil
}

// reach says which players or cards do not have a value that was chosen for a control, if any.
func (c *control) reach(p *plan.Plan, you int, chosen string) string {
	if ofLink(c.Key) {
		return c.reachAmongPlayers(p, you)
	}
	var with, without []string
	for _, v := range playable(p) {
		switch value := c.valueIn(p, v, you); {
		case value == "":
		case c.same(value, chosen):
			with = append(with, v.Name)
		default:
			without = append(without, v.Name+" ("+value+")")
		}
	}
	return when(without != nil, "Now on "+cmp.Or(strings.Join(with, ", "), "no card")+". Fixed by the scenario: "+strings.Join(without, ", ")+".")
}

func (c *control) reachAmongPlayers(p *plan.Plan, you int) string {
	gaps := c.gaps(p, you)
	var others []string
	for _, player := range p.Players {
		name := cmp.Or(player.Group, player.Name)
		if gaps[name] != 0 {
			others = append(others, name+" "+c.readLink(player.Link))
			delete(gaps, name)
		}
	}
	if others == nil {
		return when(len(p.Paths) > 1 && c.shorthand != "", "Every direct path has this value.")
	}
	return "Others move with you: " + strings.Join(others, ", ") + "."
}

func (c *control) same(a, b string) bool {
	x, y := c.position(a), c.position(b)
	return a == b || x != nil && y != nil && *x == *y
}
