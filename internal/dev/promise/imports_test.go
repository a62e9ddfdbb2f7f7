package promise

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers has the row of each name in the first column of the architecture's table, from 1 at the top.
type layers map[string]int

func readLayers() layers {
	_, page, _ := strings.Cut(string(must(os.ReadFile(root+"/docs/architecture.md"))), "## Packages")
	page, _, _ = strings.Cut(page, "\n## ")
	l := layers{}
	for row, cell := range regexp.MustCompile("(?m)^\\| (`[^|]*)").FindAllStringSubmatch(page, -1) {
		for name := range strings.SplitSeq(cell[1], ",") {
			l[strings.Trim(name, "` ")] = row + 1
		}
	}
	return l
}

// nameOf returns the closest name in the table that covers a package, or "".
func (l layers) nameOf(dir string) string {
	if l[dir] > 0 {
		return dir
	}
	for ; dir != "."; dir = path.Dir(dir) {
		if l[dir+"/..."] > 0 {
			return dir + "/..."
		}
	}
	return ""
}

// faults returns where some packages and the table disagree.
func (l layers) faults(packages map[string][]string) (faults []string) {
	used := map[string]bool{}
	for dir, imported := range packages {
		name := l.nameOf(dir)
		if used[name] = true; name == "" {
			faults = append(faults, dir+" is not in the table")
			continue
		}
		for _, other := range imported {
			inner, ours := strings.CutPrefix(other, module)
			if row := l[l.nameOf(inner)]; ours && row > 0 && row < l[name] {
				faults = append(faults, dir+" imports "+inner+", from a row above")
			}
			heavy := strings.HasPrefix(other+"/", "testing/") || strings.HasPrefix(other, "github.com/quic-go/")
			if heavy && l[name] > l["lab/quic"] {
				faults = append(faults, dir+" is below lab/quic and imports "+other)
			}
		}
	}
	for name := range l {
		if !used[name] {
			faults = append(faults, name+" is in the table and not in the code")
		}
	}
	slices.Sort(faults)
	return slices.Compact(faults)
}

func TestImportsFollowTheArchitectureTable(t *testing.T) {
	for _, fault := range readLayers().faults(imports(t)) {
		t.Errorf("docs/architecture.md: %s", fault)
	}
}

func TestEachBreachOfTheTableIsFound(t *testing.T) {
	got := layers{"lab/quic": 1, "a/...": 2, "a/low": 3, "gone": 3}.faults(map[string][]string{
		"lab/quic": {"testing", "github.com/quic-go/quic-go", module + "a"},
		"a":        {"testing/synctest", module + "a/b", module + "a/low"},
		"a/low":    {module + "a/b", "github.com/quic-go/quic-go/qlog"},
		"new":      nil,
	})
	want := []string{
		"a is below lab/quic and imports testing/synctest",
		"a/low imports a/b, from a row above",
		"a/low is below lab/quic and imports github.com/quic-go/quic-go/qlog",
		"gone is in the table and not in the code",
		"new is not in the table",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
