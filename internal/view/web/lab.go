package web

import (
	"fmt"
	"maps"
	"net/url"
	"time"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

const (
	frameRate = 60
	frameSpan = time.Second / frameRate
	// round is how long matches run before new ones replace them, since a match must have an end.
	round      = 30 * time.Minute
	outageSpan = time.Second
)

// A lab is one page's matches, which all stand at the same instant. It reads no wall clock.
type lab struct {
	origin  *origin
	history history
	// played are the settings that the matches have, and scenario and plan what they make.
	played   settings
	scenario *scenario.Scenario
	plan     *plan.Plan
	matches  []*liveMatch
	events   []occurrence

	frames int
	// outageEnd is zero while the links are up.
	outageEnd time.Duration
	// held is nil while the bot plays.
	held *keys

	// news has what the page has yet to be told. charted is the time slot in which it was last sent figures.
	news    message
	charted int
	serial  int
}

// newLab starts from the settings in a page's address, as far as they are legal.
func newLab(o *origin, query url.Values) *lab {
	l := &lab{origin: o}
	start, illegal := o.settingsIn(query)
	l.history.present = start
	l.tell(illegal)
	l.follow()
	return l
}

func (l *lab) now() time.Duration { return time.Duration(l.frames) * time.Second / frameRate }

// obey takes a request that came some time into the next frame.
func (l *lab) obey(r request, into time.Duration) {
	switch r.Do {
	case "keys":
		l.held = &keys{X: r.Keys.X, Y: r.Keys.Y}
		l.sendToAll(keyEvent{l.now() + into, &r.Keys})
	case "aim":
		if l.held == nil {
			l.held = new(keys)
		}
		l.sendToAll(keyEvent{l.now() + into, &keys{X: l.held.X, Y: l.held.Y, At: r.Keys.At}})
	case "bot":
		l.held = nil
		l.sendToAll(keyEvent{at: l.now() + into})
	case "set":
		l.serial = r.Serial
		to, err := l.origin.moved(l.history.present, r.Key, r.Value)
		if err == nil {
			err = l.change(to, r.Gesture)
		}
		l.tell(err)
		l.follow()
	case "reset":
		l.tell(l.change(settings{}, 0))
		l.follow()
	case "undo":
		l.history.undo()
		l.follow()
	case "redo":
		l.history.redo()
		l.follow()
	case "outage":
		l.outageEnd = l.now() + outageSpan
		l.layLinks()
	case "restart":
		l.restart()
	default:
		l.tell(fmt.Errorf("the lab cannot %.40q", r.Do))
	}
}

func (l *lab) tell(err error) {
	if err != nil {
		l.news.Notice = err.Error()
	}
}

func (l *lab) sendToAll(s keyEvent) {
	for _, m := range l.matches {
		m.player.push(s)
	}
}

// change adds a step to the history, unless the scenario refuses it.
func (l *lab) change(to settings, gesture int) error {
	_, err := l.origin.with(to)
	if err == nil && !maps.Equal(to, l.history.present) {
		l.history.do(to, gesture)
	}
	return err
}

// follow brings the matches and the page's panel to the history's present settings.
func (l *lab) follow() {
	if to := l.history.present; l.matches == nil || !maps.Equal(to, l.played) {
		scenario, p, err := l.origin.endless(to)
		if err != nil {
			l.tell(err)
			return
		}
		running := l.matches != nil && to.sameNetcode(l.played)
		l.played, l.scenario, l.plan = to, scenario, p
		if running {
			l.layLinks()
		} else {
			l.restart()
		}
	}
	l.news.Panel = l.panel()
}

// layLinks gives every match the scenario's links, which in an outage lose all packets.
func (l *lab) layLinks() {
	links := l.scenario
	if l.outageEnd > 0 {
		links = links.Clone()
		l.tell(links.Override("loss", "100%"))
	}
	p, err := links.Plan()
	if err != nil {
		l.tell(err)
		return
	}
	for _, s := range l.matches {
		s.setLinks(p)
	}
}

func (l *lab) restart() {
	if l.plan == nil {
		return
	}
	l.matches, l.frames, l.outageEnd, l.charted = nil, 0, 0, -1
	l.events = occurrences(l.plan)
	for _, v := range playable(l.plan) {
		l.matches = append(l.matches, newLiveMatch(l.plan, v, l.origin.you))
	}
	if l.held != nil {
		l.sendToAll(keyEvent{keys: l.held})
	}
	l.news.MatchInfo = l.matchInfo()
}

// step plays one frame.
func (l *lab) step() {
	if l.now() >= round {
		l.restart()
	}
	if l.outageEnd > 0 && l.now() >= l.outageEnd {
		l.outageEnd = 0
		l.layLinks()
	}
	l.frames++
	for _, s := range l.matches {
		s.advance(l.now())
	}
}

// A frame is every screen at one instant.
type frame struct {
	Views  []view `json:"views"`
	Person bool   `json:"person"`
	Outage bool   `json:"outage"`
	// Event says which of the scenario's events is on, or else which comes next.
	Event string `json:"event"`
	// Slow is set while the lab cannot keep up with real time.
	Slow bool `json:"slow"`
}

// message returns the present frame with any news. It is valid until the next step.
func (l *lab) message() message {
	m, slot := l.news, slotOf(l.now())
	m.Frame = &frame{Views: []view{}, Person: l.held != nil, Outage: l.outageEnd > 0, Event: eventLine(l.events, l.now())}
	for _, s := range l.matches {
		m.Frame.Views = append(m.Frame.Views, s.view(l.now(), slot != l.charted))
	}
	l.news, l.charted = message{}, slot
	return m
}
