package world

import (
	"math"
	"time"

	"github.com/netlab/netlab/lab/game"
)

// Moment is a time on the authority's timeline, in 4,096ths of a tick.
type Moment int64

// MomentBits is the number of a Moment's bits that hold the part of a tick.
const MomentBits = 12

// MomentOf returns the moment at which a tick's state holds.
func MomentOf(t game.Tick) Moment { return Moment(t) << MomentBits }

// Moment returns the nearest moment to a time since tick 0.
func (w *World) Moment(d time.Duration) Moment {
	const second = int64(time.Second)
	scaled := int64(max(0, d)) * int64(w.TickRate)
	return Moment(scaled/second<<MomentBits + (scaled%second<<MomentBits+second/2)/second)
}

// Duration returns the length of so many moments.
func (w *World) Duration(m Moment) time.Duration { return time.Duration(m) * w.Span >> MomentBits }

// Tick returns the last tick at or before the moment.
func (m Moment) Tick() game.Tick { return game.Tick(m >> MomentBits) }

// Ticks returns the moment in ticks.
func (m Moment) Ticks() float64 { return float64(m) / (1 << MomentBits) }

// Share is how far along from one state to another, in 65,536ths. Above one it extrapolates.
type Share int64

const shareBits = 16

// Whole reports whether the share reaches the second state, which then gives all that does not blend.
func (s Share) Whole() bool { return s >= 1<<shareBits }

// Between returns how far the moment is from one tick to a later one.
func (m Moment) Between(from, to game.Tick) Share {
	return Share((m - MomentOf(from)) << (shareBits - MomentBits) / Moment(to-from))
}

func (s Share) of(from, to int32) int32 {
	return from + int32((int64(to)-int64(from))*int64(s)>>shareBits)
}

// toward returns the point a share of the way to another of the same player.
// An entity that does not blend, or is replaced, stays until the other is reached.
func (f *focus) toward(from, to Point, share Share) Point {
	if from.Generation == to.Generation && f.blends {
		return Point{share.of(from.X, to.X), share.of(from.Y, to.Y), from.Generation}
	}
	if share.Whole() {
		return to
	}
	return from
}

// Blend sets dst to the state a share of the way between two others.
func (w *World) Blend(dst, from, to *game.State, share Share) {
	if share.Whole() {
		Copy(dst, to)
	} else {
		Copy(dst, from)
	}
	if share == 0 {
		return
	}
	out, a, b := dst.Cells(), from.Cells(), to.Cells()
	for i := range w.Tables {
		t := &w.Tables[i]
		for c := range t.Columns {
			column := &t.Columns[c]
			for row := t.Start; column.Blend && row < t.Start+t.Count*t.Stride; row += t.Stride {
				if cell := row + 1 + c; a[row] == b[row] {
					out[cell] = share.ofCell(column, a[cell], b[cell])
				}
			}
		}
	}
}

func (s Share) ofCell(column *game.Column, from, to int32) int32 {
	if !column.Float {
		return s.of(from, to)
	}
	a, b := math.Float32frombits(uint32(from)), math.Float32frombits(uint32(to))
	return int32(math.Float32bits(a + float32((b-a)*float32(s)/(1<<shareBits))))
}

// ChangeAlike makes in dst the change that turned one state into another. Values that blend move by as much, and others are replaced.
func (w *World) ChangeAlike(dst, from, to *game.State) {
	out, a, b := dst.Cells(), from.Cells(), to.Cells()
	for i := range w.Tables {
		t := &w.Tables[i]
		for row := t.Start; row < t.Start+t.Count*t.Stride; row += t.Stride {
			if a[row] != b[row] { // another entity has the row
				copy(out[row:row+t.Stride], b[row:])
				continue
			}
			for c := range t.Columns {
				column, cell := &t.Columns[c], row+1+c
				switch {
				case a[cell] == b[cell] || out[row] != b[row]:
				case column.Blend:
					out[cell] = Shifted(out[cell], column.Float, Coordinate(b[cell], column.Float)-Coordinate(a[cell], column.Float))
				default:
					out[cell] = b[cell]
				}
			}
		}
	}
}

// CopyOwned copies the rows that a player owns.
func (w *World) CopyOwned(dst, src *game.State, player int) {
	for i := range w.Tables {
		if t := &w.Tables[i]; t.Owned {
			size := t.Rows * t.Stride
			start := t.Start + player*size
			copy(dst.Cells()[start:start+size], src.Cells()[start:])
		}
	}
}
