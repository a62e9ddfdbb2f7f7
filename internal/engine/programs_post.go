package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/engine/program"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// This file takes a program's messages to the machines that they name. Such a message has no inputs for its
// label to tell of, so the label is its envelope: Player is the sender, and it is for the machines First to Last.

// post sends one of a program's messages.
func (n *programNode) post(send program.Send) error {
	first, last, err := n.addressees(send.To)
	if err != nil {
		return err
	}
	m := n.machine
	label := node.Label{Form: node.Data, Player: int32(m.id), First: world.InputNumber(first), Last: world.InputNumber(last)}
	if send.Text {
		label.Form = node.Text
	}
	if v := m.match.variant; v.Model.Peer() && !v.Direct {
		m.Send(len(n.names), send.Bytes, label)
	} else {
		m.sendToEach(send.Bytes, label)
	}
	return nil
}

func (m *machine) sendToEach(message []byte, label node.Label) {
	for to := int(label.First); to <= int(label.Last); to++ {
		if to != int(label.Player) {
			m.Send(to, message, label)
		}
	}
}

func (n *programNode) addressees(name string) (first, last int, err error) {
	m, server, player := n.machine, len(n.names), slices.Index(n.names, name)
	switch peer := m.match.variant.Model.Peer(); {
	case !peer && m.id != server && name == plan.Server:
		return server, server, nil
	case !peer && m.id != server:
		return 0, 0, fmt.Errorf("it sends to %.40q, but a player can send only to %q; for a game with no server, use --peer-netcode", name, plan.Server)
	case player == m.id:
		return 0, 0, fmt.Errorf("it sends to %.40q, which is itself; leave that message out", name)
	case player >= 0:
		return player, player, nil
	case name == program.Everyone:
		return 0, server - 1, nil
	case peer && name == plan.Server:
		return 0, 0, fmt.Errorf("it sends to %q, but peers have none; name another player, or %q for all of them", name, program.Everyone)
	}
	return 0, 0, fmt.Errorf("it sends to %.40q, who is no player; they are %s", name, strings.Join(n.names, ", "))
}

// programRelay passes on the messages of a user's peers as they arrive. Like the built-in relay, it adds no bytes.
type programRelay struct{ machine *machine }

func (r programRelay) Receive(in *node.Message) { r.machine.sendToEach(in.Bytes, *in.Label) }
func (programRelay) Frame(node.Time)            {}
