package chart

import (
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/web/assets"
)

func TestEveryStageHasAColourUnlikeTheOthers(t *testing.T) {
	const leastDistance = 50 // in RGB
	for s := range metric.StageCount {
		for other := range s {
			a, b := StageColor(s), StageColor(other)
			if d := math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B)); d < leastDistance {
				t.Errorf("%s is only %.0f from %s", metric.Stages[s].Name, d, metric.Stages[other].Name)
			}
		}
		if CSS(StageColor(s)) == "#000000" {
			t.Errorf("%s has no colour", metric.Stages[s].Name)
		}
	}
}

// linear returns a colour's sRGB channels as shares of light.
func linear(c color.NRGBA) (r, g, b float64) {
	light := func(channel uint8) float64 {
		v := float64(channel) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return light(c.R), light(c.G), light(c.B)
}

// contrast is WCAG's ratio.
func contrast(a, b color.NRGBA) float64 {
	luminance := func(c color.NRGBA) float64 {
		r, g, b := linear(c)
		return 0.2126*r + 0.7152*g + 0.0722*b + 0.05
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}

// distance is CIE's delta E of 1976, of which about 2.3 can just be seen.
func distance(a, b color.NRGBA) float64 {
	lab := func(c color.NRGBA) (l, a, b float64) {
		red, green, blue := linear(c)
		x := math.Cbrt((0.4124*red + 0.3576*green + 0.1805*blue) / 0.9505)
		y := math.Cbrt(0.2126*red + 0.7152*green + 0.0722*blue)
		z := math.Cbrt((0.0193*red + 0.1192*green + 0.9505*blue) / 1.089)
		return 116*y - 16, 500 * (x - y), 200 * (y - z)
	}
	l1, a1, b1 := lab(a)
	l2, a2, b2 := lab(b)
	return math.Hypot(math.Hypot(l1-l2, a1-a2), b1-b2)
}

func TestVariantsCanBeToldApartInBothThemes(t *testing.T) {
	const leastDistance, leastContrast = 20, 3 // the second is WCAG's for graphics
	sheet, err := assets.Files.ReadFile("colors.css")
	if err != nil {
		t.Fatal(err)
	}
	var papers []color.NRGBA
	for _, found := range regexp.MustCompile(`--paper: #(\w+)`).FindAllStringSubmatch(string(sheet), -1) {
		hex, _ := strconv.ParseUint(strings.Repeat(found[1], 6/len(found[1])), 16, 32)
		papers = append(papers, rgb(uint32(hex)))
	}
	if len(papers) != 2 {
		t.Fatalf("colors.css has %d papers, want one for each theme", len(papers))
	}
	for _, models := range [][]plan.Model{
		slices.Repeat([]plan.Model{plan.Reconciled}, 12),
		slices.Concat(plan.Models, []plan.Model{plan.PeerProgram}, slices.Repeat([]plan.Model{plan.Program}, 7)),
		{plan.Rollback, plan.Rollback, plan.Rollback, plan.Lockstep},
	} {
		colors := Colors(models)
		for i, c := range colors {
			for _, paper := range papers {
				if got := contrast(c, paper); got < leastContrast {
					t.Errorf("%s on %s has a contrast of %.2f", CSS(c), CSS(paper), got)
				}
			}
			for _, other := range colors[:i] {
				if got := distance(c, other); got < leastDistance {
					t.Errorf("%s is only %.0f from %s", CSS(c), got, CSS(other))
				}
			}
		}
	}
}

func TestAFewVariantsOfAnyModelAreFarApartInColour(t *testing.T) {
	const leastDistance = 50
	for _, m := range plan.Models {
		colors := Colors([]plan.Model{m, m, m})
		for i, c := range colors {
			for _, other := range colors[:i] {
				if got := distance(c, other); got < leastDistance {
					t.Errorf("among %s, %s is only %.0f from %s", m, CSS(c), got, CSS(other))
				}
			}
		}
	}
}
