package population

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/netlab/netlab/internal/tool/grid"
)

// Results is population.json.
type Results struct {
	Format int `json:"format"`
	File
	Points []Point `json:"points"`
	// Clock is a real game's, as in its results. Doubts are reasons not to trust its shares, such as a busy machine.
	Clock  string   `json:"clock,omitempty"`
	Doubts []string `json:"doubts,omitempty"`
	// Keys are those that vary, in order.
	Keys []string `json:"-"`
}

// Point is one combination of the varied keys.
type Point struct {
	Set      map[string]string `json:"set"`
	Skipped  string            `json:"skipped,omitempty"`
	Matches  int               `json:"matches"`
	Variants []Variant         `json:"variants"`
}

// Variant is one netcode at one point.
type Variant struct {
	Name  string `json:"name"`
	Model string `json:"model"`
	Share
	// Budgets has the one that fails most first.
	Budgets  []Budget `json:"budgets"`
	Desynced int      `json:"players_desynced"`
	// Flawed counts the players who met every budget, but whose game had a flaw other than a desync.
	Flawed int `json:"players_flawed"`
	// ByFlaw splits Flawed by the measure of each player's gravest flaw, if that is known. It is not part of the JSON.
	ByFlaw map[string]int `json:"-"`
	// Stalled counts players who are in the share though their game was slow or often frozen. Only a stored shard has any.
	Stalled int `json:"players_stalled"`
	// Groups has the largest first.
	Groups []Group `json:"groups"`
	Limits []Limit `json:"ping_limits"`
}

// Group is the players with the same --by cells, who met players of every group.
type Group struct {
	GroupSize
	Share
}

var errMisfit = errors.New("the journal's parts do not fit together; run the command again")

// ResultsOf reads back a whole run, or all the shards of one.
func ResultsOf(played *grid.Played) (*Results, error) {
	var about study
	if err := json.Unmarshal(played.Study, &about); err != nil {
		return nil, err
	}
	axes := played.Axes
	if n := len(axes); n > 0 && axes[n-1].Key == "ping limit" { // which is how a stored shard may number a point's parts
		axes = axes[:n-1]
	}
	if played.Jobs != axes.Points()*(1+len(about.Limits)) || slices.ContainsFunc(about.Limits, about.misfits) {
		return nil, errMisfit
	}
	parts := make([]part, played.Jobs)
	for i := range parts {
		if err := played.Read(i, &parts[i]); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(parts[i].Result.Variants, tally.impossible) {
			return nil, errMisfit
		}
	}
	r := &Results{Format: 1, File: about.File, Keys: axes.Keys(), Doubts: doubtsOn(parts)}
	if played.Setup != nil {
		r.Clock = played.Setup.Clock
	}
	for parts := range slices.Chunk(parts, 1+len(about.Limits)) {
		whole := parts[0]
		point := Point{whole.Set, whole.Skipped, whole.Result.Matches, []Variant{}}
		for i, t := range whole.Result.Variants {
			var under []tally
			for _, p := range parts[1:] {
				if len(p.Result.Variants) <= i {
					return nil, errMisfit
				}
				under = append(under, p.Result.Variants[i])
			}
			point.Variants = append(point.Variants, about.variant(t, under))
		}
		r.Points = append(r.Points, point)
	}
	return r, nil
}

// doubtsOn speaks of the part with the most matches in doubt. Parts share matches, so their counts cannot be added.
func doubtsOn(parts []part) []string {
	var worst outcome
	for _, p := range parts {
		if p.Result.Doubted > worst.Doubted {
			worst = p.Result
		}
	}
	if worst.Doubted == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The figures of %d of the %d matches behind one share are in doubt. The first: %s", worst.Doubted, worst.Matches, worst.Doubt)}
}

func (t tally) impossible() bool {
	return t.All.impossible() || slices.ContainsFunc(slices.Collect(maps.Values(t.Groups)), count.impossible)
}

// misfits reports whether a limit that was read back cannot be of these sessions.
func (s study) misfits(l limit) bool {
	noShare := func(pct float64) bool { return pct < 0 || pct > 100 }
	return noShare(l.LetIn) || slices.ContainsFunc(l.GroupsLetIn, noShare) || len(l.GroupsLetIn) > 0 && len(l.GroupsLetIn) != len(s.Groups)
}

// variant takes the tally of all the sessions, and one for each limit.
func (s study) variant(t tally, under []tally) Variant {
	v := Variant{t.Name, t.Model, t.All.share(), t.Budgets, t.Desynced, t.Flawed, t.ByFlaw, t.Stalled, []Group{}, []Limit{}}
	slices.SortStableFunc(v.Budgets, func(a, b Budget) int { return b.Missed - a.Missed })
	var largestFirst []int32
	for id := range s.Groups {
		largestFirst = append(largestFirst, int32(id))
	}
	slices.SortStableFunc(largestFirst, func(a, b int32) int { return s.Groups[b].Sessions - s.Groups[a].Sessions })
	for _, id := range largestFirst {
		v.Groups = append(v.Groups, Group{s.Groups[id], t.Groups[id].share()})
	}
	for n, l := range s.Limits {
		groups := []LimitGroup{}
		for _, id := range largestFirst[:len(l.GroupsLetIn)] {
			groups = append(groups, LimitGroup{s.Groups[id].Name, newAdmission(l.GroupsLetIn[id], under[n].Groups[id].share())})
		}
		v.Limits = append(v.Limits, Limit{Millis: l.Millis, Admission: newAdmission(l.LetIn, under[n].All.share()), Groups: groups})
	}
	v.markWorthSetting()
	return v
}
