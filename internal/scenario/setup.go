package scenario

import (
	"cmp"
	"slices"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/scenario/schemacheck"
	"github.com/netlab/netlab/lab/game"
)

func (r *resolver) game() error {
	name := r.value(r.top, topSchema, "game.name").(string)
	chosen := r.games[slices.IndexFunc(r.games, func(g knownGame) bool { return g.Name == name })]
	for _, s := range r.top.settings {
		if isGameSetting(s.path) && chosen.schema.byPath[s.path] == nil {
			return s.from.errorf("in %s, %w", name, cmp.Or(notModelled(s.path), spell.Check("key", s.path, namesOf(chosen.schema.keys))))
		}
	}
	r.plan.Game, r.plan.GameSettings = chosen.Definition, map[string]any{}
	r.gameKeys = chosen.schema.keys
	var shown plan.Table
	shown.Add("name", quoted(name))
	for i, k := range chosen.schema.keys {
		value := k.fallback
		s := r.use(r.top.find(k.name))
		if s != nil {
			var err error
			value, err = k.kind.parse(s.value.(string))
			if err != nil {
				return s.from.wrap(err)
			}
		}
		r.plan.GameSettings[chosen.Settings[i].Name] = value
		shown.Add(chosen.Settings[i].Name, k.kind.resolved(value))
	}
	r.plan.Resolved.Add("game", shown)
	return nil
}

// checkInstances checks the game as each variant makes it, since a schema may depend on the setup.
func (r *resolver) checkInstances() error {
	byTickRate := map[int]game.Game{}
	for i, v := range r.plan.Variants {
		if byTickRate[v.TickRate] == nil {
			g, err := schemacheck.New(r.plan.Game, r.plan.Setup(v))
			if err != nil {
				return r.top.place("game.name").errorf("game %q, with %d players at %d ticks a second: %w", r.plan.Game.Name, len(r.plan.Players), v.TickRate, err)
			}
			byTickRate[v.TickRate] = g
		}
		if err := cmp.Or(r.checkScripts(byTickRate[v.TickRate]), r.checkHistory(i, byTickRate[v.TickRate]), r.checkSnapshotBudget(i, byTickRate[v.TickRate])); err != nil {
			return err
		}
	}
	return nil
}

func (r *resolver) checkSnapshotBudget(variant int, g game.Game) error {
	budget := r.plan.Variants[variant].SnapshotBudget
	least := plan.LeastSnapshotBudget(g.Schema(), r.plan.Variants[variant].EntitySize)
	if budget == 0 || budget >= least {
		return nil
	}
	return r.netcodeSetting(r.variantsKept[variant], "snapshot_budget").from.errorf(
		"%dB is too small for one entity of %s beside the header and the player's own; give at least %dB", budget, r.plan.Game.Name, least)
}

func (r *resolver) checkScripts(g game.Game) error {
	_, scriptable := g.(game.Scriptable)
	_, actor := g.(game.Actor)
	for _, p := range r.plan.Players {
		switch {
		case !scriptable && len(p.Script) > 0:
			return r.scriptPlace(p).errorf("scripts cannot play %s, which is not a game.Scriptable; remove the script to use its bot", r.plan.Game.Name)
		case !actor && p.Script.Presses():
			return r.scriptPlace(p).errorf("%s has no attack or skill, as it is not a game.Actor; remove them from the script", r.plan.Game.Name)
		}
	}
	return nil
}

func (r *resolver) scriptPlace(p plan.Player) *origin {
	given := r.top.find("script")
	if own := slices.Index(tableNames(players, r.tables[players]), p.Group); own >= 0 {
		given = cmp.Or(r.tables[players][own].find("script"), given)
	}
	return given.from
}

// checkGame holds the players to what the game allows.
func (r *resolver) checkGame() error {
	def, count := r.plan.Game, len(r.plan.Players)
	if count < def.MinPlayers {
		return r.countPlace().errorf("%s needs at least %d players, and there are %d; add some", def.Name, def.MinPlayers, count)
	}
	if def.MaxPlayers > 0 && count > def.MaxPlayers {
		return r.countPlace().errorf("%s takes at most %d players, and there are %d; use fewer", def.Name, def.MaxPlayers, count)
	}
	return r.checkInstances()
}
