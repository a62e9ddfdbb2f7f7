package population

import (
	"cmp"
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

// Limit is from matches of its own, in which no player's round trip is above it.
type Limit struct {
	Millis float64 `json:"limit_ms"`
	LetIn  float64 `json:"let_in_pct"`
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
	if played.Jobs != axes.Points()*(1+len(about.Limits)) {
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
			v := t.variant(about.Groups)
			for n, under := range parts[1:] {
				if len(under.Result.Variants) <= i {
					return nil, errMisfit
				}
				v.Limits = append(v.Limits, Limit{about.Limits[n].Millis, about.Limits[n].LetIn, under.Result.Variants[i].All.share()})
			}
			point.Variants = append(point.Variants, v)
		}
		r.Points = append(r.Points, point)
	}
	return r, nil
}

// doubtsOn counts the matches whose figures are in doubt, and says why for the first.
func doubtsOn(parts []part) []string {
	var all outcome
	for _, p := range parts {
		all.Matches, all.Doubted, all.Doubt = all.Matches+p.Result.Matches, all.Doubted+p.Result.Doubted, cmp.Or(all.Doubt, p.Result.Doubt)
	}
	if all.Doubted == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The figures of %d of %d matches are in doubt. The first: %s", all.Doubted, all.Matches, all.Doubt)}
}

func (t tally) impossible() bool {
	return t.All.impossible() || slices.ContainsFunc(slices.Collect(maps.Values(t.Groups)), count.impossible)
}

func (t tally) variant(groups []GroupSize) Variant {
	v := Variant{t.Name, t.Model, t.All.share(), t.Budgets, t.Desynced, t.Flawed, t.Stalled, []Group{}, []Limit{}}
	slices.SortStableFunc(v.Budgets, func(a, b Budget) int { return b.Missed - a.Missed })
	for id, size := range groups {
		v.Groups = append(v.Groups, Group{size, t.Groups[int32(id)].share()})
	}
	slices.SortStableFunc(v.Groups, func(a, b Group) int { return b.Sessions - a.Sessions })
	return v
}
