// Package metric declares each measure once, and summarises its samples.
package metric

import "slices"

// ID is a measure's place in All.
type ID int

// The measures.
const (
	InputDelay ID = iota
	RemoteDelay
	PressesUnseen
	RemoteUnseen
	OwnError
	RemoteError
	RemoteJump
	Frozen
	GameSpeed
	InputsLost
	HitAgreement
	RTT
	UpKbps
	UpPayloadKbps
	UpPeakKbps
	UpPPS
	DownKbps
	DownPayloadKbps
	DownPeakKbps
	DownPPS
	PredictionError
	Correction
	CorrectionsPerMin
	PendingInputs
	AckLag
	Stall
	RollbackDepth
	InterpDelay
	InterpStarved
	SnapshotsIncomplete
	ServerBuffer
	InputsLate
	InputsRejected
	Rewind
	Missing
	Staleness
	PeekerAdvantage
	BehindCover
	ObjectError
	ViewAge
	PressesTimed
	Count
)

// Kind is how a measure's samples are summarised.
type Kind int

// The kinds of measure. Ratio and Peak are shown as one number.
const (
	Spread Kind = iota // a distribution
	Ratio              // one total over another
	Peak               // the largest sample
)

// Measure describes one measure.
type Measure struct {
	Name string
	Kind Kind
	// Unit is what a chart's axis shows; it is empty for a plain ratio.
	Unit string
	// Scale is the value, in Unit, of a raw sample or raw ratio of 1.
	Scale float64
	Doc   string
}

// Raw samples are integers: microseconds, thousandths of a unit, bytes and counts.
const (
	micros       = 1e-3
	milliunits   = 1e-3
	percent      = 100
	bytesPerUsec = 8e3  // in kbit/s
	bytesPerSec  = 8e-3 // in kbit/s
	perUsec      = 1e6  // in a second
)

// Groups of measures, from which each model's declaration in package plan takes its own.
var (
	OfPictures   = []ID{InputDelay, RemoteDelay, PressesUnseen, RemoteUnseen, OwnError, RemoteError, RemoteJump, Frozen, ViewAge}
	OfTraffic    = []ID{RTT, UpKbps, UpPayloadKbps, UpPeakKbps, UpPPS, DownKbps, DownPayloadKbps, DownPeakKbps, DownPPS}
	Common       = slices.Concat(OfPictures, OfTraffic, []ID{GameSpeed, InputsLost, HitAgreement, PeekerAdvantage, BehindCover, ObjectError})
	OfPrediction = []ID{PredictionError, Correction, CorrectionsPerMin}
	OfServers    = []ID{AckLag, InterpDelay, InterpStarved, SnapshotsIncomplete, ServerBuffer, InputsLate, InputsRejected, Rewind, Missing, Staleness}
)

