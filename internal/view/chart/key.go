package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Key is an axis along the values of a setting.
type Key struct {
	Name   string
	Labels []string
	// Numbers has the labels' values, rising. It is nil for words, which stand evenly apart.
	Numbers []float64
}

// slot returns the middle of the i-th of as many equal slots as there are labels, from 0 to 1.
func (k Key) slot(i int) float64 { return (float64(i) + 0.5) / float64(len(k.Labels)) }

// place returns where the i-th value lies on a line chart, from 0 to 1.
func (k Key) place(i int) float64 {
	const inset = 0.025
	if k.Numbers == nil || k.Numbers[0] == k.Numbers[len(k.Numbers)-1] {
		return k.slot(i)
	}
	low, high := k.Numbers[0], k.Numbers[len(k.Numbers)-1]
	return inset + (1-2*inset)*(k.Numbers[i]-low)/(high-low)
}

func (k Key) widest() vg.Length {
	widths := []vg.Length{0}
	for _, label := range k.Labels {
		widths = append(widths, tickText.Measure(label))
	}
	return slices.Max(widths)
}

// labelBelow writes the key's name and as many labels as fit under an area.
func (k Key) labelBelow(area draw.Canvas, place func(int) float64) {
	const gap = 6
	style := tickText
	style.Align, style.Width = draw.XCenter, min(k.widest(), max(area.Size().X/vg.Length(len(k.Labels))-gap, 60))
	last := -width
	for i, label := range k.Labels {
		if x := area.X(place(i)); x-last >= style.Width+gap-0.01 {
			Line(area, Grey, 0.75, vg.Point{X: x, Y: area.Min.Y}, vg.Point{X: x, Y: area.Min.Y - 4})
			style.Draw(area, x, area.Min.Y-11, label)
			last = x
		}
	}
	style.Size, style.Width = 11.5, area.Size().X
	style.Draw(area, area.Center().X, area.Min.Y-26, k.Name)
}
