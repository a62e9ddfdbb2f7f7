package playtest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/proxy"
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
	// Route is twice the player's number, and one more on the way down.
	Route uint16
	Drop  link.Drop
	Copy  link.Copy
}

// packets has the players' links, and writes down what they do to each packet from the start of the warm-up.
type packets struct {
	file *os.File

	mu  sync.Mutex
	out *bufio.Writer
	// links are in use since epoch. Until the warm-up they are a set with no events, and scheduled waits.
	links, scheduled []*link.Direction
	epoch            time.Time
	now              link.Time
	count            int64
}

func newPackets(p *plan.Plan, file *os.File) (*packets, error) {
	k := &packets{file: file, out: bufio.NewWriterSize(file, 1<<16), epoch: time.Now()}
	for i, player := range p.Players {
		for way, s := range []plan.Schedule{player.Link.Up, player.Link.Down} {
			random := game.NewRand(p.Seed, uint64(i), uint64(way))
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
	}
	return k, nil
}

func (k *packets) begin() time.Time {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.links, k.scheduled, k.epoch, k.now = k.scheduled, nil, time.Now(), 0
	return k.epoch
}

// carrier returns a player's link, which all of their sockets share.
func (k *packets) carrier(player int) proxy.Carrier {
	return func(way int, at time.Time, bytes int) link.Fate {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.now = max(k.now, link.Time(at.Sub(k.epoch))) // the links and the file need their packets in order of time
		route := 2*player + way
		fate := k.links[route].Send(k.now, bytes)
		if k.scheduled == nil {
			k.record(packet{k.now, fate.Arrival, fate.CopyArrival, int32(bytes), uint16(route), fate.Drop, fate.Copy})
		}
		fate.Arrival -= k.now
		fate.CopyArrival -= k.now
		return fate
	}
}

func (k *packets) record(p packet) {
	k.count++
	if k.count <= maxPackets {
		_ = binary.Write(k.out, binary.LittleEndian, &p) // flush reports a failure
	}
}

func (k *packets) flush() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.count > maxPackets {
		return fmt.Errorf("%w: the game sent %d packets, past the limit of %d; shorten --duration, or use fewer players", ErrGame, k.count, maxPackets)
	}
	return k.out.Flush()
}
