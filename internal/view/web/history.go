package web

import (
	"time"

	"github.com/netlab/netlab/lab/command"
)

// A change is one step of a lab's history.
type change struct {
	from, to settings
	// gesture is the same for all moves of one drag, which undo as one step. Zero is a step by itself.
	gesture int
}

func (c change) Do(s *settings) time.Duration { *s = c.to; return 0 }

func (c change) Undo(s *settings) { *s = c.from }

func (c change) Merge(next command.Command[*settings]) (command.Command[*settings], bool) {
	n := next.(change)
	return change{c.from, n.to, c.gesture}, c.gesture != 0 && n.gesture == c.gesture
}

// history has a lab's present settings, and the ways back and forth from them.
type history struct {
	present settings
	changes command.History[*settings]
	// undos and redos count the steps that can be taken, for the page's buttons.
	undos, redos int
	gesture      int
}

func (h *history) do(to settings, gesture int) {
	if gesture == 0 || gesture != h.gesture {
		h.undos = min(h.undos+1, command.DefaultLimit)
	}
	h.changes.Do(&h.present, change{h.present, to, gesture})
	h.redos, h.gesture = 0, gesture
}

func (h *history) undo() {
	h.gesture = 0
	if h.changes.Undo(&h.present) != nil {
		h.undos, h.redos = h.undos-1, h.redos+1
	}
}

func (h *history) redo() {
	h.gesture = 0
	if h.changes.Redo(&h.present) != nil {
		h.undos, h.redos = h.undos+1, h.redos-1
	}
}
