package judge

import (
	"math"
	"sort"
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/lab/link"
)

// path is where the authority has lately had one player, as a camera is told.
type path struct {
	fixes ring.Queue[fix]
	// open is how many of the newest fixes have yet to get their speed ahead.
	open int
	// toldAtRest is whether the authority has gone on giving the player's position while they stood.
	toldAtRest bool
	// turns has when the player came into play, warped or left.
	turns ring.Queue[turn]

	// byInput is a ring by input number, made at the first. resolved is the newest input in it.
	byInput  []namedInput
	resolved Input
}

// fix is one position from the authority.
type fix struct {
	sample
	// behind and ahead are the player's velocity just before and after it, in units a nanosecond.
	behind, ahead Vector
}

type turn struct {
	at     link.Time
	inPlay bool
}

type namedInput struct {
	input Input
	after Vector
}

const (
	// sameTick joins the positions that an authority gives after each input of one tick.
	sameTick = 2 * time.Millisecond
	// speedWindow is long enough to even out ticks that ran no input or two, and short enough to see a dash.
	speedWindow = 110 * time.Millisecond
	// A frame is matched with the path from longestLag before it to longestLead after it.
	longestLag, longestLead = 2 * time.Second, 500 * time.Millisecond
	// creep is the share of a player's speed below which a screen may round their movement away.
	creep = 1.0 / 20
	// inputsKept holds tally.Patience at 1,000 inputs a second.
	inputsKept = 1 << 14
)

// Moved gives where the authority has a player, who is in play from then on.
func (c *Camera) Moved(player int, at link.Time, to Vector) {
	p := &c.paths[player]
	if p.turns.Len() == 0 || !p.turns.Back().inPlay {
		p.turn(at, true)
	}
	if p.fixes.Len() > 0 && at.Sub(p.fixes.Back().at) < sameTick {
		p.fixes.Back().Vector = to
		p.measureSpeed()
	} else {
		if rested, silent := p.silenceUntil(at); silent {
			p.add(rested, p.fixes.Back().Vector)
		} else if n := p.fixes.Len(); n > 1 && p.fixes.At(n-1).Vector == to && p.fixes.At(n-2).Vector == to {
			p.toldAtRest = true
		}
		p.add(at, to)
	}
	for p.fixes.Len() > p.open+1 && at.Sub(p.fixes.At(1).at) > kept+longestLag {
		p.fixes.Pop()
	}
}

func (p *path) add(at link.Time, to Vector) {
	*p.fixes.Push() = fix{sample: sample{at: at, Vector: to, input: noInput}}
	p.open++
	p.measureSpeed()
}

// silenceUntil reports whether the authority's long silence before an instant was a rest, and when that ended.
// It was a hitch if the authority is known to speak at rest too.
func (p *path) silenceUntil(at link.Time) (rested link.Time, silent bool) {
	n := p.fixes.Len()
	if n == 0 || p.toldAtRest || at.Sub(p.fixes.Back().at) <= speedWindow {
		return 0, false
	}
	last, tick := p.fixes.Back().at, p.tick()
	if n > 1 {
		tick = max(tick, last.Sub(p.fixes.At(n-2).at))
	}
	return at.Add(-tick), at.Sub(last) > 3*tick
}

// Ran says that a player's last position is the one after an input. Only the first to name an input counts.
func (c *Camera) Ran(player int, input Input) {
	p := &c.paths[player]
	if p.fixes.Len() == 0 || p.byInput != nil && input <= p.resolved {
		return
	}
	if p.byInput == nil {
		p.byInput = make([]namedInput, inputsKept)
		p.byInput[0].input = noInput
	}
	p.fixes.Back().input, p.resolved = input, input
	p.byInput[input&(inputsKept-1)] = namedInput{input, p.fixes.Back().Vector}
}

// Warped says that a player respawns or teleports. Nothing is compared across that.
func (c *Camera) Warped(player int, at link.Time) { c.paths[player].turn(at, true) }

// Left takes a player out of play.
func (c *Camera) Left(player int, at link.Time) {
	if p := &c.paths[player]; p.turns.Len() > 0 && p.turns.Back().inPlay {
		p.turn(at, false)
	}
}

