package wire

import (
	"math/bits"

	"github.com/netlab/netlab/internal/netcode/world"
)

// EntityWriter writes the body of a snapshot that holds only some entities, in any order:
//
//	1 bit    whether an entity follows; if so:
//	         its number, in as many bits as the highest needs
//	1 bit    whether it is a delta; if so:
//	offset   how many snapshots back its base is, less that of the delta before
//	         the changes; or else the whole row, which is empty for an entity that is gone
//	and so on; and after the last:
//	1 bit    whether the snapshot is complete: all that the client has and that is not in it is unchanged
//
// A copy of an EntityWriter is a mark to go back to.
type EntityWriter struct {
	codec    *Codec
	entities []world.Entity
	w        writer
	lastAge  int32
}

// WriteEntities starts a body in a buffer.
func (c *Codec) WriteEntities(buffer []byte, entities []world.Entity) EntityWriter {
	return EntityWriter{codec: c, entities: entities, w: writer{bytes: buffer[:0]}}
}

func numberBits(entities []world.Entity) int { return bits.Len(uint(len(entities) - 1)) }

// Add writes an entity's row: against a base so many snapshots old, or whole if that is shorter or the base is nil.
func (e *EntityWriter) Add(entity int32, row, base []int32, age int32) {
	start := e.w.length()
	e.add(entity, row, base, age)
	e.codec.fillEntity(&e.w, start, row)
}

func (e *EntityWriter) add(entity int32, row, base []int32, age int32) {
	fields := e.codec.tables[e.entities[entity].Table]
	e.w.flag(true)
	e.w.bits(uint32(entity), numberBits(e.entities))
	if base != nil && base[0] == row[0] {
		before := e.w
		e.w.flag(true)
		e.w.offset(age - e.lastAge)
		e.w.changes(fields, base[1:], row[1:])
		if e.w.length()-before.length() <= e.codec.rowBits[e.entities[entity].Table] {
			e.lastAge = age
			return
		}
		e.w = before
	}
	e.w.flag(false)
	e.w.row(fields, row)
}

// Size returns the bytes that the body would have if it ended now.
func (e *EntityWriter) Size() int { return (e.w.length() + 2 + 7) / 8 }

// End returns the body.
func (e *EntityWriter) End(complete bool) []byte {
	e.w.flag(false)
	e.w.flag(complete)
	return e.w.finish()
}

// EntitySink takes the entities of a snapshot.
type EntitySink interface {
	// Base returns an entity's row as it was so many snapshots before this one, or nil if that is forgotten.
	Base(entity, age int32) []int32
	// TakeEntity takes a row that is valid during the call only.
	TakeEntity(entity int32, row []int32)
}

// DecodeEntities hands the sink each entity of a body, but those whose base is forgotten. It is then not complete.
func (c *Codec) DecodeEntities(body []byte, entities []world.Entity, sink EntitySink) (complete bool, err error) {
	r, whole := c.read(body), true
	var age int32
	for r.flag() && !r.failed() {
		entity := int32(r.bits(numberBits(entities)))
		if int(entity) >= len(entities) {
			return false, errMalformed
		}
		fields := c.tables[entities[entity].Table]
		c.row = append(c.row[:0], make([]int32, 1+len(fields))...)
		if !r.flag() {
			r.row(fields, c.row)
			sink.TakeEntity(entity, c.row)
			continue
		}
		age += r.offset()
		base := sink.Base(entity, age)
		copy(c.row, base)
		r.changes(fields, c.row[1:])
		if base != nil {
			sink.TakeEntity(entity, c.row)
		}
		whole = whole && base != nil
	}
	return r.flag() && whole, r.err()
}

// Room returns the longest message whose datagrams hold at most so many bytes between them.
func Room(payload int) int {
	if payload <= maxDatagram {
		return payload
	}
	return max(maxDatagram, payload-(payload+maxDatagram-1)/maxDatagram*fragmentHeader)
}
