package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// A control is a key that a page may set: a choice among Options, or else a slider.
type control struct {
	Key     string   `json:"key"`
	Label   string   `json:"label"`
	Options []string `json:"options,omitempty"`
	Unit    string   `json:"unit"`
	Min     float64  `json:"min"`
	Max     float64  `json:"max"`
	Step    float64  `json:"step"`
	// Auto allows the word "auto" too.
	Auto bool `json:"auto"`
	// Rare is set if few people need the control, so that a page may fold it away.
	Rare bool `json:"rare"`

	// shorthand is the flag that replaces the key for every player and variant, if there is one.
	shorthand string
	// read returns the value that a variant has, or "" if the key does not apply. A link key has readLink in its place.
	read     func(*plan.Plan, plan.Variant) string
	readLink func(plan.Link) string
}

const (
	presetKey = "link.preset"
	bugKey    = "bug"
	auto      = "auto"
	// asInScenario is the value that takes a control's change back.
	asInScenario = ""
)

var presets = presetNames()

// controls are all that a page can set, so none may take a path.
var controls = []control{
	{Key: presetKey, Label: "Preset", Options: presets,
		readLink: func(plan.Link) string { return "" }},
	{Key: "link.rtt", Label: "Round trip", Unit: "ms", Max: 1000, Step: 10, shorthand: "rtt",
		readLink: func(l plan.Link) string { return millis(l.RoundTrip()) }},
	{Key: "link.jitter", Label: "Jitter", Unit: "ms", Max: 100, Step: 1, shorthand: "jitter",
		readLink: bothWays(func(s plan.Schedule) string { return millis(s.Base.Jitter) })},
	{Key: "link.loss", Label: "Loss", Unit: "%", Max: 50, Step: 0.5, shorthand: "loss",
		readLink: bothWays(func(s plan.Schedule) string { return units.FormatShare(s.Base.Loss) })},
	{Key: "link.burst", Label: "Loss bursts", Unit: "ms", Max: 1000, Step: 10,
		readLink: bothWays(func(s plan.Schedule) string { return millis(s.Base.Burst) })},

	{Key: "tick_rate", Label: "Tick rate", Min: 5, Max: 128, Step: 1, shorthand: "tick-rate",
		read: func(_ *plan.Plan, v plan.Variant) string { return count(v.TickRate) }},
	{Key: "snapshot_rate", Label: "Snapshot rate", Min: 1, Max: 128, Step: 1,
		read: ofServers(func(v plan.Variant) string { return count(v.SnapshotRate) })},
	{Key: "remote", Label: "Draw others by", Options: spelled(plan.Interpolate, plan.Snap, plan.Extrapolate), Rare: true,
		read: ofServers(func(v plan.Variant) string { return string(v.Remote) })},
	{Key: "interp_delay", Label: "Interp. buffer", Unit: "ms", Max: 500, Step: 10, Auto: true,
		read: ofServers(func(v plan.Variant) string { return when(!v.PredictAll, millis(v.InterpDelay)) })},
	{Key: "server_inputs", Label: "Server inputs", Options: []string{"arrival", "buffered"}, Rare: true,
		read: ofServers(func(v plan.Variant) string { return map[bool]string{false: "arrival", true: "buffered"}[v.Buffered] })},
	{Key: "input_buffer_ticks", Label: "Input buffer", Max: 20, Step: 1, Auto: true, Rare: true,
		read: ofServers(func(v plan.Variant) string { return count(v.InputBufferTicks) })},
	{Key: "max_rewind", Label: "Max. rewind", Unit: "ms", Max: 1000, Step: 10, Rare: true,
		read: ofServers(func(v plan.Variant) string { return millis(v.MaxRewind) })},
	{Key: "predict", Label: "Predict", Options: []string{"own", "all"}, Rare: true,
		read: func(_ *plan.Plan, v plan.Variant) string {
			return when(v.Model.Owns("predict"), map[bool]string{false: "own", true: "all"}[v.PredictAll])
		}},
	{Key: "smoothing", Label: "Smoothing", Unit: "ms", Max: 500, Step: 10, Rare: true,
		read: func(_ *plan.Plan, v plan.Variant) string {
			return when(v.Model.Owns("smoothing"), millis(v.Smoothing))
		}},
	{Key: "input_delay_ticks", Label: "Peer input delay", Max: 30, Step: 1, Auto: true,
		read: func(_ *plan.Plan, v plan.Variant) string { return when(v.Model.Peer(), count(v.InputDelayTicks)) }},
	{Key: "max_prediction", Label: "Rollback window", Max: 30, Step: 1, Rare: true,
		read: func(_ *plan.Plan, v plan.Variant) string {
			return when(v.Model.Owns("max_prediction"), count(v.MaxPrediction))
		}},
	{Key: bugKey, Label: "Bug", Options: spelled(plan.Bugs...),
		read: func(_ *plan.Plan, v plan.Variant) string { return when(v.Bug != plan.NoBug, string(v.Bug)) }},
}

