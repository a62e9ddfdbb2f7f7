package proxy

import (
	"cmp"

	"github.com/netlab/netlab/lab/link"
)

// packet is a datagram on its way.
type packet struct {
	payload      []byte
	lane         *lane
	number       uint64 // in order of coming in; a duplicate shares it
	entered, due link.Time
}

// costOf returns the bytes that holding a payload counts for. An empty one takes memory too.
func costOf(payload []byte) int {
	const bookkeeping = 100
	return len(payload) + bookkeeping
}

// timetable is a heap of packets with the soonest first, for container/heap.
type timetable struct {
	packets  []*packet
	bytes    int
	numbered uint64
}

func (t *timetable) Len() int { return len(t.packets) }

func (t *timetable) Less(i, j int) bool {
	a, b := t.packets[i], t.packets[j]
	return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.number, b.number)) < 0
}

func (t *timetable) Swap(i, j int) { t.packets[i], t.packets[j] = t.packets[j], t.packets[i] }

func (t *timetable) Push(x any) {
	k := x.(*packet)
	t.packets = append(t.packets, k)
	t.bytes += costOf(k.payload)
}

func (t *timetable) Pop() any {
	last := len(t.packets) - 1
	k := t.packets[last]
	t.packets[last], t.packets = nil, t.packets[:last]
	t.bytes -= costOf(k.payload)
	return k
}
