// Package checkpoint saves all the memory that a value leads to, and puts it back in the same places.
// Nothing moves, so every pointer stays right, those into the middle of a struct or a slice too.
package checkpoint

import (
	"bytes"
	"reflect"
	"sync"
	"unsafe"
)

// Checkpoint is what some memory held at one time. It covers what pointers, slices, maps and interfaces lead to.
// It cannot see what only a function or a channel holds.
type Checkpoint struct {
	// Bytes is about the memory that it takes.
	Bytes int

	arrays, maps []saved
}

// saved is a slice or a map, and a copy of it.
type saved struct{ live, copy reflect.Value }

// Take saves what root leads to. It leaves out what constant leads to, which may be nil.
func Take(root, constant any) *Checkpoint {
	w := walker{seen: map[end]int{}}
	w.follow(reflect.ValueOf(constant))
	w.saving = new(Checkpoint)
	w.follow(reflect.ValueOf(root))
	return w.saving
}

// Restore puts it all back. It writes only what has changed, so other goroutines may go on reading the rest.
func (c *Checkpoint) Restore() {
	for _, s := range c.arrays {
		if !bytes.Equal(bytesOf(s.live), bytesOf(s.copy)) {
			reflect.Copy(s.live, s.copy)
		}
	}
	for _, s := range c.maps {
		if !reflect.DeepEqual(s.live.Interface(), s.copy.Interface()) {
			s.live.Clear()
			copyEntries(s.live, s.copy)
		}
	}
}

func bytesOf(slice reflect.Value) []byte {
	return unsafe.Slice((*byte)(slice.UnsafePointer()), slice.Len()*int(slice.Type().Elem().Size()))
}

func copyEntries(dst, src reflect.Value) {
	for key, value := range src.Seq2() {
		dst.SetMapIndex(key, value)
	}
}

type walker struct {
	saving *Checkpoint // nil while it only notes what it has seen
	// seen has how many values before each end it has visited. Slices of one array mostly end together, at its capacity.
	seen map[end]int
}

// place is so many values of a type.
type place struct {
	first unsafe.Pointer
	of    reflect.Type
	count int
}

type end struct {
	address uintptr
	of      reflect.Type
}

// A lead is a pointer, slice, map or interface within a value.
type lead struct {
	offset uintptr
	of     reflect.Type
}

func (w *walker) follow(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		w.visitArray(place{v.UnsafePointer(), v.Type().Elem(), 1})
	case reflect.Slice:
		w.visitArray(place{v.UnsafePointer(), v.Type().Elem(), v.Cap()})
	case reflect.Map:
		w.visitMap(v)
	case reflect.Interface:
		w.follow(v.Elem())
	case reflect.Struct, reflect.Array: // in an interface or a map, where it has no address
		addressed := reflect.New(v.Type())
		addressed.Elem().Set(v)
		w.followLeads(place{addressed.UnsafePointer(), v.Type(), 1})
	}
}

// unseen returns the part of a place that is visited for the first time.
func (w *walker) unseen(p place) place {
	key := end{uintptr(p.first) + uintptr(p.count)*p.of.Size(), p.of}
	seen := w.seen[key]
	if p.first == nil || p.count <= seen {
		return place{}
	}
	w.seen[key] = p.count
	return place{p.first, p.of, p.count - seen}
}

func (w *walker) visitArray(whole place) {
	p := w.unseen(whole)
	if p.count == 0 {
		return
	}
	if c := w.saving; c != nil {
		const bookkeeping = 100
		live := reflect.SliceAt(p.of, p.first, p.count)
		s := saved{live, reflect.MakeSlice(live.Type(), p.count, p.count)}
		reflect.Copy(s.copy, live)
		c.arrays, c.Bytes = append(c.arrays, s), c.Bytes+len(bytesOf(live))+bookkeeping
	}
	w.followLeads(p)
}

func (w *walker) visitMap(v reflect.Value) {
	if w.unseen(place{v.UnsafePointer(), v.Type(), 1}).count == 0 {
		return
	}
	if c := w.saving; c != nil {
		s := saved{reflect.ValueOf(v.Interface()), reflect.MakeMap(v.Type())} // the map itself, and not the place that holds it
		copyEntries(s.copy, v)
		c.maps = append(c.maps, s)
	}
	for key, value := range v.Seq2() {
		w.follow(key)
		w.follow(value)
	}
}

func (w *walker) followLeads(p place) {
	cached, known := leadsByType.Load(p.of)
	if !known {
		cached, _ = leadsByType.LoadOrStore(p.of, leadsOf(p.of, 0))
	}
	leads := cached.([]lead)
	for i, size := 0, p.of.Size(); len(leads) > 0 && i < p.count; i++ {
		for _, l := range leads {
			// Each of the four kinds starts with a pointer, which is nil if it leads nowhere.
			if at := unsafe.Add(p.first, uintptr(i)*size+l.offset); *(*unsafe.Pointer)(at) != nil {
				w.follow(reflect.NewAt(l.of, at).Elem())
			}
		}
	}
}

// leadsByType caches leadsOf.
var leadsByType sync.Map

func leadsOf(t reflect.Type, offset uintptr) (leads []lead) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return []lead{{offset, t}}
	case reflect.Struct:
		for field := range t.Fields() {
			leads = append(leads, leadsOf(field.Type, offset+field.Offset)...)
		}
	case reflect.Array:
		inner := leadsOf(t.Elem(), offset)
		for i := 0; len(inner) > 0 && i < t.Len(); i++ {
			for _, l := range inner {
				leads = append(leads, lead{l.offset + uintptr(i)*t.Elem().Size(), l.of})
			}
		}
	}
	return leads
}
