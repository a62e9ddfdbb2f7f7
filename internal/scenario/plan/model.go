package plan

import (
	"slices"

	"github.com/netlab/netlab/internal/scenario/metric"
)

// Model is a kind of netcode. Code that treats models differently asks for their Traits, and never compares names.
type Model string

// Traits is all that the rest of netlab knows of a model.
type Traits struct {
	Name Model
	// Summary is one line on what the model does.
	Summary string
	// Color is 0xRRGGBB. The hues follow Okabe and Ito's palette for colour-blind readers, and show on white and on black.
	Color uint32
	// Unlisted keeps the model out of Models, so that no scenario can name it.
	Unlisted bool

	Outside   bool // runs outside netlab, so what its lines do not show is unknown, and never zero
	Peer      bool // every player simulates the game, with no server as the authority
	Predicts  bool // shows the player's own input before it is confirmed, and so has metric.OfPrediction too
	Replays   bool // runs the unacknowledged inputs again on each snapshot
	RollsBack bool // runs ticks on guessed inputs, and again when a guess was wrong

	Measures []metric.ID
	// Keys are its own netcode keys, beyond those of all peers or of all clients of a server.
	Keys []string
	// InputDelayTicks is a peer's default for input_delay_ticks, and may be Auto.
	InputDelayTicks int
	Bugs            []Bug
}

// The models, in the order in which they are shown.
var (
	Naive = declare(Traits{
		Name: "naive", Color: 0xd55e00,
		Summary:  "draws your avatar where the server's newest snapshot has it",
		Measures: slices.Concat(metric.Common, metric.OfServers),
	})
	Predicted = declare(Traits{
		Name: "predicted", Color: 0xb98500, Predicts: true,
		Summary:  "lets each snapshot overwrite your avatar, which it moves at once",
		Measures: slices.Concat(metric.Common, metric.OfServers),
		Keys:     []string{"blend_ticks"},
	})
	Reconciled = declare(Traits{
		Name: "reconciled", Color: 0x0072b2, Predicts: true, Replays: true,
		Summary:  "replays unacknowledged inputs on each snapshot, so your avatar moves at once",
		Measures: slices.Concat(metric.Common, metric.OfServers, []metric.ID{metric.PendingInputs}),
		Keys:     []string{"predict", "smoothing", "blend_ticks"},
		Bugs:     []Bug{NoReplay, VariableDT, DoubleApply, WaitForServer, NoTrim},
	})
	Lockstep = declare(Traits{
		Name: "lockstep", Color: 0x009e73, Peer: true,
		Summary:         "runs a tick on every peer once all players' inputs for it are there",
		Measures:        slices.Concat(metric.Common, []metric.ID{metric.Stall}),
		Keys:            []string{"blend_ticks"},
		InputDelayTicks: Auto,
		Bugs:            []Bug{UnseededRandom, UnsortedInputs},
	})
	Rollback = declare(Traits{
		Name: "rollback", Color: 0xcc79a7, Peer: true, Predicts: true, RollsBack: true,
		Summary:         "runs ahead on guessed inputs, and simulates again from the first wrong guess",
		Measures:        slices.Concat(metric.Common, []metric.ID{metric.AckLag, metric.Stall, metric.RollbackDepth}),
		Keys:            []string{"max_prediction", "blend_ticks"},
		InputDelayTicks: 2, // guesses hide the rest of the latency
		Bugs:            []Bug{UnseededRandom, UnsortedInputs},
	})
	// Program is a user's own netcode, of which netlab knows only the telemetry lines.
	Program = declare(Traits{
		Name: "program", Color: 0x00a0b8, Unlisted: true, Outside: true,
		Summary:  "your own netcode, judged by the positions that it says it drew",
		Measures: metric.OfPrograms,
	})
	// PeerProgram is a Program with no server. If netlab steps it, it is told the settings that Rollback would have.
	PeerProgram = declare(Traits{
		Name: "peer-program", Color: 0x00a0b8, Unlisted: true, Outside: true, Peer: true,
		Summary:         "your own peers, judged by the positions that they say they drew",
		Measures:        metric.OfPrograms,
		Keys:            []string{"max_prediction"},
		InputDelayTicks: Rollback.Traits().InputDelayTicks,
	})
)

var (
	// Models lists those that a scenario can name.
	Models   []Model
	declared []*Traits
	unknown  Traits
)

func declare(t Traits) Model {
	if t.Predicts {
		t.Measures = slices.Concat(t.Measures, metric.OfPrediction)
	}
	declared = append(declared, &t)
	if !t.Unlisted {
		Models = append(Models, t.Name)
	}
	return t.Name
}

// Traits returns the model's declaration, which must not be changed. It is empty for an unknown name.
func (m Model) Traits() *Traits {
	for _, t := range declared {
		if t.Name == m {
			return t
		}
	}
	return &unknown
}

// Peer is short for Traits().Peer.
func (m Model) Peer() bool { return m.Traits().Peer }

// Has reports whether the model has a measure.
func (m Model) Has(id metric.ID) bool { return slices.Contains(m.Traits().Measures, id) }

// Owns reports whether a netcode key is one of the model's own.
func (m Model) Owns(key string) bool { return slices.Contains(m.Traits().Keys, key) }

// ModelsThat returns those of Models that pass a test.
func ModelsThat(pass func(Model) bool) []Model {
	return slices.DeleteFunc(slices.Clone(Models), func(m Model) bool { return !pass(m) })
}

// ModelsWith returns those of Models that have a measure.
func ModelsWith(id metric.ID) []Model {
	return ModelsThat(func(m Model) bool { return m.Has(id) })
}

// OneOf spells some models as "a or b or c".
func OneOf(models []Model) string {
	text := string(models[0])
	for _, model := range models[1:] {
		text += " or " + string(model)
	}
	return text
}
