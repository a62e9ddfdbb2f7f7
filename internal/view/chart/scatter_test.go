package chart

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// textBoxes is a canvas that keeps where each text lands, from the tops of its capitals to the tails of its letters.
type textBoxes struct {
	recorder.Canvas
	texts []string
	boxes []vg.Rectangle
}

func (c *textBoxes) FillString(face font.Face, at vg.Point, text string) {
	size := face.Font.Size
	c.texts, c.boxes = append(c.texts, text), append(c.boxes, Box(at.X, at.Y-0.21*size, at.X+face.Width(text), at.Y+0.73*size))
}

func TestNoLabelOfAScatterIsOverAnother(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		spread, cloud := []float64{0, 1, 100}[seed%3], Cloud{Title: "a cloud"}
		for i := range 2 + random.IntN(200) {
			spot := Spot{Fits: true, Front: true, Label: fmt.Sprintf("%d, %dms", i, random.IntN(1000))}
			for range 4 {
				spot.Values = append(spot.Values, 100+spread*random.Float64())
			}
			cloud.Spots = append(cloud.Spots, spot)
		}
		for i, label := range []string{"winner", "simplest"} {
			cloud.Spots[i].Label, cloud.Spots[i].Ringed = label, true
		}
		limits := []Limit{{"a_long_measure.p95 <= 101", 101}, {"a_long_measure.p95 <= 102 for far", 102}}
		s := Scatter{
			Titles: []string{"w", "x", "y", "z"}, Limits: slices.Repeat([][]Limit{limits}, 4),
			Clouds: slices.Repeat([]Cloud{cloud}, 1+int(seed%2)), Legend: []Entry{{Name: "naive"}},
		}
		f, c := Figure{Body: s.Draw, MinBody: s.Height()}, new(textBoxes)
		f.draw(draw.NewCanvas(c, width, f.height()))
		ringed := 0
		for i, box := range c.boxes {
			if c.texts[i] == "winner" || c.texts[i] == "simplest" {
				ringed++
			}
			if n := slices.IndexFunc(c.boxes[:i], func(other vg.Rectangle) bool { return overlap(box, other) }); n >= 0 {
				t.Fatalf("seed %d: %q is over %q", seed, c.texts[i], c.texts[n])
			}
		}
		if want := 2 * 3 * len(s.Clouds); ringed != want {
			t.Errorf("seed %d: %d rings have a label, want %d", seed, ringed, want)
		}
	}
}

func TestAScatterIsScaledToTheSpotsThatFit(t *testing.T) {
	spots := []Spot{{Values: []float64{100, 10}, Fits: true}, {Values: []float64{140, 20}, Fits: true}, {Values: []float64{5000, 15}}}
	s := Scatter{Titles: []string{"x", "y"}, Limits: [][]Limit{{{Value: 1000}}, {{Value: 25}}}, Clouds: []Cloud{{Spots: spots}}}
	axes := s.axes(s.Clouds[0])
	if x, y := axes[0], axes[1]; x.Min < 80 || x.Max > 160 || !x.holds(100) || !x.holds(140) || !y.holds(25) || s.OffScale() != 1 {
		t.Errorf("the axes are %v, with %d spots off them", axes, s.OffScale())
	}
	spots[0].Fits, spots[1].Fits = false, false
	if s.OffScale() != 0 {
		t.Error("nothing fits, and yet a spot is left out")
	}
}
