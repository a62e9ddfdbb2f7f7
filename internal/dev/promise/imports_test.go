package promise

import (
	"slices"
	"strings"
	"testing"
)

// layers lists folders from the top down. A package belongs to the one that holds it, and imports none above its own.
type layers [][]string

var ourLayers = layers{
	{"internal/dev", "bench", "examples"},
	{"cmd"},
	{"internal/view"},
	{"internal/tool"},
	{"lab/match", "lab/scenarios", "lab/replay", "lab/quic"},
	{"internal/runner"},
	{"internal/engine"},
	{"internal/replay"},
	{"internal/observer"},
	{"lab/client", "lab/server", "lab/vnet"},
	{"internal/netcode"},
	{"internal/verdict"},
	{"internal/scenario"},
	{"lab/game", "lab/link", "lab/command", "lab/result"},
	{"internal/jobs"},
	{"internal/base"},
}

// of returns the layer that a package's folder is in, or -1.
func (l layers) of(dir string) int {
	return slices.IndexFunc(l, func(folders []string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(dir+"/", folder+"/") })
	})
}

// faults returns the packages that are in no layer, or import from one above.
func (l layers) faults(packages map[string][]string) (faults []string) {
	for dir, imported := range packages {
		if l.of(dir) < 0 {
			faults = append(faults, dir+" is in no layer's folder")
		}
		for _, other := range imported {
			if inner, ours := strings.CutPrefix(other, module); ours && l.of(inner) >= 0 && l.of(inner) < l.of(dir) {
				faults = append(faults, dir+" imports "+inner+", from a layer above")
			}
		}
	}
	slices.Sort(faults)
	return faults
}

// reach returns all that one of our packages imports, itself or through others of ours.
func reach(packages map[string][]string, dir string) (reached []string) {
	for _, other := range packages[dir] {
		inner, ours := strings.CutPrefix(other, module)
		reached = append(reached, inner)
		if ours {
			reached = append(reached, reach(packages, inner)...)
		}
	}
	slices.Sort(reached)
	return slices.Compact(reached)
}

func TestNoPackageImportsALayerAboveItsOwn(t *testing.T) {
	for _, fault := range ourLayers.faults(imports(t)) {
		t.Error(fault)
	}
}

func TestSomePackagesKeepClearOfOthers(t *testing.T) {
	packages := imports(t)
	for dir, shunned := range map[string][]string{
		// A program that plays no QUIC must not link it.
		"lab/match": {"testing", "github.com/quic-go"},
		// The judge must be able to measure any netcode.
		"internal/observer/judge": {"lab/game", "lab/client", "lab/server", "internal/netcode", "internal/scenario/plan", "internal/engine"},
	} {
		if packages[dir] == nil {
			t.Errorf("there is no %s", dir)
		}
		for _, other := range reach(packages, dir) {
			if (layers{shunned}).of(other) == 0 {
				t.Errorf("%s depends on %s", dir, other)
			}
		}
	}
}

func TestNothingInsideImportsTheFrontsForUsers(t *testing.T) {
	fronts := layers{{"lab/match", "lab/scenarios", "lab/quic"}}
	for dir, imported := range imports(t) {
		for _, other := range imported {
			if strings.HasPrefix(dir, "internal/") && ourLayers.of(dir) > 0 && fronts.of(strings.TrimPrefix(other, module)) == 0 {
				t.Errorf("%s imports %s; call internal/runner or internal/scenario", dir, other)
			}
		}
	}
}

func TestEachBreachOfTheLayersIsFound(t *testing.T) {
	got := layers{{"a"}, {"b", "c"}}.faults(map[string][]string{
		"a":      {"testing", module + "b/deep"},
		"b/deep": {module + "c", module + "a/x"},
		"ab":     nil,
	})
	if want := []string{"ab is in no layer's folder", "b/deep imports a/x, from a layer above"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
