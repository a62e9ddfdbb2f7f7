package engine

import (
	"slices"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// press is one change that the hands make, with the input before and after it.
type press struct {
	number        int // given by the participant
	before, after game.Input
}

func (p press) changes(column int) bool { return p.before[column] != p.after[column] }

func (p press) changesHeld(columns []game.Column) bool {
	for i := range columns {
		if !columns[i].Once && p.changes(i) {
			return true
		}
	}
	return false
}

// draft is an input that no tick has sampled yet.
type draft struct {
	world *world.World
	// unpressed is what input would be with no press in it: the keys that the input before it holds.
	input, unpressed game.Input
	// setBy has the number of the press that set each column in which those two differ.
	setBy []int
	// presses counts those added, erased ones too, since the draft was last empty.
	presses int

	// aimedAt is the picture at which the input's shot was fired, or nil, and view its moment.
	aimedAt *game.State
	view    world.Moment
}

func newDraft(w *world.World) *draft {
	return &draft{world: w, input: w.NewInput(), unpressed: w.NewInput(), setBy: make([]int, len(w.Schema.Input))}
}

// startFrom empties the draft, and has it hold what the input before it holds.
func (d *draft) startFrom(previous game.Input) {
	d.world.Guess(d.unpressed, previous)
	copy(d.input, d.unpressed)
	d.presses = 0
}

func (d *draft) empty() bool { return d.presses == 0 }

func (d *draft) isSet(column int) bool { return d.input[column] != d.unpressed[column] }

// hasRoomFor reports whether a press would overwrite no other.
func (d *draft) hasRoomFor(p press) bool {
	for i := range d.input {
		if p.changes(i) && d.isSet(i) {
			return false
		}
	}
	return true
}

// add writes a press into the draft. It reports each press that this overwrites,
// and the press itself if all that it does is undo them.
func (d *draft) add(p press, erased func(number int)) {
	for i := range d.input {
		if p.changes(i) && d.isSet(i) && d.setBy[i] != p.number {
			erased(d.setBy[i])
			d.takeOver(i, p)
		}
	}
	shows := false
	for i := range d.input {
		if p.changes(i) {
			d.input[i], d.setBy[i] = p.after[i], p.number
		}
		shows = shows || d.isSet(i) && d.setBy[i] == p.number
	}
	if !shows {
		erased(p.number)
	}
	d.presses++
	if slices.Equal(d.input, d.unpressed) {
		d.presses = 0
	}
}

// takeOver lets a press overwrite a column, and the others of that kind which the earlier press set.
// So a shot never keeps half of an earlier shot's aim.
func (d *draft) takeOver(column int, p press) {
	columns, earlier := d.world.Schema.Input, d.setBy[column]
	for i := range columns {
		if d.setBy[i] == earlier && columns[i].Once == columns[column].Once {
			d.input[i], d.setBy[i] = p.after[i], p.number
		}
	}
}
