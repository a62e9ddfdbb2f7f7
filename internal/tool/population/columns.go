package population

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/lab/link"
)

// Reading settles what a sessions file leaves open. The zero value settles nothing.
type Reading struct {
	// Columns and Units are by role: rtt, jitter, loss or weight.
	Columns, Units   map[string]string
	By               []string
	JitterAs, LossAs string
}

var (
	// In this order, since "ping jitter" and "ping loss" are no round trips.
	roles    = []string{"jitter", "loss", "weight", "rtt"}
	headings = map[string]*regexp.Regexp{
		"jitter": regexp.MustCompile(`jitter|\b(std ?dev|stdev|mdev)\b`),
		"loss":   regexp.MustCompile(`loss\b`),
		"weight": regexp.MustCompile(`\bweights?\b`),
		"rtt":    regexp.MustCompile(`\b(rtt|round ?trip|latency|ping|delay|lag)\b`),
	}
	saysOneWay   = regexp.MustCompile(`\b(one ?way|each way)\b`)
	saysPercent  = regexp.MustCompile(`(?i)%|pct|percent`)
	saysFraction = regexp.MustCompile(`\b(fraction|frac)\b`)

	timeUnits = map[string]time.Duration{"s": time.Second, "ms": time.Millisecond, "us": time.Microsecond, "ns": time.Nanosecond}
)

// A jitterMeaning turns a file's jitter into that of one direction. The two directions vary independently, so their variances add.
type jitterMeaning struct {
	words  string
	factor float64
	shape  link.Shape
}

var jitterMeanings = map[string]jitterMeaning{
	"sd":         {"the round trip's standard deviation", 1 / math.Sqrt2, link.Normal},
	"difference": {"the mean difference between successive round trips", math.SqrtPi / 2 / math.Sqrt2, link.Normal},
	"one-way-sd": {"each direction's standard deviation", 1, link.Normal},
	"range":      {"the most that each direction strays either side of its mean", 1, link.Uniform},
}

// Check refuses a word that means nothing.
func (o Reading) Check() error {
	var err error
	check := func(flag, what, word string, known ...string) {
		if err == nil && !slices.Contains(known, word) {
			err = fmt.Errorf("%s: there is no %s %q; use %s", flag, what, word, strings.Join(known, ", "))
		}
	}
	check("--jitter-as", "meaning", cmp.Or(o.JitterAs, "sd"), slices.Sorted(maps.Keys(jitterMeanings))...)
	check("--loss-as", "meaning", cmp.Or(o.LossAs, "one-way"), "round-trip", "one-way")
	for _, role := range slices.Sorted(maps.Keys(o.Columns)) {
		check("--column", "role", role, roles...)
	}
	for _, role := range slices.Sorted(maps.Keys(o.Units)) {
		check("--unit", "role", role, "rtt", "jitter", "loss")
		if role == "loss" {
			check("--unit", "unit", o.Units[role], "percent", "fraction")
		} else {
			check("--unit", "unit", o.Units[role], "s", "ms", "us", "ns")
		}
	}
	return err
}

// column is nil for a role that the file lacks.
type column struct {
	index  int
	label  string
	number func(cell string) (float64, time.Duration, bool)
	// unit is for times. It is assumed if neither the heading nor a flag names it.
	unit    time.Duration
	assumed bool
}

type layout struct {
	rtt, jitter, loss, weight *column
	by, unused                []int
}

func named(sheet *capture.Sheet, name string) (int, error) {
	for i, heading := range sheet.Headings {
		if strings.EqualFold(name, heading) || name == strconv.Itoa(i+1) {
			return i, nil
		}
	}
	return 0, spell.Check("column", name, sheet.Headings)
}

func (o Reading) layout(sheet *capture.Sheet) (l layout, err error) {
	taken, found := map[int]bool{}, map[string]*column{}
	take := func(role string, i int) {
		unit := cmp.Or(timeUnits[o.Units[role]], sheet.Unit(i))
		taken[i], found[role] = true, &column{i, sheet.Label(i), sheet.Numbers(i), cmp.Or(unit, time.Millisecond), unit == 0}
	}
	for _, role := range roles {
		if name, given := o.Columns[role]; given && name != "none" {
			i, err := named(sheet, name)
			if err != nil {
				return l, fmt.Errorf("--column %s: %w", role, err)
			}
			take(role, i)
		}
	}
	for _, role := range roles {
		if _, given := o.Columns[role]; given {
			continue
		}
		for i := range sheet.Headings {
			words := sheet.Words(i)
			if taken[i] || !headings[role].MatchString(words) || role == "rtt" && saysOneWay.MatchString(words) {
				continue
			}
			if first := found[role]; first != nil {
				return l, fmt.Errorf("%s and %s could both be the %s: choose one with --column %[3]s=HEADING", first.label, sheet.Label(i), role)
			}
			take(role, i)
		}
	}
	l = layout{rtt: found["rtt"], jitter: found["jitter"], loss: found["loss"], weight: found["weight"]}
	if l.rtt == nil {
		return l, fmt.Errorf("no heading of %.40q names a round trip: say which with --column rtt=HEADING", sheet.Headings[:min(12, len(sheet.Headings))])
	}
	if l.jitter != nil && l.jitter.assumed {
		l.jitter.unit = l.rtt.unit
	}
	for _, name := range o.By {
		i, err := named(sheet, name)
		if err != nil {
			return l, fmt.Errorf("--by: %w", err)
		}
		taken[i], l.by = true, append(l.by, i)
	}
	for i := range sheet.Headings {
		if !taken[i] {
			l.unused = append(l.unused, i)
		}
	}
	return l, nil
}

func (c *column) inUnit() string {
	text := c.label + ", in " + strings.TrimPrefix(c.unit.String(), "1")
	if c.assumed {
		text += " unless a cell says otherwise (assumed; --unit changes it)"
	}
	return text
}

// describe says how each column was read, a sentence each.
func (l layout) describe(sheet *capture.Sheet, s *Sessions, lossUnit string) []string {
	jitter, loss := "no column, so the scenario's link gives it", "no column, so the scenario's link gives it"
	weight := "no column, so every session counts alike"
	if l.jitter != nil {
		jitter = fmt.Sprintf("%s, as %s (--jitter-as)", l.jitter.inUnit(), s.jitter.words)
	}
	if l.loss != nil {
		way := "of round trips, shared between the two directions"
		if s.lossOneWay {
			way = "of the packets in each direction"
		}
		loss = fmt.Sprintf("%s, as a %s %s (--loss-as)", l.loss.label, strings.Replace(lossUnit, "percent", "percentage", 1), way)
	}
	if l.weight != nil {
		weight = l.weight.label
	}
	lines := []string{"Round trip: " + l.rtt.inUnit() + ".", "Jitter: " + jitter + ".", "Loss: " + loss + ".", "Weight: " + weight + "."}
	list := func(title string, columns []int) {
		var labels []string
		for _, i := range columns {
			labels = append(labels, sheet.Label(i))
		}
		if labels != nil {
			lines = append(lines, title+": "+strings.Join(labels, "; ")+".")
		}
	}
	list("Groups", l.by)
	list("Not used", l.unused)
	return lines
}
