package wire

import (
	"encoding/binary"
	"slices"
)

// maxDatagram is the most payload that one packet carries.
const maxDatagram = 1200

// A fragment is a byte of kind; the message's number, the fragment's index and
// the count of fragments, 16 bits each; and then its part of the message.
const (
	fragmentHeader = 7
	fragmentBody   = maxDatagram - fragmentHeader
	// maxFragments holds the largest state that a schema may have.
	maxFragments = 1 << 13
)

// Splitter cuts the messages of one link direction into datagrams. The zero value is ready.
type Splitter struct {
	messages uint16
	datagram []byte
}

// NeedsSplitting reports whether a message is too long for one datagram.
func NeedsSplitting(message []byte) bool { return len(message) > maxDatagram }

// Split calls send with the message itself if it fits a datagram, and else with each fragment.
func (s *Splitter) Split(message []byte, send func(datagram []byte)) {
	if !NeedsSplitting(message) {
		send(message)
		return
	}
	s.messages++
	count := (len(message) + fragmentBody - 1) / fragmentBody
	for i := range count {
		d := append(s.datagram[:0], kindFragment)
		for _, field := range [...]uint16{s.messages, uint16(i), uint16(count)} {
			d = binary.LittleEndian.AppendUint16(d, field)
		}
		s.datagram = append(d, message[i*fragmentBody:min(len(message), (i+1)*fragmentBody)]...)
		send(s.datagram)
	}
}

// Joiner puts the fragments of one link direction together again. It works on
// 64 messages at once; a 65th takes the place of the oldest. The zero value is ready.
type Joiner struct{ partial []partialMessage }

const joinWindow = 64

type partialMessage struct {
	number  uint16
	missing int
	have    []bool
	bytes   []byte
}

// IsFragment reports whether a datagram is part of a longer message.
func IsFragment(datagram []byte) bool { return len(datagram) > 0 && datagram[0] == kindFragment }

// Join takes a fragment and returns the message that it completes, if any, which holds until the next call.
func (j *Joiner) Join(fragment []byte) ([]byte, error) {
	if len(fragment) <= fragmentHeader || len(fragment) > maxDatagram {
		return nil, errMalformed
	}
	field := func(i int) uint16 { return binary.LittleEndian.Uint16(fragment[1+2*i:]) }
	number, index, count, body := field(0), int(field(1)), int(field(2)), fragment[fragmentHeader:]
	if index >= count || count > maxFragments || index < count-1 && len(body) != fragmentBody {
		return nil, errMalformed
	}
	if j.partial == nil {
		j.partial = make([]partialMessage, joinWindow)
	}
	p := &j.partial[number%joinWindow]
	if p.number != number || len(p.have) != count {
		// Numbers wrap, so only one just behind counts as older. Otherwise a long outage would make new messages look old.
		if age := p.number - number; p.have != nil && age > 0 && age <= 16*joinWindow {
			return nil, nil
		}
		p.start(number, count)
	}
	if p.have[index] {
		return nil, nil
	}
	p.have[index] = true
	end := index*fragmentBody + copy(p.bytes[index*fragmentBody:], body)
	if index == count-1 {
		p.bytes = p.bytes[:end]
	}
	p.missing--
	if p.missing > 0 {
		return nil, nil
	}
	return p.bytes, nil
}

func (p *partialMessage) start(number uint16, count int) {
	p.number, p.missing = number, count
	p.have = slices.Grow(p.have[:0], count)[:count]
	clear(p.have)
	p.bytes = slices.Grow(p.bytes[:0], count*fragmentBody)[:count*fragmentBody]
}
