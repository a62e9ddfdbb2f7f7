package report

import (
	"fmt"
	"strings"

	"github.com/netlab/netlab/lab/match"
)

// LinkLines is the page's table of links for a terminal: a row as set, and under it one as measured.
func LinkLines(links []match.Link) []string {
	s := sheet{Headings: textHeadings("link", "", "packets", "delay ms", "jitter, range ms", "loss %", "duplicated %", "reordered %", "rate, dropped %")}
	table := newLinkTable(links)
	for _, row := range table.Rows {
		set, measured := []string{row.Ends(), "set", ""}, []string{"", "measured", fmt.Sprint(row.Sent)}
		for _, p := range row.Pairs() {
			set, measured = append(set, p.Set), append(measured, p.Measured)
		}
		s.add(set...)
		s.add(measured...)
	}
	lines := s.lines()
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	if table.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("%s more; --json has them all.", counted(table.Omitted, "link")))
	}
	return lines
}
