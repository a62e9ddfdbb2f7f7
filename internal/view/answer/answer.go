// Package answer is what every report opens with, on the terminal, on its page and in summary.md.
package answer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/table"
)

// FileName is that of the answer as Markdown.
const FileName = "summary.md"

// Answer is what a reader came to learn, and the table that it rests on.
type Answer struct {
	// Conditions says in one line what was played.
	Title, Conditions string
	// Points are short paragraphs of plain text, with the one that decides most first.
	Points []string
	// Table may have no rows.
	Table table.Table
}

// Lines returns it for a terminal.
func (a Answer) Lines() []string {
	lines := slices.Concat(table.Wrap(a.Title, a.Conditions), []string{""})
	for _, point := range a.Points {
		lines = append(lines, table.Wrap("- "+point)...)
	}
	if len(a.Table.Rows) == 0 {
		return lines
	}
	return slices.Concat(lines, []string{""}, table.Wrap(a.Table.Title), a.Table.Lines())
}

// These keep the Markdown short enough for a comment on a pull request.
const mostPoints, mostRows, mostColumns = 12, 20, 20

// Markdown returns it as GitHub and GitLab read it.
func (a Answer) Markdown() []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "### %s\n\n", plain(a.Title))
	if a.Conditions != "" {
		fmt.Fprintf(&b, "%s\n\n", plain(a.Conditions))
	}
	for _, point := range a.Points[:min(len(a.Points), mostPoints)] {
		fmt.Fprintf(&b, "- %s\n", plain(point))
	}
	if len(a.Table.Rows) > 0 {
		writeTable(&b, a.Table)
	}
	if len(a.Points) > mostPoints || len(a.Table.Rows) > mostRows || len(a.Table.Headings) > mostColumns {
		b.WriteString("\nThe rest is in report.html.\n")
	}
	return []byte(b.String())
}

func writeTable(b *strings.Builder, t table.Table) {
	row := func(cells []string) {
		fmt.Fprintf(b, "| %s |\n", strings.Join(cells[:min(len(cells), mostColumns)], " | "))
	}
	var names, alignments []string
	for _, h := range t.Headings {
		name, alignment := strings.TrimSpace(h.Upper+" "+h.Lower), "--:"
		if name != "" && h.Unit != "" {
			name += ", "
		}
		if h.Text {
			alignment = "---"
		}
		names, alignments = append(names, plain(name+h.Unit)), append(alignments, alignment)
	}
	b.WriteString("\n")
	if t.Title != "" {
		fmt.Fprintf(b, "%s\n\n", plain(t.Title))
	}
	row(names)
	row(alignments)
	for _, r := range t.Rows[:min(len(t.Rows), mostRows)] {
		cells := make([]string, len(r.Cells))
		for i, cell := range r.Cells {
			cells[i] = plain(cell)
		}
		row(cells)
	}
}

var (
	// markup is what Markdown would act on, within a line or at its start.
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&#$]|^[-+=]")
	// numbered starts an ordered list.
	numbered = regexp.MustCompile(`^(\d+)([.)])( |$)`)
	// linked is what a forge would turn into a link or a mention, escaped or not.
	linked = regexp.MustCompile(`@|://|(?i:www)\.`)
)

// plain returns Markdown that shows a text as it is.
func plain(text string) string {
	const wordJoiner = "\u2060" // which shows nothing
	text = markup.ReplaceAllStringFunc(strings.TrimSpace(chart.Printable(text)), func(found string) string { return `\` + found })
	text = numbered.ReplaceAllString(text, `$1\$2$3`)
	return linked.ReplaceAllStringFunc(text, func(found string) string { return found[:1] + wordJoiner + found[1:] })
}
