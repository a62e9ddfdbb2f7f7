package capture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

// findRoundTrips takes the column that is asked for, or else the only one that can hold round trips.
func findRoundTrips(t *sheet.Sheet) (*sheet.Column, error) {
	const enough = 10 // fewer round trips may well rise by chance
	numeric := t.Free(func(c *sheet.Column) bool { return len(c.First()) > 0 })
	counts := func(c *sheet.Column) bool { return len(c.First()) >= enough && c.Counts() }
	mayBe := func(c *sheet.Column) bool { return slices.Contains(numeric, c) && !c.Words.NamesOther() }
	c, err := t.Find(sheet.RTT,
		func(c *sheet.Column) bool {
			return mayBe(c) && c.Words.NamesRoundTrip() && (len(numeric) == 1 || !counts(c))
		},
		func(c *sheet.Column) bool {
			return mayBe(c) && len(numeric) == 1 && !(c.Words.Has(timeWords) && counts(c))
		},
		func(c *sheet.Column) bool { return mayBe(c) && !c.Counts() && len(slices.Compact(c.First())) > 1 },
	)
	if c != nil || err != nil {
		return c, err
	}
	var labels []string
	for _, c := range numeric[:min(len(numeric), 12)] {
		labels = append(labels, c.Label())
	}
	return nil, fmt.Errorf("none of its columns of numbers looks like round trips (%s): if one is, name it with --column", strings.Join(labels, "; "))
}

// holdsSessions knows a table whose rows are links, not probes.
func holdsSessions(t *sheet.Sheet) bool {
	has := func(test func(*sheet.Column) bool) bool { return slices.ContainsFunc(t.Columns(), test) }
	rowEach := func(c *sheet.Column) bool { return namesPlayers(c) && 2*distinct(t, c) > max(2, len(t.Start)) }
	orders := func(c *sheet.Column) bool {
		return c.Words.Has(sequenceWords+" "+timeWords) || c.Words.Only(counterWords) || isDated(t, c)
	}
	return has(func(c *sheet.Column) bool { return c.Words.NamesRoundTrip() }) &&
		(has(rowEach) || !has(orders) && has(sheet.Headed("jitter")) && has(func(c *sheet.Column) bool { return c.Words.NamesPacketLoss() }))
}
