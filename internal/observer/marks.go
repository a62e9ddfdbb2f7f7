package observer

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// stalePeriod is how often a screen's stale entities are marked. An entity that is behind by less is not stale.
const stalePeriod = 100 * time.Millisecond

// marker tells a tap what the netcode did. It only reads the match.
type marker struct {
	*Observer
	players []markedPlayer
	// past has the authority's states, and previous the newest of them. Both are nil in a game without shots.
	past     *world.Past
	previous *game.State
	// goalX and goalY are the input's columns for where an order leads, if the game has orders.
	goalX, goalY int
	hasOrders    bool
}

type markedPlayer struct {
	sampled                       world.InputNumber
	shots, orders                 []awaited
	nextStaleMark, nextAbsentMark link.Time
}

// awaited is a mark that waits for its outcome. An order's input is 0 until its press is sampled.
type awaited struct {
	tap.Mark
	input world.InputNumber
	press int
	// ran is the tick in which the authority ran an order, or 0.
	ran game.Tick
}

func newMarker(o *Observer) *marker {
	w := o.World
	k := &marker{Observer: o, players: make([]markedPlayer, w.Players)}
	k.goalX, k.goalY, k.hasOrders = tap.GoalColumns(w.Schema)
	if _, ok := w.Game.(game.Hitter); ok {
		k.past, k.previous = w.NewPast(o.Variant.MaxRewind), w.Start()
		k.past.Keep(0, k.previous)
	}
	return k
}

// mark tells the tap of something that happens now, and returns it.
func (k *marker) mark(kind tap.MarkKind, m tap.Mark) tap.Mark {
	m.Kind, m.At = kind, *k.Clock
	k.Tap.Marked(m)
	return m
}

func (k *marker) place(s *game.State, table, row int) tap.Point {
	x, y := k.World.Place(s, table, row)
	return tap.Point{X: x, Y: y}
}

// shot follows the same hit as hit_agreement does: the first on the shooter's screen.
func (k *marker) shot(player int, in game.Input, aimed *game.State) {
	p := &k.players[player]
	hits := k.World.Hits(aimed, player, p.sampled, in, nil)
	first := slices.IndexFunc(hits, func(h game.Hit) bool { return aimed.Alive(h.Table, h.Row) })
	m := k.onAvatar(player, player, 0)
	m.From = k.place(aimed, m.Table, m.Row)
	if first < 0 {
		k.markMiss(m, in, aimed)
		return
	}
	m.Table, m.Row = hits[first].Table, hits[first].Row
	if k.World.Tables[m.Table].X == "" {
		return
	}
	m.To = k.place(aimed, m.Table, m.Row)
	p.shots = append(p.shots, awaited{Mark: k.mark(tap.Fired, m), input: p.sampled})
}

func (k *marker) markMiss(m tap.Mark, in game.Input, aimed *game.State) {
	dx, dy := k.World.Trace(aimed, m.Player, k.players[m.Player].sampled, in)
	if length := max(math.Abs(dx), math.Abs(dy)); length > 0 {
		const unbounded = 1000 // the reach in a game that gives no size
		reach := cmp.Or(k.World.Schema.Width+k.World.Schema.Height, unbounded) / length
		m.To = tap.Point{X: m.From.X + float64(dx*reach), Y: m.From.Y + float64(dy*reach)}
		k.mark(tap.Missed, m)
	}
}

// confirmed takes each of the authority's ticks, and the state after it.
func (k *marker) confirmed(t *world.Tick, s *game.State) {
	for i := range t.Moves {
		m := &t.Moves[i]
		p := &k.players[m.Player]
		for ; len(p.shots) > 0 && p.shots[0].input <= m.Number; p.shots = p.shots[1:] {
			k.settle(p.shots[0], m)
		}
		for j, order := range p.orders {
			if order.ranIn(m) {
				p.orders[j].ran = t.Number
			}
		}
		p.orders = slices.DeleteFunc(p.orders, func(a awaited) bool { // those that were lost
			return a.ran == 0 && a.input != 0 && a.input <= m.Number
		})
	}
	if k.past != nil {
		k.past.Keep(t.Number, s)
		world.Copy(k.previous, s)
	}
}

func (a awaited) ranIn(m *world.Move) bool {
	return a.input == m.Number && m.Source == m.Number && !m.Rejected
}

func (a awaited) shownIn(p *node.Picture) bool {
	return a.input != 0 && a.input <= p.OwnInput || a.ran != 0 && a.ran <= p.OwnTick
}

