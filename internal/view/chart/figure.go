// Package chart is netlab's look on gonum/plot: a titled figure the shape of a
// slide, panels with aligned axes, and one colour for each model.
//
// Lengths are points, with y growing upward from the figure's bottom edge.
package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Mark stands near the start of every PNG and SVG that this package writes.
const Mark = "netlab chart"

const (
	width       vg.Length = 960
	slideHeight vg.Length = 540
	margin      vg.Length = 28
	headHeight  vg.Length = 78
	noteHeight  vg.Length = 14
	dotsPerInch           = 144 // makes a slide 1920 by 1080
)

// BodyWidth is how wide a figure's Body may draw.
const BodyWidth = width - 2*margin

// Figure is a chart with its headings.
type Figure struct {
	Title, Subtitle string
	// Key says how to read the marks.
	Key string
	// Notes stand above the key, a line each, since a chart travels without its report.
	Notes []string
	// MinBody makes the figure taller than a slide if Body needs more height.
	MinBody vg.Length
	// Body draws between the headings and the key. It may be called from several goroutines.
	Body func(draw.Canvas)
	// Parts show what Body does, for a narrow screen.
	Parts []Part
}

func (f Figure) footHeight() vg.Length { return 34 + vg.Length(len(f.Notes))*noteHeight }

func (f Figure) height() vg.Length { return max(slideHeight, headHeight+f.MinBody+f.footHeight()) }

func (f Figure) draw(c draw.Canvas) {
	c = draw.Crop(c, margin, -margin, 0, 0)
	room := c.Size().X
	Text{Size: 22, Bold: true, Width: room}.Draw(c, c.Min.X, c.Max.Y-32, f.Title)
	Text{Size: 13, Color: Muted, Width: room}.Draw(c, c.Min.X, c.Max.Y-56, f.Subtitle)
	Text{Size: 10.5, Color: Muted, Width: room}.Draw(c, c.Min.X, c.Min.Y+18, f.Key)
	for i, note := range f.Notes {
		Text{Size: 10.5, Bold: true, Width: room}.Draw(c, c.Min.X, c.Min.Y+18+vg.Length(len(f.Notes)-i)*noteHeight, note)
	}
	f.Body(draw.Crop(c, 0, 0, f.footHeight(), -headHeight))
}

// PNG renders the figure as a bitmap.
func (f Figure) PNG() ([]byte, error) {
	// Left to itself the canvas would copy its image, which may take 30 MB. It starts as white as Paper.
	pixels := func(l vg.Length) int { return int(math.Round(l.Dots(dotsPerInch))) }
	bitmap := image.NewRGBA(image.Rect(0, 0, pixels(width), pixels(f.height())))
	pen := gg.NewContextForRGBA(bitmap)
	pen.SetLineCapButt()
	pen.InvertY()
	c := vgimg.NewWith(vgimg.UseImageWithContext(bitmap, pen), vgimg.UseDPI(dotsPerInch))
	f.draw(draw.New(c))
	var b bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, c.Image()); err != nil {
		return nil, err
	}
	// A chunk is its data's length, its type, its data and a CRC of the last two.
	const afterHeader, comment = 33, "Software\x00" + Mark
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(comment))), "tEXt"+comment...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Insert(b.Bytes(), afterHeader, chunk...), nil
}

// SVG renders the figure as vectors, with its text as text.
func (f Figure) SVG() ([]byte, error) {
	return renderSVG(width, f.height(), func(c draw.Canvas) {
		Fill(c, Paper, c.Rectangle)
		f.draw(c)
	})
}

func renderSVG(width, height vg.Length, paint func(draw.Canvas)) ([]byte, error) {
	c := vgsvg.New(width, height)
	paint(draw.New(c))
	var b bytes.Buffer
	if _, err := c.WriteTo(&b); err != nil {
		return nil, err
	}
	svg := bytes.Replace(b.Bytes(), []byte("<svg "), []byte("<!-- "+Mark+" -->\n<svg "), 1)
	// Few readers have Liberation Sans; these two have the same letter widths.
	const family = `style="font-family:Liberation Sans`
	return bytes.ReplaceAll(svg, []byte(family), []byte(family+",Arial,Helvetica,sans-serif")), nil
}

// MaxRows bounds the variants in a picture, and so its size. The tables and data files have every variant.
const MaxRows = 24
