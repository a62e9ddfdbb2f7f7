package report

import (
	"io"
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// column is one figure of the headline table, on the terminal and on the page.
type column struct {
	heading
	measure   metric.ID
	statistic string
	places    int
	// optional columns show only if some variant has the figure.
	optional bool
	// needs, if set, says which variants' figures make an optional column show.
	needs func(result.Variant) bool
	// perMinute columns show a count for each player and minute; see columns.over.
	perMinute     bool
	playerMinutes float64
}

func newColumn(upper, lower, unit string, measure metric.ID, statistic string, places int) column {
	return column{heading: heading{Upper: upper, Lower: lower, Unit: unit}, measure: measure, statistic: statistic, places: places}
}

func (c column) ifAny() column {
	c.optional = true
	return c
}

func (c column) ifAnyThat(needs func(result.Variant) bool) column {
	c.needs = needs
	return c.ifAny()
}

func (c column) asRate() column {
	c.perMinute = true
	return c
}

func (c column) cell(m result.Metrics) string {
	if count, ok := m.Get(c.figure()); ok && c.perMinute {
		return decimal(count/c.playerMinutes, c.places)
	}
	return lookUp(m, c.figure(), c.places)
}

func (c column) figure() string { return metric.All[c.measure].Name + c.statistic }

type columns []column

// These columns are in more than one table.
var (
	timedColumn   = newColumn("presses", "timed", "%", metric.PressesTimed, "", 1).ifAny()
	viewAgeColumn = newColumn("view", "age", "mean ms", metric.ViewAge, ".mean", 1)
	frozenColumn  = newColumn("frames", "frozen", "%", metric.Frozen, "", 1)
)

var headline = columns{
	newColumn("round", "trip", "ms", metric.RTT, "", 1),
	newColumn("input", "delay", "mean ms", metric.InputDelay, ".mean", 1),
	newColumn("input", "delay", "p95 ms", metric.InputDelay, ".p95", 1),
	newColumn("remote", "delay", "mean ms", metric.RemoteDelay, ".mean", 1),
	timedColumn,
	viewAgeColumn.ifAnyThat(lacksRemoteDelay),
	newColumn("own", "error", "mean", metric.OwnError, ".mean", 2),
	newColumn("remote", "error", "mean", metric.RemoteError, ".mean", 2),
	newColumn("object", "error", "mean", metric.ObjectError, ".mean", 2).ifAny(),
	newColumn("object", "error", "p99", metric.ObjectError, ".p99", 2).ifAny(),
	newColumn("remote", "jump", "mean", metric.RemoteJump, ".mean", 2).ifAny(),
	newColumn("players", "missing", "%", metric.Missing, "", 1).ifAny(),
	newColumn("", "staleness", "p99 ms", metric.Staleness, ".p99", 0).ifAny(),
	newColumn("", "corrections", "a minute", metric.CorrectionsPerMin, "", 1),
	newColumn("", "rollbacks", "a minute", metric.RollbackDepth, ".n", 1).ifAny().asRate(),
	newColumn("rollback", "depth", "mean", metric.RollbackDepth, ".mean", 1).ifAny(),
	newColumn("hits", "agreed", "%", metric.HitAgreement, "", 1).ifAny(),
	frozenColumn.ifAnyThat(isProgram), // a program may have no game speed to show its stalls
	newColumn("game", "speed", "", metric.GameSpeed, "", 3),
	newColumn("", "up", "kbit/s", metric.UpKbps, "", 1),
	newColumn("", "down", "kbit/s", metric.DownKbps, "", 1),
}

// shownFor leaves out the optional columns that would hold only dashes. Among programs alone, all are optional.
func (all columns) shownFor(r *result.Results) columns {
	return slices.DeleteFunc(slices.Clone(all), func(c column) bool {
		return (c.optional || onlyPrograms(r.Variants)) && !slices.ContainsFunc(r.Variants, func(v result.Variant) bool {
			_, ok := v.Metrics.Get(c.figure())
			// Staleness is the price of sending only some entities, which is when some can be missing.
			_, selective := v.Metrics.Get(metric.All[metric.Missing].Name)
			return ok && (selective || c.measure != metric.Staleness) && (c.needs == nil || c.needs(v))
		})
	})
}

// over readies the columns for figures that cover a number of players and all of a plan's seeds.
func (all columns) over(p *plan.Plan, players int) columns {
	all = slices.Clone(all)
	for i := range all {
		all[i].playerMinutes = float64(players*p.Seeds) * p.Duration.Minutes()
	}
	return all
}

func (all columns) figures() []string { return each(all, column.figure) }

// of returns the column of a figure that one of them shows.
func (all columns) of(figure string) column { return all[slices.Index(all.figures(), figure)] }

func (all columns) headings(first ...string) []heading {
	headings := textHeadings(first...)
	for _, c := range all {
		headings = append(headings, c.heading)
	}
	return headings
}

func (all columns) cells(m result.Metrics, first ...string) []string {
	for _, c := range all {
		first = append(first, c.cell(m))
	}
	return first
}

// Table writes the title, the conditions, a row for each variant and the variants'
// notes, and then the programs' stages, the groups, the peeks, the stalls and the budgets, where there are any, and last what to take away.
func Table(w io.Writer, p *plan.Plan, r *result.Results) error {
	shown := headline.shownFor(r).over(p, len(p.Players))
	summary := sheet{Headings: shown.headings("variant")}
	for _, v := range r.Variants {
		summary.add(shown.cells(v.Metrics, v.Name)...)
	}
	lines := append([]string{title(p), conditions(p), ""}, summary.lines()...)
	if n := allNotes(p, r); len(n) > 0 {
		lines = append(append(lines, ""), n...)
	}
	programs := programsOf(r.Variants)
	lines = slices.Concat(lines, titled(stageSheet(programs)), stageNotes(programs))
	sheets := titled(shortEventSheet(r), groupSheet(p, r), peekSheet(p, r), stallSheet(r), budgetSheet(p, r))
	return writeLines(w, slices.Concat(lines, sheets, newTakeaway(p, r).lines()))
}
