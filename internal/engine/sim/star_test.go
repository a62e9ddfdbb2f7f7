package sim_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/sim"
	"github.com/netlab/netlab/lab/link"
)

// The workload of bench/peers/ns3-star.cc: at 60 Hz each client sends the server
// 32 bytes and the server sends each client 128, over 50 ± 10 ms with 2% loss.
const (
	starPeriod    = 16_666_667 * time.Nanosecond
	starUpBytes   = 32
	starDownBytes = 128
)

var starLink = link.Config{Delay: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}

// star numbers its clients from 0, and the server after them.
type star struct {
	queue    sim.Queue
	up, down []*link.Direction
	now      link.Time
	payload  [starDownBytes]byte

	sent, delivered int
	delays          time.Duration
}

func newStar(tb testing.TB, clients int) *star {
	s := new(star)
	directions := make([]*link.Direction, 2*clients)
	for i := range directions {
		var err error
		directions[i], err = link.New(starLink, uint64(i))
		if err != nil {
			tb.Fatal(err)
		}
	}
	s.up, s.down = directions[:clients], directions[clients:]
	for machine := range clients + 1 {
		phase := starPeriod * time.Duration(machine%clients) / time.Duration(clients)
		s.queue.Push(&sim.Event{At: link.Time(phase), Machine: machine, Frame: true})
	}
	// The pool starts at its steady size: no direction has more than four packets in flight.
	for range 4 * len(directions) {
		s.queue.Free(&sim.Event{Packet: sim.Packet{Bytes: make([]byte, starDownBytes)}})
	}
	return s
}

func (s *star) advance(span time.Duration) {
	s.now = s.now.Add(span)
	server := len(s.up)
	for e := s.queue.Pop(s.now); e != nil; e = s.queue.Pop(s.now) {
		if !e.Frame {
			s.delivered++
			s.delays += e.At.Sub(link.Time(binary.LittleEndian.Uint64(e.Packet.Bytes)))
			s.queue.Free(e)
			continue
		}
		if e.Machine == server {
			for client, down := range s.down {
				s.send(e.At, down, client, starDownBytes)
			}
		} else {
			s.send(e.At, s.up[e.Machine], server, starUpBytes)
		}
		e.At = e.At.Add(starPeriod)
		s.queue.Push(e)
	}
}

// send stamps the payload with the time, from which the receiver works out the delay.
func (s *star) send(now link.Time, over *link.Direction, to, size int) {
	s.sent++
	binary.LittleEndian.PutUint64(s.payload[:], uint64(now))
	fate := over.Send(now, size+link.HeaderBytes)
	if fate.Drop != link.NotDropped {
		return
	}
	e := s.queue.New()
	e.At, e.Machine, e.Frame = fate.Arrival, to, false
	e.Packet.Bytes = append(e.Packet.Bytes[:0], s.payload[:size]...)
	s.queue.Push(e)
}

// BenchmarkStar takes one simulated second as its operation.
func BenchmarkStar(b *testing.B) {
	for _, clients := range []int{8, 256} {
		b.Run(fmt.Sprint("clients=", clients), func(b *testing.B) {
			s := newStar(b, clients)
			b.ReportAllocs()
			for b.Loop() {
				s.advance(time.Second)
			}
			b.ReportMetric(float64(s.sent)/b.Elapsed().Seconds(), "packets/s")
		})
	}
}

func TestTheStarCarriesItsWorkloadWithoutAllocating(t *testing.T) {
	const clients, periods = 256, 600
	s := newStar(t, clients)
	// AllocsPerRun calls twice, and counts the second.
	if n := testing.AllocsPerRun(1, func() { s.advance(periods / 2 * starPeriod) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
	if want := 2 * clients * periods; s.sent != want {
		t.Errorf("sent %d packets, want %d", s.sent, want)
	}
	if share := float64(s.delivered+s.queue.Len()-(clients+1)) / float64(s.sent); math.Abs(share-0.98) > 0.001 {
		t.Errorf("%.4f of the packets got through, want 0.98", share)
	}
	if mean := s.delays / time.Duration(s.delivered); (mean - 50*time.Millisecond).Abs() > 50*time.Microsecond {
		t.Errorf("the payloads' stamps give a mean delay of %v, want 50ms", mean)
	}
}
