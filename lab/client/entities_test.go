package client

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/duel"
)

func TestAnOvertakenSnapshotDoesNotTakeAnEntityBack(t *testing.T) {
	w, err := world.New(duel.Definition(), game.Setup{Players: 2, TickRate: 60}, 1)
	if err != nil {
		t.Fatal(err)
	}
	e := newEntities(node.Machine{World: w}, &plan.Variant{SnapshotRate: 60}, new(node.Decoded))
	other := w.FocusEntity[1]
	rowIn := func(number int32) []int32 {
		row := slices.Clone(e.all[other].In(w.Start()))
		row[1] = 100 * number
		return row
	}
	for _, number := range []int32{1, 3, 2} {
		e.arriving = rowSnapshot{number: number, tick: game.Tick(number)}
		e.TakeEntity(int32(other), rowIn(number))
	}
	s := w.NewState()
	e.update(s)
	if got, want := e.all[other].In(s), rowIn(3); !slices.Equal(got, want) {
		t.Errorf("the entity is %v, want %v as in the newest snapshot", got, want)
	}
}

// watcher is the first player's client in a duel whose snapshots hold only some entities.
type watcher struct {
	world     *world.World
	snapshots snapshots
	others    others
	picture   node.Picture
	// rival is the second player's entity. It has the row `near` while in range, and then `gone`.
	rival      int32
	near, gone []int32
}

func newWatcher(t *testing.T) *watcher {
	w, err := world.New(duel.Definition(), game.Setup{Players: 2, TickRate: 60}, 1)
	if err != nil {
		t.Fatal(err)
	}
	v := &plan.Variant{TickRate: 60, SnapshotRate: 60, SnapshotBudget: 1000, Remote: plan.Interpolate}
	c := &watcher{world: w, snapshots: newSnapshots(node.Machine{World: w}, v), rival: int32(w.FocusEntity[1])}
	c.others = newOthers(w, v, &c.snapshots)
	c.near = w.Entities[c.rival].In(w.Start())
	c.gone = make([]int32, len(c.near))
	return c
}

// hear takes a snapshot that has the rival's row, unless that is nil, and draws the newest moment.
func (c *watcher) hear(number int32, row []int32) {
	codec := wire.NewCodec(c.world)
	body := codec.WriteEntities(nil, c.world.Entities)
	if row != nil {
		body.Add(c.rival, row, nil, 0)
	}
	c.snapshots.add(codec, &wire.Snapshot{Number: number, Body: body.End(true)})
	c.picture.Clock = world.MomentOf(c.snapshots.newest.tick)
	c.others.draw(&c.picture, 0)
}

func (c *watcher) drawsRival() bool { return world.Alive(c.world.Entities[c.rival].In(c.picture.From)) }

func TestAClientKeepsNothingOfAnEntityThatLeftLongAgo(t *testing.T) {
	c := newWatcher(t)
	e := c.snapshots.entities
	atStart, later := len(e.tracks), int32(2*e.kept)
	c.hear(1, c.gone)
	for number := int32(2); number < later; number++ {
		c.hear(number, nil)
	}
	if len(e.tracks) != atStart-1 || c.drawsRival() {
		t.Errorf("%d of %d tracks are left and the rival is drawn: %v; want all but the rival's", len(e.tracks), atStart, c.drawsRival())
	}
	c.hear(later, c.near)
	if !c.drawsRival() {
		t.Error("the rival is back in range, but is not drawn")
	}
}

func TestALateSnapshotDoesNotBringBackAnEntityThatHasLeft(t *testing.T) {
	c := newWatcher(t)
	c.hear(2, c.gone)
	for number := int32(3); number < int32(c.snapshots.entities.kept); number++ {
		c.hear(number, nil)
	}
	c.hear(1, c.near)
	if c.drawsRival() {
		t.Error("the rival left in snapshot 2, but is drawn from snapshot 1")
	}
}
