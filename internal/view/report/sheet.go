package report

import (
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/netlab/netlab/internal/view/chart"
)

// sheet is a table that reads the same on the terminal and on the page.
type sheet struct {
	ID, Title string
	// Intro stands under the title on the page.
	Intro    string
	Headings []heading
	Rows     []sheetRow
}

type heading struct {
	// Upper and Lower are the two lines of the name.
	Upper, Lower, Unit string
	// Text is set to the left, and figures to the right.
	Text bool
}

type sheetRow struct {
	Cells []string
	// Class styles the row on the page.
	Class string
	// Link, if set, is where the first cell leads on the page.
	Link string
}

func textHeadings(names ...string) (headings []heading) {
	for _, name := range names {
		headings = append(headings, heading{Lower: name, Text: true})
	}
	return headings
}

func (s *sheet) add(cells ...string) { s.Rows = append(s.Rows, sheetRow{Cells: cells}) }

// lines aligns the sheet for a terminal.
func (s sheet) lines() []string {
	const gutter = "  "
	rows := make([][]string, 3)
	for _, h := range s.Headings {
		if h.Text {
			h.Lower, h.Unit = "", h.Lower
		}
		rows[0], rows[1], rows[2] = append(rows[0], h.Upper), append(rows[1], h.Lower), append(rows[2], h.Unit)
	}
	rows = slices.DeleteFunc(rows, func(row []string) bool { return strings.Join(row, "") == "" })
	for _, row := range s.Rows {
		rows = append(rows, slices.Clone(row.Cells))
	}
	for i, h := range s.Headings {
		width := 0
		for _, row := range rows {
			row[i] = chart.Printable(row[i])
			width = max(width, uniseg.StringWidth(row[i]))
		}
		for _, row := range rows {
			if space := strings.Repeat(" ", width-uniseg.StringWidth(row[i])); h.Text {
				row[i] += space
			} else {
				row[i] = space + row[i]
			}
		}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, gutter)
	}
	return lines
}

// titled returns the lines of the sheets that have rows, each under its title.
func titled(sheets ...sheet) (lines []string) {
	for _, s := range sheets {
		if len(s.Rows) > 0 {
			lines = append(append(lines, "", s.Title), s.lines()...)
		}
	}
	return lines
}

func writeLines(w io.Writer, lines []string) error {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(strings.TrimRight(chart.Printable(line), " ") + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}
