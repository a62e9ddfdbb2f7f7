package desync

import (
	"sort"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/lab/link"
)

// kept is how many of a player's places wait for another machine to give them too. Peers never get that far apart.
const kept = 1024

// entry is a machine's place for a player, under a key that is an input or a tick.
type entry struct {
	key, input int64
	place      judge.Vector
	at         link.Time
	// unsure is an entry that has no one place, and late one that came after the measured time.
	unsure, late bool
}

// ledger compares the places that the machines give for one player under the same key.
type ledger struct {
	printers []printer
	columns  []column // for each machine
	// moves counts the keys under which the player moved on, on the machine that has most of those.
	moves    int
	compared bool
	// plain is the first difference that no rounding explains.
	plain *difference
	drift drift
}

// column has one machine's entries.
type column struct {
	// open is the newest. More lines may have its key, so it is not compared yet.
	open    entry
	started bool
	moves   int
	// unmatched has those that it was the first to give, in order of key.
	unmatched ring.Queue[entry]
}

func newLedger(printers []printer) ledger {
	return ledger{printers: printers, columns: make([]column, len(printers))}
}

func (l *ledger) take(machine int, e entry) {
	switch c := &l.columns[machine]; {
	case !c.started:
		c.open, c.started = e, true
	case e.key > c.open.key:
		l.close(machine)
		c.open = e
	case e.key < c.open.key || c.open.unsure:
	case e.unsure || e.input != c.open.input:
		c.open.unsure = true
	case e.place != c.open.place:
		c.open.unsure, c.moves = true, c.moves+1
		l.moves = max(l.moves, c.moves)
	}
}

// close compares a machine's open entry with that of the first machine to have its key, or else keeps it for the others.
func (l *ledger) close(machine int) {
	c := &l.columns[machine]
	if c.open.unsure {
		return
	}
	l.printers[machine].saw(c.open.place)
	for other := range l.columns {
		if e := l.columns[other].find(c.open.key); e != nil {
			l.compare(other, machine, e, &c.open)
			return
		}
	}
	if c.open.late {
		return
	}
	if c.unmatched.Len() == kept {
		c.unmatched.Pop()
	}
	*c.unmatched.Push() = c.open
}

func (c *column) find(key int64) *entry {
	q := &c.unmatched
	if i := sort.Search(q.Len(), func(i int) bool { return q.At(i).key >= key }); i < q.Len() && q.At(i).key == key {
		return q.At(i)
	}
	return nil
}

func (l *ledger) compare(a, b int, onA, onB *entry) {
	if onA.input != onB.input {
		return
	}
	l.compared = true
	if onA.place == onB.place || l.plain != nil && l.plain.key <= onA.key {
		return
	}
	d := difference{key: onA.key, input: onA.input, at: onA.at, machines: [2]int{a, b}, places: [2]judge.Vector{onA.place, onB.place}}
	if l.isRounding(&d) {
		l.drift.take(d)
	} else {
		l.plain = new(d)
	}
}

func (l *ledger) isRounding(d *difference) bool {
	return alike(d.places[0], d.places[1], &l.printers[d.machines[0]], &l.printers[d.machines[1]])
}

// first returns where the machines began to differ, or nil if they never did.
func (l *ledger) first() *difference {
	slight := l.drift.first
	switch {
	case slight == nil || l.plain != nil && l.plain.key < slight.key:
		return l.plain
	case !l.isRounding(slight), l.plain != nil && !l.drift.wavers:
		return slight
	}
	return l.plain
}

// drift follows the differences that could be rounding. So can the start of a desync, in a game that has so far
// printed only round numbers. But rounding wavers, and a drift grows until it is plain.
type drift struct {
	first  *difference
	last   difference
	wavers bool
}

func (r *drift) take(d difference) {
	switch {
	case r.first == nil:
		r.first, r.last = new(d), d
	case d.key > r.last.key:
		r.wavers, r.last = r.wavers || d.gap() <= r.last.gap(), d
	}
}

// difference is two machines' places under one key.
type difference struct {
	key, input int64
	at         link.Time
	machines   [2]int
	places     [2]judge.Vector
}

func (d *difference) gap() float64 { return d.places[0].Minus(d.places[1]).Length() }

func (d *difference) desync(player int) *tally.Desync {
	peers, places := d.machines, [2]string{spell(d.places[0]), spell(d.places[1])}
	if peers[0] > peers[1] {
		peers, places = [2]int{peers[1], peers[0]}, [2]string{places[1], places[0]}
	}
	return &tally.Desync{Peers: peers, Truths: &tally.Truths{Player: player, Input: d.input, Places: places}}
}
