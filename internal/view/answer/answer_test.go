package answer

import (
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/view/table"
)

func TestMarkdownHasThePointsAndTheTable(t *testing.T) {
	a := Answer{Title: "Duel", Conditions: "2 players", Points: []string{"Take rollback."}}
	a.Table.Headings = append(table.TextHeadings("variant"), table.Heading{Upper: "input", Lower: "delay", Unit: "ms"})
	a.Table.Add("rollback", "42.3")
	const want = "### Duel\n\n2 players\n\n- Take rollback.\n\n| variant | input delay, ms |\n| --- | --: |\n| rollback | 42.3 |\n"
	if got := string(a.Markdown()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for range 1000 {
		a.Table.Add("more", "1")
	}
	if got := string(a.Markdown()); len(got) > 1000 || !strings.HasSuffix(got, "The rest is in report.html.\n") {
		t.Errorf("a long table gives %q", got)
	}
}

func TestAUsersTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"a|b <img> [x](y) `c` *d* _e_": "a\\|b \\<img\\> \\[x\\](y) \\`c\\` \\*d\\* \\_e\\_",
		"- item":                       `\- item`,
		"1. item":                      `1\. item`,
		"1.5 ms":                       "1.5 ms",
		"#12 &amp;":                    `\#12 \&amp;`,
		"@all http://x":                "@\u2060all http:\u2060//x",
	} {
		if got := plain(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	if got := plain("a\n# b"); strings.Contains(got, "\n") {
		t.Errorf("a line break stays in %q", got)
	}
}
