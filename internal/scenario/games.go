package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/schemacheck"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
	"github.com/netlab/netlab/lab/game/duel"
	"github.com/netlab/netlab/lab/game/rts"
	"github.com/netlab/netlab/lab/game/soccer"
)

func withBuiltInGames(added []game.Definition) []game.Definition {
	return append([]game.Definition{arena.Definition(), duel.Definition(), rts.Definition(), soccer.Definition()}, added...)
}

// A knownGame is a checked definition, with its settings as keys under "game.".
type knownGame struct {
	game.Definition
	schema *schema
}

type library []knownGame

func newLibrary(added []game.Definition) (library, error) {
	var games library
	for _, def := range withBuiltInGames(added) {
		keys, err := settingKeys(def)
		if err == nil {
			_, err = schemacheck.New(def, ordinarySetup(def))
		}
		err = cmp.Or(checkPlain(def.Name, 64), err)
		if slices.Contains(games.names(), def.Name) {
			err = errors.New("another game has this name; choose a new one")
		}
		if err != nil {
			return nil, fmt.Errorf("game %q: %w", def.Name, err)
		}
		games = append(games, knownGame{def, newSchema(keys)})
	}
	return games, nil
}

// ordinarySetup is an ordinary match with default settings, with which a game is checked as it is added.
func ordinarySetup(def game.Definition) game.Setup {
	players := max(def.MinPlayers, playersKey.fallback.(int))
	setup := game.Setup{Players: min(players, cmp.Or(def.MaxPlayers, players)), TickRate: 60, Settings: map[string]any{}}
	for _, s := range def.Settings {
		setup.Settings[s.Name] = s.Default
	}
	return setup
}

func (games library) names() []string {
	names := make([]string, len(games))
	for i, g := range games {
		names[i] = g.Name
	}
	return names
}

var (
	bareKey          = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	reservedGameKeys = []string{"name", "path", "version"}
)

func settingKeys(def game.Definition) ([]key, error) {
	if err := checkName(def.Name); err != nil {
		return nil, err
	}
	if def.New == nil {
		return nil, errors.New("its New is nil; give the function that makes an instance")
	}
	if def.MinPlayers < 0 || def.MaxPlayers != 0 && def.MaxPlayers < def.MinPlayers {
		return nil, fmt.Errorf("MinPlayers is %d and MaxPlayers %d; give a range, or zero for no bound", def.MinPlayers, def.MaxPlayers)
	}
	var keys []key
	for _, s := range def.Settings {
		k, err := settingKey(s)
		if slices.Contains(namesOf(keys), k.name) {
			err = errors.New("it is declared twice; remove one")
		}
		if err != nil {
			return nil, fmt.Errorf("setting %q: %w", s.Name, err)
		}
		keys = append(keys, k)
	}
	return keys, nil
}

func settingKey(s game.Setting) (key, error) {
	k := key{name: "game." + s.Name, fallback: s.Default, doc: strings.Join(strings.Fields(s.Doc), " ")}
	if !bareKey.MatchString(s.Name) || slices.Contains(reservedGameKeys, s.Name) {
		return k, fmt.Errorf("name it with letters, digits, - and _, and none of the reserved %s", strings.Join(reservedGameKeys, ", "))
	}
	if s.Min == 0 && s.Max == 0 {
		s.Min, s.Max = -math.MaxFloat64, math.MaxFloat64
	}
	switch s.Default.(type) {
	case bool:
		k.kind = boolean
	case int:
		const widest = math.MaxInt >> 10 // exact as a float64
		k.kind = whole(int(math.Ceil(max(s.Min, -widest))), int(math.Floor(min(s.Max, widest))))
	case float64:
		k.kind = number(max(s.Min, -math.MaxFloat64), min(s.Max, math.MaxFloat64))
	default:
		return k, fmt.Errorf("its Default is a %T; use an int, a float64 or a bool", s.Default)
	}
	if s.Optional {
		k.kind = k.kind.orUnset(s.Default)
	}
	if _, err := k.kind.parse(k.kind.literal(s.Default)); err != nil {
		return k, fmt.Errorf("its Default: %w", err)
	}
	return k, nil
}

// checkSetting accepts a game's own key if any game does, as a flag may still change the game.
func (games library) checkSetting(path, text string) (err error) {
	if slices.Contains(reservedGameKeys, strings.TrimPrefix(path, "game.")) {
		return errors.New("this key is reserved; remove it")
	}
	for _, g := range games {
		if k := g.schema.byPath[path]; k != nil {
			_, err = k.kind.parse(text)
			if err == nil {
				return nil
			}
		}
	}
	if err != nil {
		return badValue{err}
	}
	return topSchema.unknown(path, games.paths()...)
}

func (games library) paths() (paths []string) {
	for _, g := range games {
		paths = append(paths, namesOf(g.schema.keys)...)
	}
	return paths
}

func isGameSetting(path string) bool { return strings.HasPrefix(path, "game.") && path != "game.name" }
