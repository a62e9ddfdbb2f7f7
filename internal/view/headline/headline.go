// Package headline has the columns of a run's main tables: which figures they show, and under what headings.
package headline

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// Column is one figure of the headline table, on the terminal and on the page.
type Column struct {
	table.Heading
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

func newColumn(upper, lower, unit string, measure metric.ID, statistic string, places int) Column {
	return Column{Heading: table.Heading{Upper: upper, Lower: lower, Unit: unit}, measure: measure, statistic: statistic, places: places}
}

func (c Column) ifAny() Column {
	c.optional = true
	return c
}

func (c Column) ifAnyThat(needs func(result.Variant) bool) Column {
	c.needs = needs
	return c.ifAny()
}

func (c Column) asRate() Column {
	c.perMinute = true
	return c
}

// Cell formats the column's figure.
func (c Column) Cell(m result.Metrics) string {
	if count, ok := m.Get(c.Figure()); ok && c.perMinute {
		return words.Decimal(count/c.playerMinutes, c.places)
	}
	return words.LookUp(m, c.Figure(), c.places)
}

// Figure names the column's figure, as a budget does.
func (c Column) Figure() string { return metric.All[c.measure].Name + c.statistic }

// Columns are those of one table, in order.
type Columns []Column

// These columns are in more than one table.
var (
	timedColumn   = newColumn("presses", "timed", "%", metric.PressesTimed, "", 1).ifAny()
	viewAgeColumn = newColumn("view", "age", "mean ms", metric.ViewAge, ".mean", 1)
	frozenColumn  = newColumn("frames", "frozen", "%", metric.Frozen, "", 1)
	coverColumn   = newColumn("hit behind", "cover", "mean ms", metric.BehindCover, ".mean", 1).ifAny()
)

// lacksRemoteDelay reports whether only the view's age tells how late a variant draws the other players.
func lacksRemoteDelay(v result.Variant) bool { return !v.Knows(metric.All[metric.RemoteDelay].Name) }

// Main has the columns of a run's first table.
var Main = Columns{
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
	frozenColumn.ifAnyThat(result.Variant.IsProgram), // a program may have no game speed to show its stalls
	newColumn("game", "speed", "", metric.GameSpeed, "", 3),
	newColumn("", "up", "kbit/s", metric.UpKbps, "", 1),
	newColumn("", "down", "kbit/s", metric.DownKbps, "", 1),
}

// ShownFor leaves out the optional columns that would hold only dashes. Among programs alone, all are optional.
func (all Columns) ShownFor(r *result.Results) Columns {
	onlyPrograms := !slices.ContainsFunc(r.Variants, func(v result.Variant) bool { return !v.IsProgram() })
	return slices.DeleteFunc(slices.Clone(all), func(c Column) bool {
		return (c.optional || onlyPrograms) && !slices.ContainsFunc(r.Variants, func(v result.Variant) bool {
			_, ok := v.Metrics.Get(c.Figure())
			// Staleness is the price of sending only some entities, which is when some can be missing.
			_, selective := v.Metrics.Get(metric.All[metric.Missing].Name)
			return ok && (selective || c.measure != metric.Staleness) && (c.needs == nil || c.needs(v))
		})
	})
}

// Over readies the columns for figures that cover a number of players and all of a plan's seeds.
func (all Columns) Over(p *plan.Plan, players int) Columns {
	all = slices.Clone(all)
	for i := range all {
		all[i].playerMinutes = float64(players*p.Seeds) * p.Duration.Minutes()
	}
	return all
}

// WithoutRates leaves out the columns that show a count for each player and minute, and not the figure itself.
func (all Columns) WithoutRates() Columns {
	return slices.DeleteFunc(slices.Clone(all), func(c Column) bool { return c.perMinute })
}

// Figures names the figure of each column.
func (all Columns) Figures() []string { return words.Each(all, Column.Figure) }

// Of returns the column that shows a figure. There must be such a column.
func (all Columns) Of(figure string) Column { return all[slices.Index(all.Figures(), figure)] }

// Headings returns the headings of some text columns, and then those of the figures.
func (all Columns) Headings(first ...string) []table.Heading {
	headings := table.NameHeadings(first...)
	for _, c := range all {
		headings = append(headings, c.Heading)
	}
	return headings
}

// Cells returns some text cells, and then the figures.
func (all Columns) Cells(m result.Metrics, first ...string) []string {
	for _, c := range all {
		first = append(first, c.Cell(m))
	}
	return first
}

// Groups has the columns of the table of groups.
var Groups = Columns{
	newColumn("round", "trip", "ms", metric.RTT, "", 1),
	newColumn("input", "delay", "mean ms", metric.InputDelay, ".mean", 1),
	newColumn("remote", "delay", "mean ms", metric.RemoteDelay, ".mean", 1),
	timedColumn,
	newColumn("hits", "agreed", "%", metric.HitAgreement, "", 1).ifAny(),
	coverColumn,
	newColumn("ticks", "stalled", "%", metric.Stall, "", 1).ifAny(),
	newColumn("", "rollbacks", "a minute", metric.RollbackDepth, ".n", 1).ifAny().asRate(),
	newColumn("rollback", "depth", "mean", metric.RollbackDepth, ".mean", 1).ifAny(),
	newColumn("up", "mean", "kbit/s", metric.UpKbps, "", 1),
	newColumn("down", "mean", "kbit/s", metric.DownKbps, "", 1),
	newColumn("down", "peak", "kbit/s", metric.DownPeakKbps, "", 1),
}

// ForPlayers adds to the headline what a mean hides: freezes, the age of the view and the worst delays.
func ForPlayers(r *result.Results) Columns {
	usual := slices.DeleteFunc(slices.Clone(Main), func(c Column) bool { return c.needs != nil })
	return slices.Concat(usual, Columns{
		frozenColumn,
		viewAgeColumn.ifAny(),
		newColumn("input", "delay", "max ms", metric.InputDelay, ".max", 0),
		newColumn("remote", "delay", "max ms", metric.RemoteDelay, ".max", 0),
	}).ShownFor(r)
}

// ForAdvice has the columns that the advice goes by: those of the headline in which a netcode can be better,
// with what lag compensation costs, and freezes.
func ForAdvice(r *result.Results) (advised Columns) {
	for _, c := range Main {
		switch {
		case c.perMinute, metric.All[c.measure].Better == 0:
		case c.measure == metric.Frozen:
			advised = append(advised, coverColumn, frozenColumn)
		default:
			advised = append(advised, c)
		}
	}
	return advised.ShownFor(r)
}
