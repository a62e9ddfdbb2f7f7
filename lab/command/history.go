package command

// DefaultLimit is how many commands a [History] can undo unless it is told otherwise.
const DefaultLimit = 1000

// Merger is a command that can absorb the one after it, so that a run of like
// commands, such as the moves of one drag, is undone as one.
type Merger[T any] interface {
	// Merge is called when both are done. It returns a command that stands for
	// the two and counts as done, or false to keep them apart.
	Merge(next Command[T]) (Command[T], bool)
}

// History does commands on one target, and can undo and redo them. The zero
// value is an empty history.
type History[T any] struct {
	// Limit is how many commands are kept; below 1 it is [DefaultLimit].
	// Past it the oldest is forgotten, and stays done.
	Limit int

	done, undone []Command[T]
	// inRun is whether the last call was Do. An undo or redo ends a run.
	inRun bool
}

// Do does a command, and forgets those that could have been redone.
func (h *History[T]) Do(target T, c Command[T]) {
	c.Do(target)
	h.undone = nil
	if h.inRun {
		last := &h.done[len(h.done)-1]
		if merger, ok := (*last).(Merger[T]); ok {
			if both, ok := merger.Merge(c); ok {
				*last = both
				return
			}
		}
	}
	limit := h.Limit
	if limit < 1 {
		limit = DefaultLimit
	}
	excess := max(0, len(h.done)+1-limit)
	clear(h.done[:excess])
	h.done, h.inRun = append(h.done[excess:], c), true
}

// Undo reverses the latest command that is done and returns it, or nil if there is none.
func (h *History[T]) Undo(target T) Command[T] {
	c := h.shift(&h.done, &h.undone)
	if c != nil {
		c.Undo(target)
	}
	return c
}

// Redo does the latest undone command again and returns it, or nil if there is none.
func (h *History[T]) Redo(target T) Command[T] {
	c := h.shift(&h.undone, &h.done)
	if c != nil {
		c.Do(target)
	}
	return c
}

func (h *History[T]) shift(from, to *[]Command[T]) Command[T] {
	h.inRun = false
	last := len(*from) - 1
	if last < 0 {
		return nil
	}
	c := (*from)[last]
	(*from)[last] = nil
	*from, *to = (*from)[:last], append(*to, c)
	return c
}
