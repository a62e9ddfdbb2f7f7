package chart

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg/draw"

	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestTicksAreRoundNumbers(t *testing.T) {
	for _, c := range []struct {
		top   float64
		steps int
		want  string
	}{
		{30, 7, "0 5 10 15 20 25 30"},
		{273, 3, "0 100 200"},
		{0.3, 3, "0 0.1 0.2 0.3"},
		{0, 3, "0 0.5 1"},
	} {
		var labels []string
		for _, label := range AxisTo(c.top, c.steps).ticks {
			labels = append(labels, label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("to %v: got %q, want %q", c.top, got, c.want)
		}
	}
}

func TestModelKeepsItsColourAndItsVariantsDiffer(t *testing.T) {
	all := Colors(append(slices.Clone(plan.Models), plan.Reconciled))
	for i, m := range plan.Models {
		if alone := Colors([]plan.Model{m})[0]; alone != all[i] || alone.A == 0 {
			t.Errorf("%s is %v alone and %v among others", m, alone, all[i])
		}
	}
	for i, c := range all {
		if slices.Index(all, c) != i {
			t.Errorf("variant %d has an earlier one's colour", i)
		}
	}
}

func TestPNGIsASlideWithTheMark(t *testing.T) {
	data, err := Figure{Body: func(draw.Canvas) {}}.PNG()
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if size := img.Bounds().Size(); size.X != 1920 || size.Y != 1080 || !bytes.Contains(data[:100], []byte(Mark)) {
		t.Errorf("got %v starting %q", size, data[:100])
	}
}

func TestOddAndLongTextStaysTextInSVG(t *testing.T) {
	data, err := Figure{Title: "<b>&\x01$x^$", Subtitle: strings.Repeat("long ", 1000), Body: func(draw.Canvas) {}}.SVG()
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(data, &svg); err != nil {
		t.Fatal(err)
	}
	if svg.Texts[0] != "<b>& $x^$" || !strings.Contains(svg.Texts[1], "…") {
		t.Errorf("got %q", svg.Texts)
	}
}

func TestALegendWrapsWithinItsRoom(t *testing.T) {
	entries := append(slices.Repeat([]Entry{{Name: "reconciled"}}, 9), Entry{Name: strings.Repeat("long ", 50)})
	for _, e := range WrapLegend(entries, PartWidth) {
		if end := e.right + swatch + afterSwatch + min(legendText.Measure(e.Name), legendText.Width); end > PartWidth {
			t.Errorf("%s ends at %v", e.Name, end)
		}
	}
}