func (k *marker) settle(shot awaited, m *world.Move) {
	if !shot.ranIn(m) {
		k.mark(tap.Unheard, shot.Mark)
		return
	}
	judgedIn, kind := k.previous, tap.Denied
	if !k.Variant.Model.Peer() {
		judgedIn = k.past.Rewind(k.previous, m)
	}
	if slices.ContainsFunc(m.Hits, func(h game.Hit) bool { return h.Table == shot.Table && h.Row == shot.Row }) {
		kind = tap.Counted
	}
	shot.Judged = shot.To // for a target that is gone
	if judgedIn.Alive(shot.Table, shot.Row) {
		shot.Judged = k.place(judgedIn, shot.Table, shot.Row)
	}
	k.mark(kind, shot.Mark)
}

// Gave says what a player's hands hold after a press, made at an instant.
func (o *Observer) Gave(player, press int, at link.Time, in game.Input) {
	k := o.marker
	if k == nil || !k.hasOrders || in[k.goalX] == 0 && in[k.goalY] == 0 {
		return
	}
	columns := o.World.Schema.Input
	m := tap.Mark{Kind: tap.Ordered, Player: player, At: at}
	m.To = tap.Point{X: world.Value(&columns[k.goalX], in[k.goalX]), Y: world.Value(&columns[k.goalY], in[k.goalY])}
	o.Tap.Marked(m)
	k.players[player].orders = append(k.players[player].orders, awaited{Mark: m, press: press})
}

func (k *marker) erased(player, press int) {
	p := &k.players[player]
	p.orders = slices.DeleteFunc(p.orders, func(a awaited) bool { return a.press == press })
}

func (k *marker) sampled(player int, number world.InputNumber) {
	p := &k.players[player]
	p.sampled = number
	for i, order := range p.orders {
		if order.input == 0 && order.press < k.judge.Presses(player).Sampled {
			p.orders[i].input = number
		}
	}
}

func (k *marker) drew(viewer int, picture *node.Picture) {
	p, now := &k.players[viewer], *k.Clock
	for ; len(p.orders) > 0 && p.orders[0].shownIn(picture); p.orders = p.orders[1:] {
		order := p.orders[0].Mark
		order.Value = int32(now.Sub(order.At).Round(time.Millisecond).Milliseconds())
		k.mark(tap.Obeyed, order)
	}
	if k.ranges != nil && now >= p.nextStaleMark {
		p.nextStaleMark = now.Add(stalePeriod)
		k.markStale(viewer, picture)
	}
	k.markAbsent(viewer)
}

// markAbsent labels the absent players on a screen. It does so again and again, since a clip may start at any time.
func (k *marker) markAbsent(viewer int) {
	p, now := &k.players[viewer], *k.Clock
	if now < p.nextAbsentMark {
		return
	}
	p.nextAbsentMark = link.Time(time.Duration(now).Truncate(tap.AbsentPeriod) + tap.AbsentPeriod)
	for player, a := range k.attendance {
		if !k.Present(player) && (player == viewer || k.Present(viewer)) {
			k.mark(tap.Absent, k.onAvatar(viewer, player, int32(a.why)))
		}
	}
}

func (k *marker) joined(player int, after time.Duration) {
	for viewer := range k.players {
		k.mark(tap.Joined, k.onAvatar(viewer, player, int32(after.Round(time.Millisecond).Milliseconds())))
	}
}

func (k *marker) onAvatar(viewer, player int, value int32) tap.Mark {
	return k.onEntity(viewer, k.World.FocusEntity[player], value)
}

func (k *marker) onEntity(viewer, entity int, value int32) tap.Mark {
	table, row := k.World.RowOf(entity)
	return tap.Mark{Player: viewer, Table: table, Row: row, Value: value}
}

func (k *marker) markStale(viewer int, picture *node.Picture) {
	k.mark(tap.InRange, tap.Mark{Player: viewer, To: tap.Point{X: k.Variant.RelevancyRadius}})
	for _, near := range k.ranges.near[viewer] {
		e := &k.World.Entities[near.entity]
		if !world.Alive(e.In(picture.From)) {
			continue
		}
		behind := time.Duration(picture.OwnTick-picture.News[near.entity].Newest) * k.World.Span
		if behind >= stalePeriod {
			k.mark(tap.Stale, k.onEntity(viewer, int(near.entity), int32(behind.Milliseconds())))
		}
	}
}
