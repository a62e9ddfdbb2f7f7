package playtest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"os"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// maxPackets keeps their file within 512 MiB.
const maxPackets = 1 << 24

// packet is one record of the file. Its times count from the start of the warm-up.
type packet struct {
	At, Arrival, CopyArrival link.Time
	// Bytes includes the headers.
	Bytes int32
	// Route is its number in routesOf.
	Route uint16
	Drop  link.Drop
	Copy  link.Copy
}

// packets has the links, and writes down what they do to each packet from the start of the warm-up.
type packets struct {
	out *bufio.Writer
	// links are in use since epoch. Until the warm-up they are a set with no events, and scheduled waits.
	links, scheduled []*link.Direction
	epoch            time.Time
	now              link.Time
	count            int64
}

func newPackets(p *plan.Plan, seed uint64, now time.Time, file *os.File) (*packets, error) {
	k := &packets{out: bufio.NewWriterSize(file, 1<<16), epoch: now}
	for n, r := range routesOf(p) {
		s := engine.ScheduleOf(p, p.Variants[0], seed, r.from, r.to)
		random := game.NewRand(seed, uint64(n/2), uint64(n%2))
		scheduled, err := link.New(s.Base, random.Uint64(), s.Changes...)
		if err != nil {
			return nil, err
		}
		early, err := link.New(s.Base, random.Uint64())
		if err != nil {
			return nil, err
		}
		k.links, k.scheduled = append(k.links, early), append(k.scheduled, scheduled)
	}
	return k, nil
}

func (k *packets) begin(now time.Time) {
	k.links, k.scheduled, k.epoch, k.now = k.scheduled, nil, now, 0
}

func (k *packets) begun() bool { return k.scheduled == nil }

// send puts a packet of so many bytes, headers included, on a route. It returns when the packet and any copy of it arrive.
func (k *packets) send(route int, at time.Time, bytes int) (arrivals []time.Time) {
	k.now = max(k.now, link.Time(at.Sub(k.epoch))) // the links and the file need their packets in order of time
	fate := k.links[route].Send(k.now, bytes)
	if k.begun() {
		k.record(packet{k.now, fate.Arrival, fate.CopyArrival, int32(bytes), uint16(route), fate.Drop, fate.Copy})
	}
	if fate.Drop == link.NotDropped {
		arrivals = append(arrivals, at.Add(fate.Arrival.Sub(k.now)))
	}
	if fate.Copy == link.CopyArrives {
		arrivals = append(arrivals, at.Add(fate.CopyArrival.Sub(k.now)))
	}
	return arrivals
}

func (k *packets) record(p packet) {
	k.count++
	if k.count <= maxPackets {
		_ = binary.Write(k.out, binary.LittleEndian, &p) // flush reports a failure
	}
}

func (k *packets) flush() error {
	if k.count > maxPackets {
		return fmt.Errorf("%w: the game sent %d packets, past the limit of %d; shorten --duration, or use fewer players", ErrGame, k.count, maxPackets)
	}
	return k.out.Flush()
}
