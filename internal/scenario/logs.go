package scenario

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/netlab/netlab/internal/base/units"
)

// OfLogs returns the scenario of a match that is known only from its logs. The name is also its one variant's.
func OfLogs(name string, players []string, warmup, duration time.Duration) (*Scenario, error) {
	text := fmt.Sprintf("warmup = %q\nduration = %q\n", units.FormatTime(warmup), units.FormatTime(duration))
	for _, player := range players {
		text += "[[player]]\nname = " + quote(player) + "\n"
	}
	s, err := Parse(name+".toml", []byte(text))
	if err != nil {
		return nil, err
	}
	s.noLinks = true
	if err := s.OnlyProgram(name); err != nil {
		return nil, fmt.Errorf("--name: %w", err)
	}
	return s, nil
}

// resolvedOfLogs keeps only what logs tell. The rest is defaults, which a reader would take for facts.
func (r *resolver) resolvedOfLogs() (json.RawMessage, error) {
	var known struct {
		Title    string `json:"title"`
		Duration string `json:"duration"`
		Warmup   string `json:"warmup"`
		Players  []struct {
			Name  string `json:"name"`
			Count int    `json:"count"`
		} `json:"players"`
		Variants []realVariant   `json:"variants"`
		Budgets  json.RawMessage `json:"budgets,omitempty"`
	}
	if err := json.Unmarshal(r.plan.Resolved, &known); err != nil {
		return nil, err
	}
	known.Variants[0].TickRate = r.plan.Variants[0].KnownTickRate
	return json.Marshal(known)
}