func (p *path) turn(at link.Time, inPlay bool) {
	// Turns whose shadows overlap by far need no entry each.
	if n := p.turns.Len(); n < 2 || at.Sub(p.turns.At(n-2).at) > warpShadow {
		p.turns.Push()
	}
	*p.turns.Back() = turn{at, inPlay}
	for p.turns.Len() > 1 && at.Sub(p.turns.At(1).at) > kept+longestLag {
		p.turns.Pop()
	}
}

// inPlayAt reports whether the player is in play at an instant, and out of the shadow of any turn.
func (p *path) inPlayAt(at link.Time) bool {
	for i := p.turns.Len() - 1; i >= 0; i-- {
		if t := p.turns.At(i); t.at < at.Add(warpShadow) {
			return t.inPlay && t.at <= at.Add(-warpShadow)
		}
	}
	return false
}

// after returns the position after an input, if the authority named it.
func (p *path) after(input Input) (Vector, bool) {
	named := &p.byInput[input&(inputsKept-1)]
	return named.after, named.input == input
}

// search returns the index of the first fix at or after an instant.
func (p *path) search(at link.Time) int {
	return sort.Search(p.fixes.Len(), func(i int) bool { return p.fixes.At(i).at >= at })
}

// measureSpeed takes the velocity over the window that ends at the newest fix.
func (p *path) measureSpeed() {
	last := p.fixes.Len() - 1
	if last == 0 {
		return
	}
	first := min(last-1, p.search(p.fixes.Back().at.Add(-speedWindow)))
	from, to := p.fixes.At(first), p.fixes.Back()
	moved := to.minus(from.Vector)
	// A backlog of inputs that ran in one tick is no speed of the player's.
	var longest, second Vector
	for i := first + 1; i <= last; i++ {
		switch step := p.fixes.At(i).minus(p.fixes.At(i - 1).Vector); {
		case step.squared() > longest.squared():
			longest, second = step, longest
		case step.squared() > second.squared():
			second = step
		}
	}
	if last-first > 2 && longest.squared() > 9*second.squared() {
		moved = moved.minus(longest).plus(second)
	}
	to.behind = moved.times(1 / float64(to.at-from.at))
	for ; p.open > last-first; p.open-- {
		p.fixes.At(last + 1 - p.open).ahead = to.behind
	}
}

// tick returns the usual time from one fix to the next: the shortest mean of a few, since a tickless authority is silent at rest.
func (p *path) tick() time.Duration {
	const steps = 8
	tick := speedWindow
	for i := p.fixes.Len() - 1; i >= steps; i -= steps {
		tick = min(tick, p.fixes.At(i).at.Sub(p.fixes.At(i-steps).at)/steps)
	}
	return tick
}

// jump returns how far a drawn step is from the nearest that the player took where they are drawn, and whether they
// were moving there. Positions do not tell which moment a frame stands for, so every pass through that place counts.
func (p *path) jump(at link.Time, drawn, step Vector, frame time.Duration) (jump Vector, moving bool) {
	first, end := max(0, p.search(at.Add(-longestLag))-1), p.search(at.Add(longestLead))
	nearest, stride, fastest := math.Inf(1), 0.0, 0.0
	for i := first; i < end; i++ {
		f := p.fixes.At(i)
		fastest = max(fastest, f.behind.squared())
		if distance := f.minus(drawn).squared(); distance <= nearest {
			nearest = distance
			stride = max(f.behind.squared(), f.ahead.squared())
		}
	}
	// The step covers a stretch of the path, and a blend between snapshots may cut its corners.
	reach := math.Sqrt(nearest) + float64(math.Sqrt(stride)*float64(max(frame, speedWindow/3)))
	jump, moving = step, true
	least := math.Inf(1)
	for i := first; i < end; i++ {
		f := p.fixes.At(i)
		if f.minus(drawn).squared() > max(nearest, reach*reach) {
			continue
		}
		for _, velocity := range [...]Vector{f.behind, f.ahead} {
			moving = moving && velocity.squared() > fastest*(creep*creep)
			if miss := step.minus(velocity.times(float64(frame))); miss.squared() < least {
				jump, least = miss, miss.squared()
			}
		}
	}
	return jump, moving
}
