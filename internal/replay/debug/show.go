package debug

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

const (
	stateRows = 40 // of each table
	// queue shows this many changes of input within this many seconds, and this many rows with orders, for each player.
	queueChanges, queueSeconds, queueRows = 5, 10, 5
	// ordersColumn is the column that counts a row's queued orders. Those after it hold them.
	ordersColumn = "orders"
)

// format writes a stored value in its column's units.
func format(column *game.Column, cell int32) string {
	value := world.Value(column, cell)
	if column.Float {
		return strconv.FormatFloat(value, 'g', -1, 32)
	}
	// Just enough decimals to tell any two stored values apart.
	shift := math.Pow10(len(strconv.Itoa(int(column.Scale))))
	return strconv.FormatFloat(math.Round(value*shift)/shift, 'f', -1, 64)
}

func aligned(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

func (s *Session) showHelp(out io.Writer) {
	table := aligned(out)
	for _, v := range verbs {
		fmt.Fprintf(table, "%s %s\t%s\n", v.name, v.operands, v.doc)
	}
	table.Flush()
	fmt.Fprintf(out, "Players: %s\nInput columns: %s\n", strings.Join(s.header.Players, ", "), strings.Join(columnNames(s.world.Schema.Input), ", "))
}

func (s *Session) showTick(out io.Writer) {
	fmt.Fprintf(out, "tick %d of %d, %.3f s", s.tick, s.ticks.last, float64(s.tick)/float64(s.world.TickRate))
	if slices.ContainsFunc(s.edits, func(e *edit) bool { return e.from < s.tick }) {
		fmt.Fprint(out, ", edited")
	}
	if s.firstMismatch > 0 && s.tick >= s.firstMismatch {
		fmt.Fprintf(out, ", apart from the recording since tick %d", s.firstMismatch)
	}
	fmt.Fprintln(out)
}

func (s *Session) showState(out io.Writer, f filter) {
	s.showTick(out)
	shown := false
	for table := range s.world.Tables {
		shown = s.showRows(out, table, s.rows(table, f), f.columns, stateRows) || shown
	}
	if !shown {
		fmt.Fprintln(out, "no entity matches")
	}
}

// rows returns the rows of a table that hold an entity and pass a filter.
func (s *Session) rows(table int, f filter) (rows []int) {
	t := &s.world.Tables[table]
	if f.table != "" && f.table != t.Name {
		return nil
	}
	for row := f.from; row < t.Count && row <= f.to; row++ {
		if s.sim.State.Alive(table, row) && (f.player == everyone || t.Owned && row/t.Rows == f.player) {
			rows = append(rows, row)
		}
	}
	return rows
}

// showRows shows the named columns, or all, and reports whether there was anything to show.
func (s *Session) showRows(out io.Writer, table int, rows []int, names []string, limit int) bool {
	t := &s.world.Tables[table]
	if names == nil {
		names = columnNames(t.Columns)
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return t.Column(name) < 0 })
	if len(rows) == 0 || len(names) == 0 {
		return false
	}
	lines := aligned(out)
	fmt.Fprintf(lines, "entity\towner\t%s\n", strings.Join(names, "\t"))
	for _, row := range rows[:min(len(rows), limit)] {
		owner := "-"
		if t.Owned {
			owner = s.header.Players[row/t.Rows]
		}
		fmt.Fprintf(lines, "%s[%d]\t%s", t.Name, row, owner)
		for _, name := range names {
			c := t.Column(name)
			fmt.Fprintf(lines, "\t%s", format(&t.Columns[c], s.sim.State.Row(table, row)[c]))
		}
		fmt.Fprintln(lines)
	}
	lines.Flush()
	if len(rows) > limit {
		fmt.Fprintf(out, "and %d more; see state %s[%d..%d]\n", len(rows)-limit, t.Name, rows[limit], rows[len(rows)-1])
	}
	return true
}

func (s *Session) showQueue(out io.Writer, f filter) error {
	s.showTick(out)
	changes, err := s.comingChanges()
	if err != nil {
		return err
	}
	for player, name := range s.header.Players {
		if f.player != everyone && f.player != player {
			continue
		}
		fmt.Fprintf(out, "%s %s\n", name, strings.Join(changes[player], "\n  "))
		for table, t := range s.world.Tables {
			if c := t.Column(ordersColumn); c >= 0 {
				rows := slices.DeleteFunc(s.rows(table, filter{player: player, to: t.Count}), func(row int) bool { return s.sim.State.Row(table, row)[c] == 0 })
				s.showRows(out, table, rows, columnNames(t.Columns[c:]), queueRows)
			}
		}
	}
	return nil
}

// comingChanges returns lines for each player: what they hold now, and then each change.
func (s *Session) comingChanges() ([][]string, error) {
	second := game.Tick(s.world.TickRate)
	lines, held := make([][]string, s.world.Players), make([]game.Input, s.world.Players)
	for player := range held {
		lines[player], held[player] = []string{"has had no input in the last second"}, s.world.NewInput()
	}
	nothing, end := s.world.NewInput(), s.tick+min(queueSeconds*second, s.ticks.last-s.tick)
	for tick := max(1, s.tick-second+1); tick <= end; tick++ {
		e, err := s.entry(tick)
		if err != nil {
			return nil, err
		}
		for _, m := range e.Moves {
			own := &lines[m.Player]
			if tick > s.tick && len(*own) <= queueChanges && !slices.Equal(m.Input, held[m.Player]) {
				*own = append(*own, fmt.Sprintf("tick %d: %s%s", tick, s.differences(m.Input, held[m.Player]), s.remark(tick, &m)))
			}
			s.world.Guess(held[m.Player], m.Input)
			if tick <= s.tick {
				(*own)[0] = "holds " + s.differences(held[m.Player], nothing)
			}
		}
	}
	for player := range lines {
		if len(lines[player]) == 1 {
			lines[player] = append(lines[player], fmt.Sprintf("no change up to tick %d", end))
		}
	}
	return lines, nil
}

// differences writes the columns in which an input is not as before, as do takes them.
func (s *Session) differences(in, before game.Input) string {
	var words []string
	for i := range in {
		if column := &s.world.Schema.Input[i]; in[i] != before[i] {
			words = append(words, column.Name+"="+format(column, in[i]))
		}
	}
	if words == nil {
		return "nothing"
	}
	return strings.Join(words, " ")
}

func (s *Session) remark(tick game.Tick, m *world.Move) string {
	switch {
	case slices.ContainsFunc(s.edits, func(e *edit) bool { return e.player == m.Player && e.covers(tick) }):
		return " (yours)"
	case m.Rejected:
		return " (rejected)"
	case m.Source != m.Number:
		return " (guessed)"
	}
	return ""
}
