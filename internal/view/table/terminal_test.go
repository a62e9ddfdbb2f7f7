package table

import (
	"slices"
	"strings"
	"testing"
)

func TestColumnsThatDoNotFitGoIntoABlockThatNamesTheRowsAgain(t *testing.T) {
	wide := strings.Repeat("9", 46)
	s := Table{Headings: append(TextHeadings("name"), Heading{Unit: "a"}, Heading{Unit: "b"}, Heading{Unit: "c"})}
	s.Add("x", wide, wide, "3")
	want := []string{
		"name" + strings.Repeat(" ", 47) + "a" + strings.Repeat(" ", 47) + "b",
		"x     " + wide + "  " + wide,
		"",
		"name  c",
		"x     3",
	}
	if got := s.Lines(); !slices.Equal(got, want) || len(got[1]) != Width {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALongRemarkWrapsUnderItselfOrUnderItsRow(t *testing.T) {
	remark := strings.TrimSpace(strings.Repeat("word ", 25))
	for name, want := range map[string][]string{
		"x":                     {"x     1  " + remark[:89], "         " + remark[90:]},
		strings.Repeat("x", 80): {strings.Repeat("x", 80) + "  1", "    " + remark[:94], "    " + remark[95:]},
	} {
		s := Table{Headings: append(TextHeadings("name"), Heading{Unit: "n"}, Heading{Text: true})}
		s.Add(name, "1", remark)
		if got := s.Lines()[1:]; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAPointHangs(t *testing.T) {
	first, long := "- "+strings.Repeat("é", 98), strings.Repeat("y", 120)
	if got, want := Wrap("", first+" b "+long), []string{first, "  b", "  " + long}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