// All lists the measures in the order in which they are shown.
var All = [Count]Measure{
	InputDelay:          {"input_delay_ms", Spread, "ms", micros, "From a press or release to the first frame of the player's own screen that includes it."},
	RemoteDelay:         {"remote_delay_ms", Spread, "ms", micros, "From a press or release to the first frame of another player's screen that includes it. A guess does not count."},
	PressesUnseen:       {"presses_unseen_pct", Ratio, "%", percent, "Presses that the player's own screen never showed. They are in no spread."},
	RemoteUnseen:        {"remote_unseen_pct", Ratio, "%", percent, "Other players' presses that the player's screen never showed. They are in no spread."},
	OwnError:            {"own_error", Spread, "units", milliunits, "Each frame: from where the player is drawn on their own screen to their true position."},
	RemoteError:         {"remote_error", Spread, "units", milliunits, "Each frame and other player: from where that player is drawn to their true position."},
	RemoteJump:          {"remote_jump", Spread, "units", milliunits, "Each frame and other player: how far the drawn movement differs from the player's own movement in a frame's time."},
	Frozen:              {"frozen_pct", Ratio, "%", percent, "Frames in which the shown time stands still beyond its normal steps."},
	GameSpeed:           {"game_speed", Ratio, "", 1, "Ticks run ÷ ticks due by the true time. A frozen game has no errors, so read the two together."},
	InputsLost:          {"inputs_lost_pct", Ratio, "%", percent, "Sampled inputs that the authority never applied."},
	HitAgreement:        {"hit_agreement_pct", Ratio, "%", percent, "Of the shots that hit on the shooter's screen, those that the authority confirms."},
	RTT:                 {"rtt_ms", Ratio, "ms", micros, "The mean round trip on the links to the server, or to the furthest peer."},
	UpKbps:              {"up_kbps", Ratio, "kbit/s", bytesPerUsec, "What a player sends, with 28 bytes of IPv4 and UDP headers a packet."},
	UpPayloadKbps:       {"up_payload_kbps", Ratio, "kbit/s", bytesPerUsec, "What a player sends, without headers."},
	UpPeakKbps:          {"up_peak_kbps", Peak, "kbit/s", bytesPerSec, "What a player sends in the busiest second, with headers."},
	UpPPS:               {"up_pps", Ratio, "packets/s", perUsec, "Packets that a player sends a second."},
	DownKbps:            {"down_kbps", Ratio, "kbit/s", bytesPerUsec, "What is sent to a player, with 28 bytes of IPv4 and UDP headers a packet."},
	DownPayloadKbps:     {"down_payload_kbps", Ratio, "kbit/s", bytesPerUsec, "What is sent to a player, without headers."},
	DownPeakKbps:        {"down_peak_kbps", Peak, "kbit/s", bytesPerSec, "What is sent to a player in the busiest second, with headers."},
	DownPPS:             {"down_pps", Ratio, "packets/s", perUsec, "Packets sent to a player a second."},
	PredictionError:     {"prediction_error", Spread, "units", milliunits, "At every snapshot or rollback: how far the predicted own avatar moves, before smoothing, zeros included."},
	Correction:          {"correction", Spread, "units", milliunits, "Prediction error without the zeros."},
	CorrectionsPerMin:   {"corrections_per_min", Ratio, "a minute", 60 * perUsec, "How often a player's own avatar is corrected."},
	PendingInputs:       {"pending_inputs", Spread, "inputs", 1, "Each tick: the inputs held for replay."},
	AckLag:              {"ack_lag_ticks", Spread, "ticks", 1, "Each tick: the local tick less the confirmed one."},
	Stall:               {"stall_pct", Ratio, "%", percent, "Due ticks that did not run for want of other players' input."},
	RollbackDepth:       {"rollback_depth", Spread, "ticks", 1, "The ticks simulated again by each rollback."},
	InterpDelay:         {"interp_delay_ms", Spread, "ms", micros, "At every snapshot, when interpolating: the interpolation delay in use."},
	InterpStarved:       {"interp_starved_pct", Ratio, "%", percent, "When interpolating: frames with no later snapshot to move toward."},
	SnapshotsIncomplete: {"snapshots_incomplete_pct", Ratio, "%", percent, "Snapshots that never arrived whole."},
	ServerBuffer:        {"server_buffer_ticks", Spread, "ticks", 1, "Each tick, when inputs are buffered: how many wait behind the one that runs."},
	InputsLate:          {"inputs_late_pct", Ratio, "%", percent, "When inputs are buffered: those that missed their tick."},
	InputsRejected:      {"inputs_rejected_pct", Ratio, "%", percent, "Sampled inputs that failed the server's validation."},
	Rewind:              {"rewind_ms", Spread, "ms", micros, "For each shot: how far back in time the server judged it."},
	Missing:             {"missing_pct", Ratio, "%", percent, "Each frame: of the entities in range, or a program's players in play, those that the screen should have drawn and did not."},
	Staleness:           {"staleness_ms", Spread, "ms", micros, "Each frame and entity drawn from snapshots: the age of the newest data for it."},
	PeekerAdvantage:     {"peeker_advantage_ms", Ratio, "ms", micros, "If another player steps round a corner and both shoot on sight: how much later this player's shot is run. It may be negative."},
	BehindCover:         {"behind_cover_ms", Spread, "ms", micros, "For each hit on the player: from when their screen drew them where they were hit, to when it showed the hit."},
	ObjectError:         {"object_error", Spread, "units", milliunits, "Each frame and object that the game tracks, such as a ball: from where it is drawn to where it is when the player's newest input is run."},
	ViewAge:             {"view_age_ms", Spread, "ms", micros, "Each frame and other player: how long ago the authority had the moment that is drawn. A guess does not make it newer."},
	PressesTimed:        {"presses_timed_pct", Ratio, "%", percent, "Of the presses that a program's screen was to show, those that its delays rest on."},
}

// Signed reports whether a measure can be below zero.
func (id ID) Signed() bool { return id == PeekerAdvantage }

// Statistics are the names of a spread's figures.
var Statistics = []string{"n", "mean", "min", "p50", "p95", "p99", "max"}

// Figures names the measure if it is a number, or each of its statistics if it is a spread.
func (m Measure) Figures() (names []string) {
	if m.Kind != Spread {
		return []string{m.Name}
	}
	for _, statistic := range Statistics {
		names = append(names, m.Name+"."+statistic)
	}
	return names
}

// Find returns the measure with a name.
func Find(name string) (ID, bool) {
	i := slices.IndexFunc(All[:], func(m Measure) bool { return m.Name == name })
	return ID(i), i >= 0
}
