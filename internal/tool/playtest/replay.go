package playtest

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"os"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/traffic"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/measure"
	"github.com/netlab/netlab/lab/link"
)

// replay tells a traffic watcher of the recorded packets, as a simulated match would have.
type replay struct {
	*traffic.Watcher
	now link.Time
	in  *bufio.Reader
	// next is the packet to be sent next, if it has been read. unread are still in the file.
	next     *packet
	unread   int64
	numbered int64
	// onTheWay is in order of arrival.
	onTheWay []flight
}

type flight struct {
	route         int
	number        int64
	sent, arrival link.Time
}

// packetFile is the file of a match's packets, and their count.
type packetFile struct {
	file  *os.File
	count int64
}

func (k packetFile) replay(p *plan.Plan, recorder *tally.Recorder, sent func(tap.Packet)) measure.Network {
	r := &replay{in: bufio.NewReader(io.NewSectionReader(k.file, 0, math.MaxInt64)), unread: k.count}
	r.Watcher = traffic.NewOpaque(traffic.Config{Recorder: recorder, Plan: p, Variant: p.Variants[0], Clock: &r.now, Tap: sent})
	for _, way := range routesOf(p) {
		r.AddRoute(way.from, way.to, way.schedule(p).Base.Delay)
	}
	return r
}

func (r *replay) Advance(now link.Time) error {
	for r.next != nil || r.unread > 0 {
		if r.next == nil {
			r.next = new(packet)
			r.unread--
			if err := binary.Read(r.in, binary.LittleEndian, r.next); err != nil {
				return err
			}
		}
		if r.next.At > now {
			break
		}
		r.deliverUpTo(r.next.At)
		r.send(r.next)
		r.next = nil
	}
	r.deliverUpTo(now)
	return nil
}

func (r *replay) Finish() error {
	err := r.Advance(max(r.now, r.Recorder.To))
	r.Watcher.Finish()
	return err
}

func (r *replay) send(p *packet) {
	r.numbered++
	r.Sent(int(p.Route), int(p.Bytes)-link.HeaderBytes, link.Fate{Arrival: p.Arrival, Drop: p.Drop, Copy: p.Copy, CopyArrival: p.CopyArrival}, &node.Label{Form: node.Data})
	if p.Drop == link.NotDropped {
		r.launch(p, p.Arrival)
	}
	if p.Copy == link.CopyArrives {
		r.launch(p, p.CopyArrival)
	}
}

func (r *replay) launch(p *packet, arrival link.Time) {
	place := sort.Search(len(r.onTheWay), func(i int) bool { return r.onTheWay[i].arrival > arrival })
	r.onTheWay = slices.Insert(r.onTheWay, place, flight{int(p.Route), r.numbered, p.At, arrival})
}

func (r *replay) deliverUpTo(now link.Time) {
	for len(r.onTheWay) > 0 && r.onTheWay[0].arrival <= now {
		f := r.onTheWay[0]
		r.onTheWay, r.now = r.onTheWay[1:], f.arrival
		r.Delivered(f.route, f.number, f.sent)
	}
	r.now = now
}
