package runreport

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// serverPoints says what the server's machine does to the game: who gains by hosting, and where ticks do not fit.
func (o opening) serverPoints() []string { return slices.Concat(o.tickTimePoints(), o.hostPoints()) }

// tickTimePoints sets the longest tick_time beside the time that a tick may take, if it is too long for any variant.
func (o opening) tickTimePoints() []string {
	longest := o.plan.Server.TickTime
	for _, change := range o.plan.Server.Changes {
		longest = max(longest, change.TickTime)
	}
	var overloaded []string
	for _, v := range o.plan.Variants {
		if longest*time.Duration(v.TickRate) > time.Second {
			overloaded = append(overloaded, v.Name)
		}
	}
	if overloaded == nil {
		return nil
	}
	return []string{fmt.Sprintf("A tick takes up to %s ms, which leaves time for %d a second. %s more.",
		words.Trimmed(longest.Seconds()*1000), time.Second/longest, doing(overloaded, "needs", "need"))}
}

// hostPoints sets the host's view of the others beside the worst of theirs.
func (o opening) hostPoints() []string {
	host, v := o.plan.Server.Host, o.subject()
	if host == nil || v == nil {
		return nil
	}
	own, known := v.Players[*host].Metrics.Get(remoteDelay)
	var worst result.Subject
	var longest float64
	for i, player := range v.Players {
		if delay, ok := player.Metrics.Get(remoteDelay); ok && i != *host && delay > longest {
			worst, longest = player, delay
		}
	}
	if !known || longest == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The host, %s, has no link to cross. With %s they see the others' presses after %s ms, where %s waits %s.",
		v.Players[*host].Name, v.Name, words.Decimal(own, 0), worst.Name, words.Decimal(longest, 0))}
}
