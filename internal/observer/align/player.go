package align

import (
	"math"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/lab/link"
)

// player has what the lines have lately said of one player: their hands, and where the authority had them.
type player struct {
	presses []press
	// placed has those of them that the judge has been given, from the number firstPlaced on.
	placed      []press
	firstPlaced int
	// inputs has each input when it was first printed, and sampled is the newest, or noInput.
	inputs  []sampledInput
	sampled int64

	// fixes has the position at the end of each tick, and named the position after each input that the authority named.
	fixes, named []fix
	// presences has when the player came into play, warped or left.
	presences []presence
	// life counts them.
	life int32
	// authority is the machine that gives their truth, and byPeer whether that is a peer.
	authority int
	byPeer    bool
	// shared is whether another player's machine gives it too.
	shared bool
	// toldAtRest is whether the authority goes on giving the player's position, and running their inputs, while they stand.
	toldAtRest bool
	// ticksAtRest is whether it has given their position again and again, with or without new inputs.
	ticksAtRest bool

	// path is of the block that is being judged.
	path *path
	// uplink bounds the lag from a press to its tick, as the last block left it.
	uplink span
}

type sampledInput struct {
	number int64
	at     float64
}

// fix is one position from the authority.
type fix struct {
	at float64
	judge.Vector
	// input is the newest that the authority had run, or noInput.
	input int64
	life  int32
}

// presence is an instant at which a player came into play, warped or left.
type presence struct {
	at     float64
	inPlay bool
}

const (
	noInput = math.MinInt64
	// sameTick joins the positions that an authority gives after each input of one tick.
	sameTick = 0.002
	// warpShadow is how long before and after a turn a player's places are not compared, since screens show it at different times.
	warpShadow = 1.0
)

// Pressed says that a player's movement input changed.
func (a *Aligner) Pressed(player int, at link.Time) {
	a.reach(at)
	p, s := &a.players[player], &a.screens[player]
	follows := len(p.presses) > 0 && seconds(at-p.presses[len(p.presses)-1].at) < gestureGap
	p.presses = append(p.presses, press{at: at, after: p.sampled, frame: s.forgotten + len(s.frames), follows: follows})
}

// Sampled gives the number of a player's newest input.
func (a *Aligner) Sampled(player int, at link.Time, input int64) {
	if p := &a.players[player]; input > p.sampled {
		p.inputs, p.sampled = append(p.inputs, sampledInput{input, seconds(at)}), input
	}
}

// Moved gives where a machine, which is the authority, has a player. They are in play from then on.
func (a *Aligner) Moved(machine, player int, at link.Time, to judge.Vector) {
	a.reach(at)
	p, now := &a.players[player], seconds(at)
	if !p.inPlay() {
		p.notePresence(now, true)
	}
	p.authority, p.byPeer = min(machine, len(a.players)), machine < len(a.players) && a.Roles != Hosted
	next := fix{now, to, noInput, p.life}
	if n := len(p.fixes); n > 0 {
		last := p.fixes[n-1]
		next.input = last.input
		if now-last.at < sameTick && last.life == p.life {
			p.fixes, next.at = p.fixes[:n-1], last.at
		}
	}
	p.fixes = append(p.fixes, next)
}

// Ran says that a player's last position is the one after an input. Only the first to name an input counts.
func (a *Aligner) Ran(player int, input int64) {
	p := &a.players[player]
	if last := len(p.fixes) - 1; last >= 0 && input > p.fixes[last].input {
		p.fixes[last].input = input
		p.named = append(p.named, p.fixes[last])
	}
}

// Warped says that a player respawns or teleports. Nothing is compared across that.
func (a *Aligner) Warped(player int, at link.Time) { a.players[player].notePresence(seconds(at), true) }

// Left takes a player out of play.
func (a *Aligner) Left(player int, at link.Time) {
	if p := &a.players[player]; p.inPlay() {
		p.notePresence(seconds(at), false)
	}
}

