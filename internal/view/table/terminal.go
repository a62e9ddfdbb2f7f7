package table

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/netlab/netlab/internal/view/chart"
)

// Width is the columns of a terminal that output keeps to.
const Width = 100

const gutter = "  "

// Wrap breaks paragraphs into lines that fit a terminal, and leaves out empty ones. One that starts with "- " hangs.
func Wrap(paragraphs ...string) (lines []string) {
	for _, text := range paragraphs {
		indent := ""
		if strings.HasPrefix(text, "- ") {
			indent = "  "
		}
		if text != "" {
			lines = append(lines, wrap(chart.Printable(text), indent)...)
		}
	}
	return lines
}

// wrap breaks only at spaces, so a word that is too long stays whole.
func wrap(text, indent string) (lines []string) {
	words := strings.Split(text, " ")
	line := words[0]
	for _, word := range words[1:] {
		if word != "" && uniseg.StringWidth(line+" "+word) > Width && uniseg.StringWidth(line) > len(indent) {
			lines, line = append(lines, line), indent+word
		} else {
			line += " " + word
		}
	}
	return append(lines, line)
}

// column is a heading's three lines and the cells under it, all of one width.
type column struct {
	cells []string
	width int
}

func (s Table) column(i int) column {
	h := s.Headings[i]
	if h.Text {
		h.Lower, h.Unit = "", h.Lower
	}
	c := column{cells: []string{h.Upper, h.Lower, h.Unit}}
	for _, row := range s.Rows {
		c.cells = append(c.cells, row.Cells[i])
	}
	for n, cell := range c.cells {
		c.cells[n] = chart.Printable(cell)
		c.width = max(c.width, uniseg.StringWidth(c.cells[n]))
	}
	for n, cell := range c.cells {
		if space := strings.Repeat(" ", c.width-uniseg.StringWidth(cell)); h.Text {
			c.cells[n] = cell + space
		} else {
			c.cells[n] = space + cell
		}
	}
	return c
}

func widthOf(columns ...column) (width int) {
	for _, c := range columns {
		width += c.width + len(gutter)
	}
	return width - len(gutter)
}

// Lines aligns the table for a terminal. Columns that do not fit go into further blocks, which repeat the columns
// that name the rows. A last column of text is a remark, and wraps.
func (s Table) Lines() (lines []string) {
	var columns []column
	for i := range s.Headings {
		columns = append(columns, s.column(i))
	}
	var remark []column
	if last := len(columns) - 1; last > 0 && s.Headings[last].Text {
		columns, remark = columns[:last], columns[last:]
	}
	naming := slices.IndexFunc(s.Headings[:len(columns)], func(h Heading) bool { return !h.Text })
	if naming < 0 {
		return block(columns, remark)
	}
	naming = max(1, naming)
	names, rest := columns[:naming:naming], columns[naming:]
	for {
		fit := 0
		for fit < len(rest) && (fit == 0 || widthOf(append(names, rest[:fit+1]...)...) <= Width) {
			fit++
		}
		// Names that leave little room would be repeated over nearly every column.
		if fit == len(rest) || widthOf(names...) > Width*3/4 {
			return append(lines, block(append(names, rest...), remark)...)
		}
		lines = append(append(lines, block(append(names, rest[:fit]...), nil)...), "")
		rest = rest[fit:]
	}
}

// block returns the lines of some columns, and of a remark or none.
func block(columns, remark []column) (lines []string) {
	const headingLines, leastRoom = 3, 30
	indent := widthOf(columns...) + len(gutter)
	if indent > Width-leastRoom {
		indent = 2 * len(gutter)
	}
	all := slices.Concat(columns, remark)
	for n := 0; len(all) > 0 && n < len(all[0].cells); n++ {
		var cells []string
		for _, c := range all {
			cells = append(cells, c.cells[n])
		}
		switch line := strings.TrimRight(strings.Join(cells, gutter), " "); {
		case line == "" && n < headingLines:
		case remark == nil || uniseg.StringWidth(line) <= Width:
			lines = append(lines, line)
		case indent == 2*len(gutter):
			lines = append(lines, strings.TrimRight(strings.Join(cells[:len(columns)], gutter), " "))
			if text := strings.TrimSpace(cells[len(columns)]); text != "" {
				lines = append(lines, wrap(strings.Repeat(" ", indent)+text, strings.Repeat(" ", indent))...)
			}
		default:
			lines = append(lines, wrap(line, strings.Repeat(" ", indent))...)
		}
	}
	return lines
}

// Fits reports whether all the columns fit a terminal side by side.
func (s Table) Fits() bool {
	var columns []column
	for i := range s.Headings {
		columns = append(columns, s.column(i))
	}
	return widthOf(columns...) <= Width
}
