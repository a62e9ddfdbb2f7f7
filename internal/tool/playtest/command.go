package playtest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// commandOf returns a machine's command, which is nil for a server that the game does not have.
// It takes the machine's own port, and the port that stands for another machine.
func commandOf(p *plan.Plan, machine int, own uint16, portOf func(other int) uint16) ([]string, error) {
	game := p.Variants[0].Real
	values, known := p.Placeholders(p.Machine(machine)), "{port}, {player}"
	var peers []string
	for _, other := range dials(p, machine) {
		peers = append(peers, fmt.Sprintf("%s=%s", p.Machine(other), loopback(portOf(other))))
		if game.Peer == nil {
			own = portOf(other)
		}
	}
	values["port"] = strconv.Itoa(int(own))
	if game.Peer != nil {
		values["peers"], known = strings.Join(peers, ","), known+", {peers}"
	}
	filled, err := argv.Fill(game.CommandOf(machine, len(p.Players)), values)
	if err != nil {
		return nil, fmt.Errorf("%w: %w; a command takes %s, and {param.KEY} for a key that [param] or --set gives", ErrGame, err, known)
	}
	return filled, nil
}

// checkCommands finds a mistake in any of them before one is started.
func checkCommands(p *plan.Plan) error {
	for machine := range len(p.Players) + 1 {
		if _, err := commandOf(p, machine, 0, func(int) uint16 { return 0 }); err != nil {
			return err
		}
	}
	return nil
}
