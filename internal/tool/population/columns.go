package population

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario/sheet"
	"github.com/netlab/netlab/lab/link"
)

// Reading settles what a sessions file leaves open. The zero value settles nothing.
type Reading struct {
	sheet.Options
	By               []string
	JitterAs, LossAs string
}

// The roles of the columns, besides those of every table.
const jitterRole, weightRole = "jitter", "weight"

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
	return cmp.Or(
		sheet.CheckWord("--column status", "choice", o.Columns[sheet.Status], "none"),
		sheet.CheckWord("--jitter-as", "meaning", o.JitterAs, slices.Sorted(maps.Keys(jitterMeanings))...),
		sheet.CheckWord("--loss-as", "meaning", o.LossAs, "round-trip", "one-way"),
		o.Options.Check(jitterRole, sheet.Loss, sheet.Sent, sheet.Status, weightRole, sheet.RTT))
}

// layout has nil for a column that the file lacks.
type layout struct {
	table               *sheet.Sheet
	rtt, jitter, weight *sheet.Column
	loss                *sheet.LossColumn
	by                  []*sheet.Column
	// counts may be weights, if the file has none and no flag says so.
	counts []*sheet.Column
}

// mayCountPlayers knows headings such as "users", "player_count" and "n". "player" alone is a name, and "ping_count" counts something else.
func mayCountPlayers(c *sheet.Column) bool {
	const amounts = "count counts cnt n total samples freq frequency share proportion % pct percent percentage"
	if c.Words.Has("players users sessions clients people accounts devices connections matches population dau mau ccu") {
		return !c.Words.Has("id ids per max match lobby")
	}
	return c.Words.Has(amounts) && c.Words.Only(amounts+" of num number unique distinct active player user session client device match sample row rows record records")
}

func (o Reading) layout(t *sheet.Sheet) (l layout, err error) {
	l.table = t
	for _, name := range o.By {
		c, err := t.Named(name)
		if err != nil {
			return l, fmt.Errorf("--by: %w", err)
		}
		l.by = append(l.by, c)
	}
	var errs [4]error
	l.jitter, errs[0] = t.Find(jitterRole, sheet.Headed("jitter"), func(c *sheet.Column) bool { return c.Words.NamesSpread() })
	l.loss, errs[1] = t.FindLoss()
	l.weight, errs[2] = t.Find(weightRole, sheet.Headed("weight weights"))
	l.rtt, errs[3] = t.Find(sheet.RTT, func(c *sheet.Column) bool { return c.Words.NamesRoundTrip() })
	if err := cmp.Or(errs[:]...); err != nil {
		return l, err
	}
	if l.rtt == nil {
		var headings []string
		for _, c := range t.Columns() {
			headings = append(headings, c.Heading)
		}
		return l, fmt.Errorf("no heading of %.40q names a round trip: say which with --column rtt=HEADING", headings[:min(12, len(headings))])
	}
	err = l.rtt.FindUnit(sheet.RTT, time.Millisecond)
	if l.jitter != nil {
		err = cmp.Or(err, l.jitter.FindUnit(jitterRole, l.rtt.Unit))
	}
	if l.weight != nil {
		l.weight.Relative = true
	} else if o.Columns[weightRole] == "" {
		l.counts = t.Free(func(c *sheet.Column) bool { return mayCountPlayers(c) && !slices.Contains(l.by, c) })
	}
	return l, err
}

// describe says how each column was read, a sentence each.
func (l layout) describe(s *Sessions) []string {
	jitter, loss := "no column, so the scenario's link gives it", "no column, so the scenario's link gives it"
	weight := "no column, so every session counts alike"
	if l.jitter != nil {
		jitter = fmt.Sprintf("%s, as %s (--jitter-as)", l.jitter.InUnit(), s.jitter.words)
	}
	if l.loss != nil {
		way := "of round trips, shared between the two directions"
		if s.lossOneWay {
			way = "of the packets in each direction"
		}
		loss = fmt.Sprintf("%s %s (--loss-as)", l.loss.Describe(), way)
	}
	if l.weight != nil {
		weight = l.weight.Label()
	}
	lines := []string{"Round trip: " + l.rtt.InUnit() + ".", "Jitter: " + jitter + ".", "Loss: " + loss + ".", "Weight: " + weight + "."}
	list := func(title string, columns []*sheet.Column) {
		var labels []string
		for _, c := range columns {
			labels = append(labels, c.Label())
		}
		if labels != nil {
			lines = append(lines, title+": "+strings.Join(labels, "; ")+".")
		}
	}
	list("Groups", l.by)
	list("Not used", l.table.Free(func(c *sheet.Column) bool { return !slices.Contains(l.by, c) }))
	return append(lines, l.table.Describe())
}
