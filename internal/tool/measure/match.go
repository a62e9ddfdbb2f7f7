package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// longest is the most time that a log may cover.
const longest = 24 * time.Hour

// Match is the logs of one match.
type Match struct {
	// Logs has one for each of the plan's players, in their order, and then the server's if there is one.
	Logs []*Log
	// Start is the logs' time at which the warm-up starts.
	Start float64
	// Warmup is what the logs' window gives, or else the usual.
	Warmup time.Duration
	// Notes go into the results.
	Notes []string
	// Network, if set, gives what is known of the packets, for one pass over the logs.
	Network func(*plan.Plan, *tally.Recorder, func(tap.Packet)) Network

	players int
	roles   align.Roles
	// length is how long all of the logs run together from Start.
	length time.Duration

	clocks  clocks
	offsets *offsets
	// proof is a sentence that says how the logs showed their clocks to be separate, if they did.
	proof string
}

// NewMatch takes each log that draws for a player's. The match is the logs' window, or else the time that they all cover.
// Unless separateClocks is set, the logs are taken to share a clock until they prove otherwise.
func NewMatch(ctx context.Context, logs []*Log, separateClocks bool) (*Match, error) {
	clients := slices.DeleteFunc(slices.Clone(logs), func(l *Log) bool { return !l.draws() })
	servers := slices.DeleteFunc(slices.Clone(logs), (*Log).draws)
	if err := cmp.Or(checkRoles(clients, servers), checkOneMatch(logs)); err != nil {
		return nil, err
	}
	m := &Match{Logs: append(clients, servers...), players: len(clients)}
	m.offsets = newOffsets(m.Logs, m.players)
	if err := m.checkClocks(ctx, separateClocks); err != nil {
		return nil, err
	}
	var err error
	if m.roles, err = m.findRoles(ctx); err != nil {
		return nil, err
	}
	if err := m.findTime(); err != nil {
		return nil, err
	}
	for i, l := range clients {
		if f := &l.frames; f.longestGap > tally.Patience.Seconds() {
			m.note("%s drew nothing for %.0f s before line %d of its log. In the measured time that counts as a freeze.", m.names()[i], f.longestGap, f.longestLine)
		}
	}
	return m, nil
}

func (m *Match) note(format string, args ...any) {
	m.Notes = append(m.Notes, fmt.Sprintf(format, args...))
}

// span rounds to a microsecond, since a 64-bit Unix time holds little more.
func span(seconds float64) time.Duration {
	return time.Duration(math.Round(seconds*1e6)) * time.Microsecond
}

func checkRoles(clients, servers []*Log) error {
	const fix = "give the logs of one match, each once"
	byKey := map[string]*Log{}
	for _, l := range clients {
		key := l.key()
		if other := byKey[key]; other != nil {
			return fmt.Errorf(`%s and %s are both player %.40q; %s, with its own "me" for each client`, other.Path, l.Path, key, fix)
		}
		byKey[key] = l
	}
	switch {
	case len(servers) > 1:
		return fmt.Errorf(`%s and %s both look like a server's, as neither has a "draw"; %s`, servers[0].Path, servers[1].Path, fix)
	case len(clients) == 0:
		return errors.New(`no log has a "draw"; give the clients' logs too`)
	case len(clients) > align.MaxPlayers:
		return fmt.Errorf("%d logs draw, past the limit of %d players; leave some out", len(clients), align.MaxPlayers)
	}
	return nil
}

// checkOneMatch goes by the headings, since every simulated match has the same times and could pass for any other.
func checkOneMatch(logs []*Log) error {
	// Release d0e12d6 named no match, but each of its logs names all of the match's players.
	const unnamed = telemetry.HeadingStart + "run --telemetry"
	var first *Log
	for _, l := range logs {
		if l.heading == "" {
			continue
		}
		first = cmp.Or(first, l)
		if l.heading != first.heading || l.heading == unnamed && l.entities != first.entities {
			return fmt.Errorf("%s and %s are of different matches; give the logs of one run, variant and seed", first.Path, l.Path)
		}
	}
	return nil
}

var unfitForName = regexp.MustCompile(`[^\pL\pN_-]`)

// names returns what the results call each player: their file's name, as nearly as a scenario allows.
func (m *Match) names() []string {
	const longestName = 56
	taken := []string{plan.Server}
	for _, l := range m.Logs[:m.players] {
		stem := fmt.Sprintf("%.*s", longestName, cmp.Or(unfitForName.ReplaceAllString(l.Key, "_"), "player"))
		name := stem
		for n := 2; slices.Contains(taken, name); n++ {
			name = stem + "-" + strconv.Itoa(n)
		}
		taken = append(taken, name)
	}
	return taken[1:]
}

// Scenario returns a scenario with the match's players and length, and the game as its one variant.
func (m *Match) Scenario(name string, warmup time.Duration) (*scenario.Scenario, error) {
	if m.length < warmup+time.Millisecond {
		return nil, fmt.Errorf("the logs share only %.3f s, and the warm-up takes %g s; log for longer, or shorten --warmup", m.length.Seconds(), warmup.Seconds())
	}
	return scenario.OfLogs(name, m.names(), warmup, m.length-warmup)
}
