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
	LongestSilence
	Drops
	Join
	Absent
	Count
)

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
	OfTraffic    = []ID{RTT, UpKbps, UpPayloadKbps, UpPeakKbps, UpPPS, DownKbps, DownPayloadKbps, DownPeakKbps, DownPPS, LongestSilence}
	Common       = slices.Concat(OfPictures, OfTraffic, []ID{GameSpeed, InputsLost, HitAgreement, PeekerAdvantage, BehindCover, ObjectError, Drops, Absent})
	OfPrediction = []ID{PredictionError, Correction, CorrectionsPerMin}
	OfServers    = []ID{AckLag, InterpDelay, InterpStarved, SnapshotsIncomplete, ServerBuffer, InputsLate, InputsRejected, Rewind, Missing, Staleness, Join}
	OfPrograms   = slices.Concat(OfPictures, OfTraffic, []ID{Missing, GameSpeed, RollbackDepth, PressesTimed, Join})
)

// All lists the measures in the order in which they are shown.
var All = [Count]Measure{
	InputDelay: {
		Name: "input_delay_ms", Kind: Spread, Unit: "ms", Scale: micros, Gloss: "press to own screen",
		Better: Lower, Decides: true, Gap: Gap{5, 0.05}, SpoiledBy: []ID{PressesUnseen},
		Doc: "From a press or release to the first frame of the player's own screen that includes it.",
	},
	RemoteDelay: {
		Name: "remote_delay_ms", Kind: Spread, Unit: "ms", Scale: micros, Gloss: "press to others' screens",
		Better: Lower, Decides: true, Gap: Gap{5, 0.05}, SpoiledBy: []ID{PressesUnseen, RemoteUnseen},
		Doc: "From a press or release to the first frame of another player's screen that includes it. A guess does not count.",
	},
	PressesUnseen: {
		Name: "presses_unseen_pct", Kind: Ratio, Unit: "%", Scale: percent,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "Presses that the player's own screen never showed. They are in no spread.",
	},
	RemoteUnseen: {
		Name: "remote_unseen_pct", Kind: Ratio, Unit: "%", Scale: percent,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "Other players' presses that the player's screen never showed. They are in no spread.",
	},
	OwnError: {
		Name: "own_error", Kind: Spread, Unit: "units", Scale: milliunits, Gloss: "you, off true place",
		Better: Lower, Decides: true, Gap: Gap{0.5, 0.1}, SpoiledBy: []ID{Missing},
		Doc: "Each frame: from where the player is drawn on their own screen to their true position.",
	},
	RemoteError: {
		Name: "remote_error", Kind: Spread, Unit: "units", Scale: milliunits, Gloss: "others, off true place",
		Better: Lower, Decides: true, Gap: Gap{0.5, 0.1}, SpoiledBy: []ID{Missing},
		Doc: "Each frame and other player: from where that player is drawn to their true position.",
	},
	RemoteJump: {
		Name: "remote_jump", Kind: Spread, Unit: "units", Scale: milliunits, Gloss: "jerks in others",
		Better: Lower, Decides: true, Gap: Gap{0.1, 0.1}, SpoiledBy: []ID{Missing},
		Doc: "Each frame and other player: how far the drawn movement differs from the player's own movement in a frame's time.",
	},
	Frozen: {
		Name: "frozen_pct", Kind: Ratio, Unit: "%", Scale: percent, Gloss: "the picture stands still",
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "Frames in which the shown time stands still beyond its normal steps.",
	},
	GameSpeed: {
		Name: "game_speed", Kind: Ratio, Scale: 1, Gloss: "ticks run of those due",
		Better: Higher, Decides: true, Gap: Gap{0.01, 0},
		Doc: "Ticks run ÷ ticks due by the true time, on the player's machine or a slower server. A frozen game has no errors, so read the two together.",
	},
	InputsLost: {
		Name: "inputs_lost_pct", Kind: Ratio, Unit: "%", Scale: percent,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "Sampled inputs that the authority never applied.",
	},
	HitAgreement: {
		Name: "hit_agreement_pct", Kind: Ratio, Unit: "%", Scale: percent, Gloss: "seen hits that count",
		Better: Higher, Decides: true, Gap: Gap{2, 0},
		Doc: "Of the shots that hit on the shooter's screen, those that the authority confirms.",
	},
	RTT: {
		Name: "rtt_ms", Kind: Ratio, Unit: "ms", Scale: micros, Gloss: "there and back",
		Doc: "The mean round trip on the links to the server or host, or to the furthest peer.",
	},
	UpKbps: {
		Name: "up_kbps", Kind: Ratio, Unit: "kbit/s", Scale: bytesPerUsec, Gloss: "a player sends",
		Better: Lower, Decides: true, Gap: Gap{5, 0.1},
		Doc: "What a player sends, with 28 bytes of IPv4 and UDP headers a packet, and any packet_overhead.",
	},
	UpPayloadKbps: {
		Name: "up_payload_kbps", Kind: Ratio, Unit: "kbit/s", Scale: bytesPerUsec,
		Better: Lower, Gap: Gap{5, 0.1},
		Doc: "What a player sends, without headers.",
	},
	UpPeakKbps: {
		Name: "up_peak_kbps", Kind: Peak, Unit: "kbit/s", Scale: bytesPerSec,
		Better: Lower, Gap: Gap{5, 0.1},
		Doc: "What a player sends in the busiest second, with headers.",
	},
	UpPPS: {
		Name: "up_pps", Kind: Ratio, Unit: "packets/s", Scale: perUsec,
		Better: Lower, Gap: Gap{5, 0.1},
		Doc: "Packets that a player sends a second.",
	},
	DownKbps: {
		Name: "down_kbps", Kind: Ratio, Unit: "kbit/s", Scale: bytesPerUsec, Gloss: "a player is sent",
		Better: Lower, Decides: true, Gap: Gap{5, 0.1},
		Doc: "What is sent to a player, with 28 bytes of IPv4 and UDP headers a packet, and any packet_overhead.",
	},
	DownPayloadKbps: {
		Name: "down_payload_kbps", Kind: Ratio, Unit: "kbit/s", Scale: bytesPerUsec,
		Better: Lower, Gap: Gap{5, 0.1},
		Doc: "What is sent to a player, without headers.",
	},
	DownPeakKbps: {
		Name: "down_peak_kbps", Kind: Peak, Unit: "kbit/s", Scale: bytesPerSec,
		Better: Lower, Gap: Gap{5, 0.1},
		Doc: "What is sent to a player in the busiest second, with headers.",
	},
	DownPPS: {
		Name: "down_pps", Kind: Ratio, Unit: "packets/s", Scale: perUsec,
		Better: Lower, Gap: Gap{5, 0.1},
		Doc: "Packets sent to a player a second.",
	},
	PredictionError: {
		Name: "prediction_error", Kind: Spread, Unit: "units", Scale: milliunits,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "At every snapshot or rollback: how far the predicted own avatar moves, before smoothing, zeros included.",
	},
	Correction: {
		Name: "correction", Kind: Spread, Unit: "units", Scale: milliunits,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "Prediction error without the zeros.",
	},
	CorrectionsPerMin: {
		Name: "corrections_per_min", Kind: Ratio, Unit: "a minute", Scale: 60 * perUsec, Gloss: "your avatar is put right",
		Better: Lower, Gap: Gap{5, 0.2},
		Doc: "How often a player's own avatar is corrected.",
	},
	PendingInputs: {
		Name: "pending_inputs", Kind: Spread, Unit: "inputs", Scale: 1,
		Doc: "Each tick: the inputs held for replay.",
	},
	AckLag: {
		Name: "ack_lag_ticks", Kind: Spread, Unit: "ticks", Scale: 1,
		Doc: "Each tick: the local tick less the confirmed one.",
	},
	Stall: {
		Name: "stall_pct", Kind: Ratio, Unit: "%", Scale: percent,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "Due ticks that did not run for want of other players' input.",
	},
	RollbackDepth: {
		Name: "rollback_depth", Kind: Spread, Unit: "ticks", Scale: 1, Gloss: "ticks run again",
		Better: Lower, Gap: Gap{1, 0.2},
		Doc: "The ticks simulated again by each rollback.",
	},
	InterpDelay: {
		Name: "interp_delay_ms", Kind: Spread, Unit: "ms", Scale: micros,
		Doc: "At every snapshot, when interpolating: the interpolation delay in use.",
	},
	InterpStarved: {
		Name: "interp_starved_pct", Kind: Ratio, Unit: "%", Scale: percent,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "When interpolating: frames with no later snapshot to move toward.",
	},
	SnapshotsIncomplete: {
		Name: "snapshots_incomplete_pct", Kind: Ratio, Unit: "%", Scale: percent,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "Snapshots that never arrived whole.",
	},
	ServerBuffer: {
		Name: "server_buffer_ticks", Kind: Spread, Unit: "ticks", Scale: 1,
		Doc: "Each tick, when inputs are buffered: how many wait behind the one that runs.",
	},
	InputsLate: {
		Name: "inputs_late_pct", Kind: Ratio, Unit: "%", Scale: percent,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "When inputs are buffered: those that missed their tick.",
	},
	InputsRejected: {
		Name: "inputs_rejected_pct", Kind: Ratio, Unit: "%", Scale: percent,
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "Sampled inputs that failed the server's validation.",
	},
	Rewind: {
		Name: "rewind_ms", Kind: Spread, Unit: "ms", Scale: micros,
		Doc: "For each shot: how far back in time the server judged it.",
	},
	Missing: {
		Name: "missing_pct", Kind: Ratio, Unit: "%", Scale: percent, Gloss: "in range, not drawn",
		Better: Lower, Decides: true, Gap: Gap{0.5, 0},
		Doc: "Each frame: of the entities in range, or a program's players in play, those that the screen should have drawn and did not.",
	},
	Staleness: {
		Name: "staleness_ms", Kind: Spread, Unit: "ms", Scale: micros, Gloss: "age of what is drawn",
		Better: Lower, Decides: true, Gap: Gap{5, 0.1}, SpoiledBy: []ID{Missing},
		Doc: "Each frame and entity drawn from snapshots: the age of the newest data for it.",
	},
	PeekerAdvantage: {
		Name: "peeker_advantage_ms", Kind: Ratio, Unit: "ms", Scale: micros,
		Signed: true, SpoiledBy: []ID{RemoteUnseen},
		Doc: "If another player steps round a corner and both shoot on sight: how much later this player's shot is run. It may be negative.",
	},
	BehindCover: {
		Name: "behind_cover_ms", Kind: Spread, Unit: "ms", Scale: micros, Gloss: "shot after getting away",
		Better: Lower, Decides: true, Gap: Gap{5, 0.2},
		Doc: "For each hit on the player: from when their screen drew them where they were hit, to when it showed the hit.",
	},
	ObjectError: {
		Name: "object_error", Kind: Spread, Unit: "units", Scale: milliunits, Gloss: "objects, off their place", Rare: true,
		Better: Lower, Decides: true, Gap: Gap{0.5, 0.1}, SpoiledBy: []ID{Missing},
		Doc: "Each frame and object that the game tracks, such as a ball: from where it is drawn to where it is when the player's newest input is run.",
	},
	ViewAge: {
		Name: "view_age_ms", Kind: Spread, Unit: "ms", Scale: micros, Gloss: "how old others' places are",
		Better: Lower, Gap: Gap{5, 0.05},
		Doc: "Each frame and other player: how long ago the authority had the moment that is drawn. A guess does not make it newer.",
	},
	PressesTimed: {
		Name: "presses_timed_pct", Kind: Ratio, Unit: "%", Scale: percent, Gloss: "what the delays rest on",
		Doc: "Of the presses that a program's screen was to show, those that its delays rest on.",
	},
	LongestSilence: {
		Name: "longest_silence_ms", Kind: Peak, Unit: "ms", Scale: micros, Gloss: "no packet gets through",
		Better: Lower, Gap: Gap{50, 0.2},
		Doc: "The longest time in which no packet reached the player, or none of theirs reached the other end.",
	},
	Drops: {
		Name: "drops", Kind: Ratio, Unit: "a match", Scale: 1, Gloss: "connections given up",
		Better: Lower, Gap: Gap{0.01, 0.1},
		Doc: "With a timeout: how often in a match the player's connection was given up.",
	},
	Join: {
		Name: "join_ms", Kind: Spread, Unit: "ms", Scale: micros, Gloss: "dialling to playing", Rare: true,
		Better: Lower, Gap: Gap{20, 0.1},
		Doc: "From dialling, at first or after a drop, to the first frame that draws the player.",
	},
	Absent: {
		Name: "absent_pct", Kind: Ratio, Unit: "%", Scale: percent, Gloss: "dropped or dialling",
		Better: Lower, Gap: Gap{0.5, 0.1},
		Doc: "Of the time from join_at to leave_at, that in which the player was dropped or dialling. No other figure covers it.",
	},
}
