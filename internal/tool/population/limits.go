package population

import (
	"cmp"
	"math"
	"slices"
)

// Limit is from matches in which no player's round trip is above it.
type Limit struct {
	Millis float64 `json:"limit_ms"`
	Admission
	// WorthSetting marks at most one of a variant's limits: of those that clearly serve more than no limit does, the one that serves most.
	WorthSetting bool `json:"worth_setting"`
	// Groups are in the order of the variant's. A shard of an earlier netlab has none.
	Groups []LimitGroup `json:"groups"`
}

// LimitGroup is what a limit does to one group.
type LimitGroup struct {
	Name string `json:"name"`
	Admission
}

// Admission is how some players fare under a ping limit.
type Admission struct {
	// LetIn is exact, since it comes from the file's weights.
	LetIn float64 `json:"let_in_pct"`
	// Share is of those who are let in.
	Share
	// Served is the percentage who are both let in and content. It is nil if some are let in, and none of them was judged.
	Served *float64 `json:"served_pct"`
}

func newAdmission(letIn float64, content Share) Admission {
	a := Admission{LetIn: letIn, Share: content}
	a.Served = a.ServedShare().OK
	return a
}

// Unlimited returns what no limit does: it lets in everybody.
func Unlimited(content Share) Admission { return newAdmission(100, content) }

// ServedShare returns Served with its interval.
func (a Admission) ServedShare() Share {
	switch {
	case a.LetIn == 0:
		return Share{OK: new(0.0), Low: new(0.0), High: new(0.0)}
	case a.OK == nil:
		return Share{}
	}
	ofAll := func(pct *float64) *float64 { return new(percent(*pct * a.LetIn / 1e4)) }
	return Share{a.Players, ofAll(a.OK), ofAll(a.Low), ofAll(a.High)}
}

// CanJudgeLimits is false for shares that count a stalled game as content, since they hide what a limit would mend.
func (v Variant) CanJudgeLimits() bool { return len(v.Limits) > 0 && v.OK != nil && v.Stalled == 0 }

// markWorthSetting takes the looser of two limits that serve as many.
func (v *Variant) markWorthSetting() {
	if !v.CanJudgeLimits() {
		return
	}
	var best *Limit
	for i := range v.Limits {
		if l := &v.Limits[i]; l.LetIn < 100 && l.ServedShare().Above(v.Share) && (best == nil || *l.Served >= *best.Served) {
			best = l
		}
	}
	if best != nil {
		best.WorthSetting = true
	}
}

// LimitWorthSetting reports false if there is none.
func (v Variant) LimitWorthSetting() (Limit, bool) {
	if i := slices.IndexFunc(v.Limits, func(l Limit) bool { return l.WorthSetting }); i >= 0 {
		return v.Limits[i], true
	}
	return Limit{}, false
}

// MostServed returns the share that is served under the limit worth setting, or else under none.
func (v Variant) MostServed() Share {
	if l, found := v.LimitWorthSetting(); found {
		return l.ServedShare()
	}
	return v.Share
}

// LimitTooCloseToCall returns the limit that serves most, if that is more than with no limit, but only within sampling error.
func (v Variant) LimitTooCloseToCall() (best Limit, found bool) {
	if _, decided := v.LimitWorthSetting(); decided || !v.CanJudgeLimits() {
		return Limit{}, false
	}
	most := *v.OK
	for _, l := range v.Limits {
		if l.LetIn < 100 && l.Served != nil && *l.Served > most {
			best, found, most = l, true, *l.Served
		}
	}
	return best, found
}

// mostAdvised is the most matches that advice asks for. A gain that needs more is too small to be worth deciding.
const mostAdvised = 10_000

// MatchesToSettle returns about how many matches would show that a limit too close to call is worth setting, if the
// shares stay as they are. It is 0 if that takes more than mostAdvised.
func (c Candidate) MatchesToSettle(l Limit) int {
	served := l.ServedShare()
	// Margins shrink with the root of the matches. The limit may have had fewer, as its count of players shows.
	margins := *c.High - *c.OK + (*served.OK-*served.Low)*math.Sqrt(float64(l.Players)/float64(c.Players))
	// Margins that just fit the gain would decide only half of the runs, so this asks for twice the matches.
	matches := float64(c.Matches) * 2 * math.Pow(margins/(*served.OK-*c.OK), 2)
	if !(matches <= mostAdvised) {
		return 0
	}
	return roundSize * int(math.Ceil(max(matches, float64(c.Matches+1))/roundSize))
}

// GroupChange is one group with no limit, and under one.
type GroupChange struct {
	Name   string
	Before Share
	After  Admission
}

// Effects is what a limit does to the groups. Each list has the most affected group first.
type Effects struct {
	// ShutOut are those of which some players are not let in.
	ShutOut []GroupChange
	// Of Gain clearly more players are served than with no limit, and of Lose clearly fewer.
	Gain, Lose []GroupChange
}

// EffectsOf takes one of the variant's own limits.
func (v Variant) EffectsOf(l Limit) (e Effects) {
	for i, g := range l.Groups {
		change := GroupChange{g.Name, v.Groups[i].Share, g.Admission}
		if g.LetIn < 100 {
			e.ShutOut = append(e.ShutOut, change)
		}
		if served := g.ServedShare(); served.Above(change.Before) {
			e.Gain = append(e.Gain, change)
		} else if change.Before.Above(served) {
			e.Lose = append(e.Lose, change)
		}
	}
	gain := func(c GroupChange) float64 { return *c.After.Served - *c.Before.OK }
	slices.SortStableFunc(e.ShutOut, func(a, b GroupChange) int { return cmp.Compare(a.After.LetIn, b.After.LetIn) })
	slices.SortStableFunc(e.Gain, func(a, b GroupChange) int { return cmp.Compare(gain(b), gain(a)) })
	slices.SortStableFunc(e.Lose, func(a, b GroupChange) int { return cmp.Compare(gain(a), gain(b)) })
	return e
}