// ofLink reports whether a key can change while matches run.
func ofLink(key string) bool { return strings.HasPrefix(key, "link.") }

func controlOf(key string) (*control, error) {
	i := slices.IndexFunc(controls, func(c control) bool { return c.Key == key })
	if i < 0 {
		return nil, fmt.Errorf("the live lab has no setting %.40q; put it in the scenario", key)
	}
	return &controls[i], nil
}

// check refuses a key that is no control's, and a value past its bounds.
func check(key, value string) error {
	c, err := controlOf(key)
	if err != nil {
		return err
	}
	if c.Options != nil {
		return spell.Check(key, value, c.Options)
	}
	if c.Auto && value == auto {
		return nil
	}
	if n, err := c.number(value); err != nil || n < c.Min || n > c.Max {
		return fmt.Errorf("%s is %.40q; give %g%s to %g%[4]s", c.Label, value, c.Min, c.Unit, c.Max)
	}
	return nil
}

// number reads a slider's value in its unit.
func (c *control) number(value string) (float64, error) {
	switch c.Unit {
	case "ms":
		span, err := units.ParseTime(value)
		return inMillis(span), err
	case "%":
		share, err := units.ParseShare(value)
		return 100 * share, err
	}
	n, err := strconv.Atoi(value)
	return float64(n), err
}

func (c *control) set(s *scenario.Scenario, value string) error {
	if c.shorthand != "" {
		return s.Override(c.shorthand, value)
	}
	return s.Set(c.Key, value)
}

// values returns each different value that the control has in the playable variants.
func (c *control) values(p *plan.Plan, you int) []string {
	values := []string{}
	for _, v := range playable(p) {
		if value := c.valueIn(p, v, you); value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// mixed reports whether no one value of the control stands for the values that the variants have.
// A link's control always stands at the first.
func (c *control) mixed(values []string) bool { return len(values) > 1 && !ofLink(c.Key) }

// valueIn returns the value that a variant, or your link in it, has.
func (c *control) valueIn(p *plan.Plan, v plan.Variant, you int) string {
	if ofLink(c.Key) {
		return c.readLink(ownLink(p, v, you))
	}
	return c.read(p, v)
}

// ownLink is your link: to the server, or on a direct route to the first of the others.
func ownLink(p *plan.Plan, v plan.Variant, you int) plan.Link {
	far := len(p.Players)
	if v.Direct {
		far = 0
		if you == 0 {
			far = 1
		}
	}
	return plan.Link{Up: p.Direction(v, you, far), Down: p.Direction(v, far, you)}
}

func bothWays(read func(plan.Schedule) string) func(plan.Link) string {
	return func(l plan.Link) string {
		return strings.Join(slices.Compact([]string{read(l.Up), read(l.Down)}), " / ")
	}
}

func ofServers(read func(plan.Variant) string) func(*plan.Plan, plan.Variant) string {
	return func(_ *plan.Plan, v plan.Variant) string { return when(!v.Model.Peer(), read(v)) }
}

func when(applies bool, value string) string {
	if applies {
		return value
	}
	return ""
}

func inMillis(span time.Duration) float64 { return float64(span) / float64(time.Millisecond) }

func millis(span time.Duration) string {
	if span == plan.Auto {
		return auto
	}
	return strconv.FormatFloat(inMillis(span), 'f', -1, 64) + "ms"
}

func count(n int) string {
	if n == plan.Auto {
		return auto
	}
	return strconv.Itoa(n)
}

func spelled[T ~string](values ...T) (all []string) {
	for _, value := range values {
		all = append(all, string(value))
	}
	return all
}

func presetNames() (names []string) {
	for _, preset := range scenario.Catalog().Presets {
		names = append(names, preset.Name)
	}
	return names
}
