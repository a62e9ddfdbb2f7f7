package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Row is a record of a file. Its cells are trimmed, and it has no empty ones at its end.
type Row struct {
	Line  int
	Cells []string
	// Aside says why a row holds no data, as that it is a total. It is empty for most rows.
	Aside string
	// Width also counts the empty cells at the end.
	Width int
}

// Cell is empty past the row's end.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Clone returns a row that outlasts the visit.
func (r Row) Clone() Row { return Row{Line: r.Line, Cells: slices.Clone(r.Cells), Width: r.Width} }

func (r Row) numbers() (count int) {
	for _, cell := range r.Cells {
		if isNumber(cell) {
			count++
		}
	}
	return count
}

func (r Row) hasNumber() bool { return slices.ContainsFunc(r.Cells, isNumber) }

// EachRow visits a text's records, apart from empty lines, and gives an error its place. The next row reuses Cells.
func EachRow(text string, separator rune, visit func(Row) error) error {
	records := csv.NewReader(strings.NewReader(text))
	records.Comma, records.FieldsPerRecord, records.LazyQuotes = separator, -1, true
	records.ReuseRecord, records.TrimLeadingSpace = true, separator != '\t'
	for {
		start := records.InputOffset()
		cells, err := records.Read()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		width := len(cells)
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if len(cells) == 0 && strings.TrimSpace(text[start:records.InputOffset()]) == "" {
			continue
		}
		line, _ := records.FieldPos(0)
		if err := visit(Row{Line: line, Cells: cells, Width: width}); err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// filledRows returns the rows that are not blank.
func filledRows(text string, separator rune) (rows []Row) {
	// Text in memory, read with lazy quotes, gives no error.
	_ = EachRow(text, separator, func(r Row) error {
		if len(r.Cells) > 0 {
			rows = append(rows, r.Clone())
		}
		return nil
	})
	return rows
}
