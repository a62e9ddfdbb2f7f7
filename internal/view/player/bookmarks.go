package player

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// bookmark is a filmed moment that the player can jump to.
type bookmark struct {
	// Pane is that of the variant whose moment it is, or -1 for a moment of them all.
	Pane   int           `json:"pane"`
	Clip   int           `json:"clip"`
	Viewer int           `json:"viewer"`
	At     time.Duration `json:"at"`
	Title  string        `json:"title"`
	Cause  string        `json:"cause"`
	// Label tells it from the others in a menu.
	Label  string  `json:"-"`
	Blamed *blamed `json:"blamed,omitempty"`
	// Link is the player whose link the ladders show, if an event struck another than the viewer's.
	Link *int `json:"link,omitempty"`
	// Subjects are the players to name and keep in view, and Layers those to turn on.
	Subjects []int         `json:"subjects,omitempty"`
	Layers   []scene.Layer `json:"layers,omitempty"`
	// spike is its place among the spikes of the pane's variant.
	spike int
}

// blamed is the packets that a bookmark's cause names, as a ladder has them. Its times are in seconds.
type blamed struct {
	// Near is the player at one end of their link, and Far names the other end.
	Near     int     `json:"near"`
	Far      string  `json:"far"`
	Outgoing bool    `json:"outgoing"`
	First    float64 `json:"first"`
	Last     float64 `json:"last"`
	Flight   float64 `json:"flight"`
	Lost     bool    `json:"lost"`
}

// blamedFor returns the packets that a variant's spike names, or nil.
func (r *Playback) blamedFor(v result.Variant, spike int) *blamed {
	if spike >= len(v.Charts.Blamed) || v.Charts.Blamed[spike].From == "" {
		return nil
	}
	b := v.Charts.Blamed[spike]
	near, far := b.From, b.To
	if far == v.Spikes[spike].Player || !slices.Contains(r.Players, near) {
		near, far = far, near
	}
	return &blamed{slices.Index(r.Players, near), far, near == b.From, b.FirstSeconds, b.LastSeconds, b.FlightSeconds, b.Lost}
}

// LinkTo returns the address within the page that jumps to a variant's spike, or "" if the spike is not on film.
func (r *Playback) LinkTo(variant, spike int) string {
	if i := slices.IndexFunc(r.Bookmarks, func(b bookmark) bool { return b.Pane == variant && b.spike == spike }); i >= 0 {
		return fmt.Sprint("#cue-", i)
	}
	return ""
}

// addSpikes gives each of a variant's spikes that is on film a bookmark.
func (r *Playback) addSpikes(p *plan.Plan, pane int, v result.Variant) {
	for k, spike := range v.Spikes {
		m := momentOf(p, spike)
		clip := r.clipOf(m)
		if clip < 0 {
			continue
		}
		kind, size, at := words.Spike(p, spike)
		b := bookmark{Pane: pane, Clip: clip, Viewer: m.Viewer, At: m.At, Cause: spike.Cause, Blamed: r.blamedFor(v, k), spike: k}
		b.Title = fmt.Sprintf("%s: %s of %s", v.Name, kind, size)
		b.Label = fmt.Sprintf("%s, %s at %s", b.Title, spike.Player, at)
		var involved []string
		if k < len(v.Charts.Involved) {
			involved = v.Charts.Involved[k]
		}
		if spike.Kind == tally.SpikeNames[tally.RemoteDelaySpike] && involved != nil {
			b.Title += " for " + involved[0] + "'s press"
		}
		if b.Blamed != nil {
			involved = slices.Concat(involved, []string{v.Charts.Blamed[k].From, v.Charts.Blamed[k].To})
		}
		b.Subjects = r.playersAmong(append([]string{spike.Player}, involved...))
		b.Layers = []scene.Layer{scene.Packets}
		if spike.Kind == tally.SpikeNames[tally.CorrectionSpike] {
			b.Layers = []scene.Layer{scene.Corrections}
			if plan.Model(v.Model).Traits().RollsBack {
				b.Layers = append(b.Layers, scene.Rollbacks)
			}
			if b.Blamed != nil {
				b.Layers = append(b.Layers, scene.Packets)
			}
		}
		r.Bookmarks = append(r.Bookmarks, b)
	}
}

// playersAmong returns each player that some machines' names stand for, once.
func (r *Playback) playersAmong(machines []string) (players []int) {
	for _, name := range machines {
		if player := slices.Index(r.Players, name); player >= 0 && !slices.Contains(players, player) {
			players = append(players, player)
		}
	}
	return players
}
