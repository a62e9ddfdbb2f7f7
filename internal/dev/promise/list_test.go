package promise

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add new names to the lists in testdata")

// without returns the lines of a that the sorted b lacks.
func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(line string) bool {
		_, found := slices.BinarySearch(b, line)
		return found
	})
}

// keep compares what the code offers with a list in testdata. -update only ever adds to the list.
func keep(t *testing.T, name string, offered []string) {
	t.Helper()
	path := "testdata/" + name
	promised := strings.FieldsFunc(string(must(os.ReadFile(path))), func(r rune) bool { return r == '\n' })
	slices.Sort(promised)
	slices.Sort(offered)
	offered = slices.Compact(offered)
	if gone := without(promised, offered); len(gone) > 0 {
		t.Errorf("a broken promise: %s lists what the code no longer has; put it back:\n%s", path, strings.Join(gone, "\n"))
	}
	fresh := without(offered, promised)
	if len(fresh) == 0 {
		return
	}
	if !*update {
		t.Fatalf("new, and not yet in %s; to promise it for good, run go test ./internal/dev/promise -update:\n%s", path, strings.Join(fresh, "\n"))
	}
	all := slices.Sorted(slices.Values(append(promised, fresh...)))
	if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
}
