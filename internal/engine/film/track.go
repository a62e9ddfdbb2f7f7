package film

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"slices"
	"sort"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
)

// PackedClip is a [Take], packed for playback.js in package report.
//
//	zlib( for each track, for each of its tables: width | rows | column after column, each cell less the one above )
//
// Every number is a signed varint. Columns change slowly, so most cells are zero or repeat.
type PackedClip []byte

// Take is what was filmed of one clip in one variant: a track for each viewer.
type Take []*Track

// Track is one screen in one clip. Times are [Micros] from the start of the clip, and positions are the scene's steps.
type Track struct {
	// Frames has a time and then the frame that was drawn.
	Frames Table
	// Ghosts has a row for each body that has one, and Truths a time and then where they are, as in a frame.
	Ghosts, Truths Table
	// Corrections has a time, the x and y before, and the x and y after.
	Corrections Table
	// Packets has the time of sending, the time on the way, 1 if the viewer sent it, and a fate.
	Packets Table
	// Marks has a time and then what the scene's AppendMark gives.
	Marks Table
	// Positions has the places that a program gave, in its own units. Its scene is known only once all of
	// its clips are filmed, so until [Develop] each x in its Frames and Truths is an index into Positions.
	Positions []scene.Position
}

// packetWidth is the numbers in a row of Packets.
const packetWidth = 4

// The fates in a Track's Packets.
const (
	onTime = iota
	late
	lost
	// unrecorded is the last row of a track that had no room for more.
	unrecorded
)

// Table is rows of numbers.
type Table struct {
	Width int
	Cells []int32
}

// Add appends a row.
func (t *Table) Add(row ...int32) { t.Width, t.Cells = len(row), append(t.Cells, row...) }

// Rows returns the number of rows.
func (t *Table) Rows() int { return len(t.Cells) / max(1, t.Width) }

// Row returns a row's cells, which may be changed.
func (t *Table) Row(i int) []int32 { return t.Cells[i*t.Width:][:t.Width] }

// rowAt returns the row of a time, which it inserts if need be. A frame's players and objects are not judged in step.
func (t *Table) rowAt(at int32, width int) []int32 {
	t.Width = width
	row, found := sort.Find(t.Rows(), func(row int) int { return cmp.Compare(at, t.Row(row)[0]) })
	if !found {
		t.Cells = slices.Insert(t.Cells, row*width, make([]int32, width)...)
		t.Row(row)[0] = at
	}
	return t.Row(row)
}

// Micros is a time in a Track.
func Micros(d time.Duration) int32 {
	const far = 1 << 30
	return int32(max(-far, min(far, d.Microseconds())))
}

// Pack compresses the tracks of one clip.
func Pack(tracks ...*Track) PackedClip {
	var raw []byte
	for _, track := range tracks {
		for _, t := range [...]*Table{&track.Frames, &track.Ghosts, &track.Truths, &track.Corrections, &track.Packets, &track.Marks} {
			raw = binary.AppendVarint(binary.AppendVarint(raw, int64(t.Width)), int64(t.Rows()))
			for column := range t.Width {
				var above int32
				for i := column; i < len(t.Cells); i += t.Width {
					raw, above = binary.AppendVarint(raw, int64(t.Cells[i]-above)), t.Cells[i]
				}
			}
		}
	}
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed) // the level is valid, and a Buffer takes any write
	_, _ = w.Write(raw)
	_ = w.Close()
	return packed.Bytes()
}
