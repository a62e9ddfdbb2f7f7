package playtest

import (
	"fmt"
	"sync/atomic"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// health is how truly the network did what the links said.
type health struct {
	// late has how many microseconds after they were due each player's packets were passed on.
	late []metric.Stat
	// dropped counts the packets that were lost, and not by a link.
	dropped *atomic.Int64
	// sent is whether anything came from each machine.
	sent []bool
}

func newHealth(p *plan.Plan) health {
	return health{make([]metric.Stat, len(p.Players)), new(atomic.Int64), make([]bool, len(p.Players)+1)}
}

// doubts gives the reasons not to trust the figures, once the network is closed.
func (h *health) doubts(p *plan.Plan) (doubts []string) {
	// A quarter of a frame at 60 a second for one packet in twenty, or a whole frame for one in a hundred, shows in the delays.
	const mostP95, mostP99 = 4, 16
	var p95, p99 float64
	var unused []string
	for i, player := range p.Players {
		if h.late[i].N > 0 {
			micros := h.late[i].Percentiles(95, 99)
			p95, p99 = max(p95, float64(micros[0])/1000), max(p99, float64(micros[1])/1000)
		}
		if !h.sent[i] && dials(p, i) != nil {
			unused = append(unused, player.Name)
		}
	}
	if p95 > mostP95 || p99 > mostP99 {
		doubts = append(doubts, fmt.Sprintf("The machine was too busy to trust these figures: netlab passed 5%% of packets on %.1f ms late or more, and 1%% %.1f ms. "+
			"Use fewer players, a quieter machine, or --virtual.", p95, p99))
	}
	if dropped := h.dropped.Load(); dropped > 0 {
		doubts = append(doubts, fmt.Sprintf("The machine was too busy to trust these figures: it dropped %d packets that the links did not. Use fewer players, or a quieter machine.", dropped))
	}
	fix := "A client must connect to 127.0.0.1 at {port}."
	if p.Variants[0].Real.Peer != nil {
		fix = "A peer must send to the addresses in {peers}."
	}
	if unused != nil {
		doubts = append(doubts, fmt.Sprintf("Nothing from %s came through netlab, so their figures are not of the scenario's link. %s", spell.Some(unused), fix))
	}
	return doubts
}
