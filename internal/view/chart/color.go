package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/netlab/netlab/lab/result"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// The colours that belong to no model.
var (
	Paper = rgb(0xffffff)
	Ink   = rgb(0x1b2028)
	Muted = rgb(0x59626e) // lesser text
	Plain = rgb(0x332288) // data of no netcode
	Grey  = rgb(0x98a0ab) // lesser data
	Rule  = rgb(0xd3d8de)
	Shade = rgb(0xe4e2ee) // events
	Alarm = rgb(0xb3261e) // budgets
)

// spareColors are for the further variants of a model. Shades of one hue cannot be told apart in a thin line.
var spareColors = []uint32{0xe8456b, 0x6f9400, 0x9a62f0, 0xa06e58, 0xd633c4, 0x12a52c, 0x77809b}

// Colors returns each variant's colour, which shows on both themes' grounds. The first variant of a model has the
// model's. Each further one takes the colour that is least like those taken, until there are none left and they repeat.
func Colors(models []plan.Model) []color.NRGBA {
	var choices, taken, colors []color.NRGBA
	for _, hex := range spareColors {
		choices = append(choices, rgb(hex))
	}
	for _, m := range plan.Models {
		if !slices.Contains(models, m) {
			choices = append(choices, rgb(m.Traits().Color))
		}
	}
	for _, m := range models {
		taken = append(taken, rgb(m.Traits().Color))
	}
	var free []color.NRGBA
	for _, m := range models {
		c := rgb(m.Traits().Color)
		if slices.Contains(colors, c) {
			if len(free) == 0 {
				free = slices.Clone(choices)
			}
			c = slices.MaxFunc(free, func(a, b color.NRGBA) int { return unlikeness(a, taken) - unlikeness(b, taken) })
			free, taken = slices.DeleteFunc(free, func(other color.NRGBA) bool { return other == c }), append(taken, c)
		}
		colors = append(colors, c)
	}
	return colors
}

// unlikeness is the squared distance in RGB from a colour to the nearest of some others.
func unlikeness(c color.NRGBA, others []color.NRGBA) int {
	least := math.MaxInt
	for _, other := range others {
		r, g, b := int(c.R)-int(other.R), int(c.G)-int(other.G), int(c.B)-int(other.B)
		least = min(least, r*r+g*g+b*b)
	}
	return least
}

// VariantColors is [Colors] for the variants of a run.
func VariantColors(variants []result.Variant) []color.NRGBA {
	var models []plan.Model
	for _, v := range variants {
		models = append(models, plan.Model(v.Model))
	}
	return Colors(models)
}

// stageColors are Paul Tol's muted scheme, also for colour-blind readers, ordered so that neighbours differ in lightness.
// Two greys, an orange, a pink, a blue, a brown and a red are added, so that each stage has its own.
var stageColors = [metric.StageCount]uint32{
	metric.Device:         0x663300,
	metric.FrameWait:      0xddcc77,
	metric.SendWait:       0xbbbbbb,
	metric.Resend:         0xcc6677,
	metric.Congestion:     0x332288,
	metric.HeadOfLine:     0x44aa99,
	metric.Uplink:         0x117733,
	metric.ToAuthority:    0xffbbee,
	metric.ServerWait:     0x88ccee,
	metric.SnapshotWait:   0xaa4499,
	metric.TickTime:       0xcc3311,
	metric.Downlink:       0x999933,
	metric.ToScreen:       0x0066dd,
	metric.Interpolation:  0x882255,
	metric.ScheduledDelay: 0xee8866,
	metric.Stalled:        0x555555,
}

// StageColor returns the colour of a stage of a delay.
func StageColor(s metric.Stage) color.NRGBA { return rgb(stageColors[s]) }

// Over returns the colour of text that can be read on a ground.
func Over(ground color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(ground).(color.Gray).Y < 0x78 {
		return Paper
	}
	return Ink
}

// Tint moves a colour toward the paper's by a share from 0 to 1.
func Tint(c color.NRGBA, share float64) color.NRGBA { return mix(c, Paper, share) }

func mix(a, b color.NRGBA, share float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share) }
	return color.NRGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 0xff}
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// heatColor darkens with a share from 0 to 1, and stays clear of Alarm's red.
func heatColor(share float64) color.NRGBA {
	ramp := [...]uint32{0xf1f5d0, 0xa5d8bd, 0x4ba9c0, 0x2a62a3, 0x1c2559}
	at := share * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	return mix(rgb(ramp[i]), rgb(ramp[i+1]), at-float64(i))
}

// CSS writes a colour as a page takes it.
func CSS(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
