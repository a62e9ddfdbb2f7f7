package checkpoint

import (
	"reflect"
	"testing"
)

type part struct {
	count int
	next  *part
}

type boxed struct{ inner *part }

type whole struct {
	name     string
	parts    []part
	newest   *part // into parts
	pair     [2]*part
	byName   map[string]*part
	anything any
	constant *part
	count    func() int
}

func newWhole() *whole {
	w := &whole{name: "first", parts: []part{{count: 1}, {count: 2}}, pair: [2]*part{nil, {count: 3}}, constant: &part{count: 6}}
	w.newest, w.byName, w.anything = &w.parts[1], map[string]*part{"a": {count: 4}}, boxed{&part{count: 5}}
	w.parts[0].next, w.parts[1].next = &w.parts[1], &w.parts[0]
	return w
}

func TestRestoreUndoesEveryKindOfChange(t *testing.T) {
	w := newWhole()
	c := Take(w, nil)
	for range 2 { // a checkpoint serves again
		w.name, w.newest.count, w.pair[1].count, w.byName["a"].count = "second", 20, 30, 40
		w.anything.(boxed).inner.count = 50
		w.parts, w.pair[0], w.byName["b"] = append(w.parts, part{count: 7}), new(part), new(part)
		w.newest, w.anything = &w.parts[2], 1
		delete(w.byName, "a")
		w.byName = nil
		c.Restore()
		if !reflect.DeepEqual(w, newWhole()) {
			t.Fatalf("restored %+v, want %+v", w, newWhole())
		}
		if w.newest != &w.parts[1] {
			t.Error("a pointer into a slice leads elsewhere")
		}
	}
}

func TestAFunctionSeesTheRestoredValues(t *testing.T) {
	w := newWhole()
	first := &w.parts[0]
	w.count = func() int { return first.count }
	c := Take(w, nil)
	first.count, w.count = 10, nil
	c.Restore()
	if got := w.count(); got != 1 {
		t.Errorf("the function saw %d, want 1", got)
	}
}

func TestWhatIsConstantIsNeitherSavedNorRestored(t *testing.T) {
	w := newWhole()
	large := make([]int64, 1000)
	w.anything = large
	c := Take(w, []any{large, w.constant})
	if all := Take(w, nil); all.Bytes-c.Bytes < 8000 {
		t.Errorf("saved %d bytes, and %d with 8,000 of constants", c.Bytes, all.Bytes)
	}
	w.constant.count = 60
	c.Restore()
	if w.constant.count != 60 {
		t.Error("a constant was restored")
	}
}

func TestASliceIsSavedToItsCapacityAndOnlyOnce(t *testing.T) {
	cells := make([]int64, 1000)
	rows := [][]int64{cells[500:501], cells[:1], cells[250:251]}
	c := Take(&rows, nil)
	if c.Bytes < 8000 || c.Bytes > 9000 {
		t.Errorf("saved %d bytes of an array of 8,000", c.Bytes)
	}
	cells[0], cells[499], cells[999] = 1, 1, 1
	c.Restore()
	if cells[0]+cells[499]+cells[999] != 0 {
		t.Error("a part of the array was not restored")
	}
}
