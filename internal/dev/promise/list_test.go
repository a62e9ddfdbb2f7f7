package promise

import (
	"flag"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

var (
	update = flag.Bool("update", false, "add new names to the lists in testdata")

	manualPage = regexp.MustCompile(`^(README\.md|docs/.*\.md|examples/.*|lab/.*/example\w*_test\.go)$`)
	codeInPage = regexp.MustCompile("(?s)```.*?```|`[^`]+`")
	word       = regexp.MustCompile(`[\w-]+`)
)

// manual holds the words of each page's code. Prose is left out, since it has common words by chance.
var manual = sync.OnceValue(func() (pages []map[string]bool) {
	for _, name := range files() {
		if !manualPage.MatchString(name) {
			continue
		}
		text := strings.ReplaceAll(string(must(fs.ReadFile(os.DirFS(root), name))), "func Example", "func ")
		if path.Ext(name) == ".md" {
			text = strings.Join(codeInPage.FindAllString(text, -1), " ")
		}
		page := map[string]bool{}
		for _, w := range word.FindAllString(text, -1) {
			page[w] = true
		}
		pages = append(pages, page)
	}
	return pages
})

// onOnePage reports whether a page of the manual shows all of the words.
func onOnePage(words ...string) bool {
	return slices.ContainsFunc(manual(), func(page map[string]bool) bool {
		return !slices.ContainsFunc(words, func(w string) bool { return !page[w] })
	})
}

// shown reports whether the manual has each word of the name with which a line ends.
func shown(line string) bool {
	name := line[strings.LastIndex(line, " ")+1:]
	return !slices.ContainsFunc(word.FindAllString(name, -1), func(w string) bool { return !onOnePage(w) })
}

// keep checks that a list in testdata holds what the code offers and the manual shows, and nothing else.
// -update only ever adds to the list.
func keep(t *testing.T, name string, offered []string, shown func(line string) bool) {
	t.Helper()
	file := "testdata/" + name
	promised := strings.FieldsFunc(string(must(os.ReadFile(file))), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("a broken promise: %s has what the code lacks: %s", file, line)
		} else if !shown(line) {
			t.Errorf("no longer in the manual: %s has %s", file, line)
		}
	}
	fresh := slices.DeleteFunc(offered, func(line string) bool { return slices.Contains(promised, line) || !shown(line) })
	if len(fresh) == 0 {
		return
	}
	if !*update {
		t.Fatalf("in the manual, and not yet in %s; to promise it, run go test ./internal/dev/promise -update:\n%s", file, strings.Join(fresh, "\n"))
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(promised, fresh...))))
	if err := os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
}
