package chart

import (
	"image/color"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// longestText is more letters than fit across a figure.
const longestText = 300

// Text is a style for one line of text.
type Text struct {
	Size vg.Length
	Bold bool
	// Color is Ink when nil.
	Color color.Color
	Align draw.XAlignment
	// Width, if set, is the most room the line may take. A longer one shrinks
	// by up to a fifth, and then loses its middle: names often differ only at the end.
	Width vg.Length
}

// Draw writes s with its lower-case letters centred on y.
func (t Text) Draw(c draw.Canvas, x, y vg.Length, s string) {
	s = Printable(s)
	face := t.face()
	if w := face.Width(s); t.Width > 0 && w > t.Width {
		face.Font.Size *= max(0.8, 0.999*t.Width/w)
		letters := []rune(s)
		for n := min(len(letters), longestText); n >= 0 && face.Width(s) > t.Width; n-- {
			s = string(letters[:n-n/3]) + "…" + string(letters[len(letters)-n/3:])
		}
	}
	if t.Color == nil {
		t.Color = Ink
	}
	c.SetColor(t.Color)
	c.FillString(face, vg.Point{X: x + vg.Length(t.Align)*face.Width(s), Y: y - face.Font.Size/3}, s)
}

// Measure returns the room that s takes at full size.
func (t Text) Measure(s string) vg.Length {
	face := t.face()
	return face.Width(s)
}

func (t Text) face() font.Face {
	f := font.Font{Typeface: plot.DefaultFont.Typeface, Variant: "Sans"}
	if t.Bold {
		f.Weight = xfont.WeightBold
	}
	return font.DefaultCache.Lookup(f, t.Size)
}

// Printable puts a space for each character that would break a line, steer a
// terminal or spoil an SVG.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, s)
}
