package scenario

import (
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// A resolver turns a scenario into a plan, one part after another.
type resolver struct {
	*Scenario
	plan *plan.Plan
	// used holds the flags that reach the plan.
	used map[*origin]bool

	gameKeys []key
	// variantsKept has the table of each of the plan's variants.
	variantsKept []table
	// members maps the name of a player or group to its players' indices.
	members map[string][]int
	// links has each player's link; those of a group are the same pointer.
	links     []*baseLink
	events    []event
	repeats   int64 // counted against maxRepeats
	schedules map[scheduleKey]plan.Schedule
	linkAudit linkAudit
}

// Plan checks the keys against each other and against the limits, and returns
// the scenario with every layer, default and preset applied. It refuses a change
// by Set or Override that has no effect because others hide it.
func (s *Scenario) Plan() (*plan.Plan, error) {
	r, err := s.resolve()
	if err != nil {
		return nil, err
	}
	r.plan.NoLinks = s.noLinks
	if slices.ContainsFunc(r.plan.Events, func(e plan.Event) bool { return e.Random }) {
		r.plan.Redraw = r.redraw
	}
	if s.realGame {
		r.plan.Resolved = knownOfRealGame(r.plan)
	}
	return r.plan, nil
}

func (s *Scenario) resolve() (*resolver, error) {
	r := &resolver{
		Scenario: s.Clone(), plan: &plan.Plan{Name: s.name}, used: map[*origin]bool{},
		members: map[string][]int{}, schedules: map[scheduleKey]plan.Schedule{},
	}
	r.general()
	parts := []func() error{
		r.traceHosts, r.game, r.players, r.presence, r.seat, r.variants, r.ownInputDelays, r.programs, r.checkConnections,
		r.checkParamsAreTaken, r.checkGame,
		r.eventsAndLinks, r.server, r.budgets, r.checkFlags,
	}
	for _, part := range parts {
		if err := part(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *resolver) eventsAndLinks() error {
	others := len(r.plan.Warnings)
	if err := r.readEvents(); err != nil {
		return err
	}
	err := r.network()
	r.plan.LinkWarnings = r.plan.Warnings[others:]
	return err
}

func (r *resolver) general() {
	get := func(path string) any { return r.value(r.top, topSchema, path) }
	p := r.plan
	p.Title = get("title").(string)
	p.Duration, p.Warmup = get("duration").(time.Duration), get("warmup").(time.Duration)
	p.Seed, p.Seeds = uint64(get("seed").(int)), get("seeds").(int)
	for _, k := range generalKeys {
		r.plan.Resolved.Add(k.name, k.kind.resolved(get(k.name)))
	}
}

// value returns what a table gives a key, or else its default, which may be nil.
func (r *resolver) value(t table, in *schema, path string) any {
	return r.valueOr(t.find(path), in.byPath[path].fallback)
}

func (r *resolver) valueOr(s *setting, fallback any) any {
	if r.use(s) != nil {
		return s.value
	}
	return fallback
}

func (r *resolver) warnf(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.plan.Warnings, warning) {
		r.plan.Warnings = append(r.plan.Warnings, warning)
	}
}

// uniqueNames returns the names of a list's tables.
func (r *resolver) uniqueNames(l list, tables []table) ([]string, error) {
	names := tableNames(l, tables)
	for i, name := range names {
		r.use(tables[i].find("name"))
		if first := slices.Index(names, name); first < i && name != "" {
			return nil, blame(tables[i].place("name"), tables[first].place("name")).
				errorf("two of the %ss are named %q; give each its own name", lists[l].name, name)
		}
	}
	return names, nil
}

// blame picks the place to name when settings clash: a flag if there is one, else the first.
func blame(places ...*origin) *origin {
	places = slices.DeleteFunc(places, func(o *origin) bool { return o == nil })
	return places[max(0, slices.IndexFunc(places, func(o *origin) bool { return o.flag != "" }))]
}
