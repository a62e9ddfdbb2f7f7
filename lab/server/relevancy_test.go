package server

import (
	"slices"
	"testing"
)

func TestAnEntityThatLeavesIsFollowedUntilTheClientKnows(t *testing.T) {
	in := newInterest(4, 32, []int32{0, 2})
	for _, step := range []struct {
		snapshot, ack  int32
		relevant, want []int32
	}{
		{1, 0, []int32{0, 1, 2}, []int32{0, 1, 2}},
		{2, 0, []int32{0, 1}, []int32{0, 1, 2}},
		{3, 1, []int32{0, 1}, []int32{0, 1, 2}}, // snapshot 1 still had it
		{4, 3, []int32{0, 1}, []int32{0, 1}},
	} {
		in.acknowledge(step.ack)
		in.review(step.snapshot, step.relevant)
		in.sent(step.snapshot, in.followed)
		if !slices.Equal(in.followed, step.want) {
			t.Errorf("snapshot %d follows %v, want %v", step.snapshot, in.followed, step.want)
		}
	}
}

func TestABaseIsASnapshotThatHeldTheEntityAndWasAcknowledged(t *testing.T) {
	in := newInterest(3, 32, []int32{0, 1, 2})
	in.sent(1, []int32{0, 1})
	in.sent(2, []int32{0, 2}) // lost, as far as the server can know
	in.sent(3, []int32{0})
	in.acknowledge(1)
	in.acknowledge(3)
	if got := []int32{in.entities[0].acked, in.entities[1].acked, in.entities[2].acked}; !slices.Equal(got, []int32{3, 1, 0}) {
		t.Errorf("got %v", got)
	}
}