func (p *player) inPlay() bool { return len(p.presences) > 0 && p.presences[len(p.presences)-1].inPlay }

func (p *player) notePresence(at float64, inPlay bool) {
	p.life++
	// Turns whose shadows overlap by far need no entry each.
	if n := len(p.presences); n >= 2 && at-p.presences[n-2].at <= warpShadow {
		p.presences = p.presences[:n-1]
	}
	p.presences = append(p.presences, presence{at, inPlay})
}

// stateAt reports whether the player is in play at an instant, and whether it is also out of the shadow of any turn.
func (p *player) stateAt(at float64) (inPlay, clear bool) {
	clear = true
	for _, t := range slices.Backward(p.presences) {
		clear = clear && math.Abs(t.at-at) >= warpShadow
		if t.at <= at {
			return t.inPlay, t.inPlay && clear
		}
	}
	return false, false
}

// numbered reports whether both the player and the authority print the numbers of the inputs.
func (p *player) numbered() bool { return len(p.inputs) > 0 && len(p.named) > 0 }

// firstNaming returns the index of the first named position that includes an input.
func (p *player) firstNaming(input int64) int {
	return searchInputs(len(p.named), input, func(i int) int64 { return p.named[i].input })
}

// after returns the position after an input, if the authority named it.
func (p *player) after(input int64) (place judge.Vector, named bool) {
	if i := p.firstNaming(input); i < len(p.named) && p.named[i].input == input {
		return p.named[i].Vector, true
	}
	return place, false
}

// firstSampling returns the index of the first printed input that is no older than one.
func (p *player) firstSampling(input int64) int {
	return searchInputs(len(p.inputs), input, func(i int) int64 { return p.inputs[i].number })
}

// searchInputs returns the index of the first of some rising numbers that reaches an input. Where few numbers are
// skipped, that is about where they would put it if none were.
func searchInputs(count int, input int64, number func(i int) int64) int {
	if count == 0 || input <= number(0) {
		return 0
	}
	low, high := int(max(0, min(int64(count-1)-(number(count-1)-input), int64(count)))), int(min(input-number(0), int64(count)))
	return low + sort.Search(high-low, func(i int) bool { return number(low+i) >= input })
}

// sampledBy returns the newest input that was printed by an instant, or noInput.
func (p *player) sampledBy(at float64) int64 {
	if next := sort.Search(len(p.inputs), func(i int) bool { return p.inputs[i].at > at }); next > 0 {
		return p.inputs[next-1].number
	}
	return noInput
}

// awaitsInputsBefore reports whether the authority has yet to run an input that was sampled before an instant.
func (p *player) awaitsInputsBefore(end float64) bool {
	if !p.numbered() || !p.inPlay() {
		return false
	}
	next := p.firstSampling(p.named[len(p.named)-1].input + 1)
	return next < len(p.inputs) && p.inputs[next].at < end
}

// forget drops what is older than an instant, but for the last of each kind.
func (p *player) forget(before float64) {
	p.fixes = keepFrom(p.fixes, func(f fix) bool { return f.at >= before })
	p.named = keepFrom(p.named, func(f fix) bool { return f.at >= before })
	p.presences = keepFrom(p.presences, func(t presence) bool { return t.at >= before })
	// An input that is named now may have been sampled long before.
	p.inputs = keepFrom(p.inputs, func(in sampledInput) bool { return in.at >= before-Lag.Seconds() })
	kept := keepFrom(p.placed, func(k press) bool { return seconds(k.at) >= before-Lag.Seconds() })
	p.placed, p.firstPlaced = kept, p.firstPlaced+len(p.placed)-len(kept)
}

// keepFrom keeps the items from the one before the first that is recent.
func keepFrom[T any](items []T, recent func(T) bool) []T {
	first := sort.Search(len(items), func(i int) bool { return recent(items[i]) })
	return slices.Delete(items, 0, max(0, first-1))
}
