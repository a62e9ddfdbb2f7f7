package explain

import (
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// guesses has when the authority last did with a player what a client that predicts the world does not expect.
type guesses struct {
	held game.Input
	// changedAt is for an input other than the one held, and unevenAt for a tick that ran none of their inputs or several.
	changedAt, unevenAt link.Time
}

func (e *Explainer) noteWrongGuesses(t *world.Tick) {
	moves := t.Moves
	for player := range e.players {
		g, count := &e.players[player].mispredictions.guesses, 0
		if g.held == nil {
			g.held = e.World.NewInput()
		}
		for ; count < len(moves) && moves[count].Player == player; count++ {
			if !slices.Equal(g.held, moves[count].Input) {
				g.changedAt = e.now()
			}
			e.World.Guess(g.held, moves[count].Input)
		}
		if count != 1 {
			g.unevenAt = e.now()
		}
		moves = moves[count:]
	}
}

// whyWorldDiffered lists what a player's predicted world got wrong since an instant. Any of them may have moved the avatar.
func (e *Explainer) whyWorldDiffered(player int, since link.Time) string {
	name := e.Plan.Machine(player)
	if e.now().Sub(e.players[player].snapshots.readAt) > time.Duration(e.Variant.TicksWithoutSnapshot())*e.World.Span {
		return "no snapshot came for so long that " + name + "'s predicted world halted"
	}
	changed, uneven := false, false
	for other := range e.players {
		g := &e.players[other].mispredictions.guesses
		changed = changed || other != player && g.changedAt > since
		uneven = uneven || g.unevenAt > since
	}
	var causes []string
	if changed {
		causes = append(causes, "a guess of another player's input was wrong")
	}
	if uneven {
		causes = append(causes, "the server did not run one input of each player on each tick")
	}
	if causes == nil {
		return "every guess held, yet the server's " + name + " was not the predicted one: a shot or a random rule came out otherwise, or the round trip is too long to predict"
	}
	return strings.Join(causes, ", and ") + ", so simulating again moved " + name
}
