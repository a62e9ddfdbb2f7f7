// Package netlog writes, reads and re-simulates the log of one machine's final ticks.
// docs/reference/log-format.md gives the bytes.
package netlog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// Header is all that it takes to make the match's world again.
type Header struct {
	// Game is stored by its name.
	Game      game.Definition `json:"-"`
	Settings  map[string]any  `json:"settings"`
	Players   []string        `json:"players"`
	TickRate  int             `json:"tick_rate"`
	Seed      uint64          `json:"seed,string"`
	Variant   string          `json:"variant"`
	Model     plan.Model      `json:"model"`
	Machine   string          `json:"machine"`
	MaxRewind time.Duration   `json:"max_rewind_ns"`
	// Connections is whether the entries say who came and went. It is stored as the log's format.
	Connections bool `json:"-"`
}

type storedHeader struct {
	Game string `json:"game"`
	Header
	Schema []string `json:"schema"`
}

// describe lists all that gives a state's cells and an input's values their meaning.
func describe(w *world.World) (lines []string) {
	columns := func(owner string, columns []game.Column) {
		for _, c := range columns {
			line := fmt.Sprintf("%s.%s scale %d", owner, c.Name, max(1, c.Scale))
			if c.Float {
				line += " float"
			}
			if c.Blend {
				line += " blend"
			}
			if c.Once {
				line += " once"
			}
			lines = append(lines, line)
		}
	}
	for _, t := range w.Tables {
		lines = append(lines, fmt.Sprintf("%s rows %d", t.Name, t.Count))
		columns(t.Name, t.Columns)
	}
	columns("input", w.Schema.Input)
	return lines
}

// parseHeader returns a header that is within a scenario's limits, and the simulation of its game.
// If the game of that name does not fit the log, one of the user's own may, since they may have had to rename it.
func parseHeader(text []byte, games []game.Definition) (Header, *Sim, error) {
	var stored storedHeader
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&stored); err != nil {
		return Header{}, nil, fmt.Errorf("its header is damaged: %w", err)
	}
	if !slices.ContainsFunc(scenario.Catalog(games...).Games, func(e scenario.Entry) bool { return e.Name == stored.Game }) {
		return Header{}, nil, fmt.Errorf("unknown game %.64q; use the program that recorded the log, which has that game", stored.Game)
	}
	h, sim, err := stored.open(games)
	isOwn := slices.ContainsFunc(games, func(own game.Definition) bool { return own.Name == stored.Game })
	for i := 0; err != nil && !isOwn && i < len(games); i++ {
		stored.Game = games[i].Name
		if h, sim, misfit := stored.open(games); misfit == nil {
			return h, sim, nil
		}
	}
	return h, sim, err
}

func (h *storedHeader) open(games []game.Definition) (Header, *Sim, error) {
	p, err := h.asPlan(games)
	if err != nil {
		return Header{}, nil, fmt.Errorf("its header does not fit this build of game %q, so use the build that recorded it: %w", h.Game, err)
	}
	header := h.Header
	header.Game, header.Settings = p.Game, p.GameSettings
	sim, err := NewSim(header)
	if err == nil {
		err = checkSchema(h.Game, h.Schema, describe(sim.World))
	}
	return header, sim, err
}

func (h *storedHeader) asPlan(games []game.Definition) (*plan.Plan, error) {
	if h.Machine != plan.Server && !slices.Contains(h.Players, h.Machine) {
		return nil, fmt.Errorf("machine %.64q is neither the server nor a player", h.Machine)
	}
	if len(h.Players) == 0 {
		return nil, errors.New("it has no players")
	}
	return scenario.Recorded{
		Game: h.Game, Settings: h.Settings, Players: h.Players,
		Variant: h.Variant, Model: h.Model, TickRate: h.TickRate, MaxRewind: h.MaxRewind,
	}.Plan(games...)
}

// checkSchema refuses a game whose state or input is not laid out as it was when recorded.
func checkSchema(name string, recorded, now []string) error {
	recorded, now = append(recorded, "nothing more"), append(now, "nothing more")
	for i := range min(len(recorded), len(now)) {
		if recorded[i] != now[i] {
			return fmt.Errorf("game %q has changed: the log has %.200q where this build has %q; record it again, or use the build that recorded it", name, recorded[i], now[i])
		}
	}
	return nil
}
