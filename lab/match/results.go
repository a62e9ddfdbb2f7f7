package match

import "encoding/json"

// resultsFormat is the version of results.json.
const resultsFormat = 1

// Results is what results.json holds. It has no time stamp, path or timing, so
// two runs can be compared byte for byte.
type Results struct {
	Format int `json:"format"`
	// Scenario is the scenario as resolved.
	Scenario json.RawMessage `json:"scenario"`
	Variants []Variant       `json:"variants"`
}

// Variant is one netcode's results over all its seeds.
type Variant struct {
	Name    string  `json:"name"`
	Model   string  `json:"model"`
	Metrics Metrics `json:"metrics"`
	// Groups has an entry for each [[player]] table.
	Groups  []Subject `json:"groups"`
	Players []Subject `json:"players"`
	Matches []Outcome `json:"matches"`
	Links   []Link    `json:"links"`
	// Budgets has a verdict on each budget that covers the variant.
	Budgets []Verdict `json:"budgets"`
	// Stages splits the means of input_delay_ms and remote_delay_ms, by those names.
	Stages map[string][]Stage `json:"stages"`
	// Spikes has the three worst moments of each kind, by kind and then worst first.
	Spikes []Spike `json:"spikes"`
	// Stalls has each player on whose link or machine a stall began, the one with the most ticks first.
	Stalls []Stall `json:"stalls,omitempty"`
	// StallOrigins splits the same ticks by machine and by direction of a link, the most first.
	StallOrigins []StallOrigin `json:"stall_origins,omitempty"`
	// Server is absent on the direct route, which has none.
	Server *ServerLoad `json:"server,omitempty"`
	// Unrepeatable marks QUIC played without a seeded source of randomness: another run gives slightly different figures.
	Unrepeatable bool `json:"unrepeatable,omitempty"`
	// Notes are sentences on what a reader of the figures must know, such as a dead link.
	Notes []string `json:"notes,omitempty"`
	// Charts is what the report draws. It is not part of results.json, so it is empty once read from there.
	Charts Charts `json:"-"`
}

// Subject is a player or a group of players.
type Subject struct {
	Name    string  `json:"name"`
	Metrics Metrics `json:"metrics"`
}

// Verdict says whether a budget holds for every player that it covers.
type Verdict struct {
	Budget string `json:"budget"`
	// Value and Player are those of the worst player. Value is nil if there is no figure.
	Value  *float64 `json:"value"`
	Player string   `json:"player,omitempty"`
	// Met is nil if the measure does not apply to the variant.
	Met *bool `json:"met"`
	// Why explains a verdict that Value does not, such as presses that were never shown.
	Why string `json:"why,omitempty"`
}

// Stage is one part of a delay. The stages of a delay add up to its mean.
type Stage struct {
	Name   string  `json:"stage"`
	MeanMS float64 `json:"mean_ms"`
}

// Spike is one of the worst moments.
type Spike struct {
	// Kind is input_delay_ms, remote_delay_ms, correction (in units) or freeze_ms.
	Kind  string  `json:"kind"`
	Value float64 `json:"value"`
	// AtSeconds is when it began, from the end of the warm-up.
	AtSeconds float64 `json:"at_s"`
	Seed      uint64  `json:"seed"`
	// Player is the one on whose screen it showed.
	Player string `json:"player"`
	Cause  string `json:"cause"`
}

// Stall counts the ticks that peers lost because of one player's link or machine.
// A direct link counts as its sender's, unless an event struck its receiver alone.
type Stall struct {
	WaitedFor string `json:"waited_for"`
	Ticks     int64  `json:"ticks"`
	// SharePct is of all stalled ticks.
	SharePct float64 `json:"share_pct"`
}

// StallOrigin is where stalls began: on a Machine, or else on the link From one machine To another.
type StallOrigin struct {
	Machine string `json:"machine,omitempty"`
	From    string `json:"from,omitempty"`
	To      string `json:"to,omitempty"`
	Ticks   int64  `json:"ticks"`
	// SharePct is of all stalled ticks.
	SharePct float64 `json:"share_pct"`
}

// ServerLoad is the traffic of the server or relay, over all players, with headers.
type ServerLoad struct {
	InKbps  float64 `json:"in_kbps"`
	OutKbps float64 `json:"out_kbps"`
	InPPS   float64 `json:"in_pps"`
	OutPPS  float64 `json:"out_pps"`
}

// Outcome is the result of one seed.
type Outcome struct {
	Seed uint64 `json:"seed"`
	// Hash covers every state of the authoritative history.
	Hash    string  `json:"hash"`
	Desync  *Desync `json:"desync"`
	Metrics Metrics `json:"metrics"`
}

// Desync is the first difference between two peers' confirmed states.
type Desync struct {
	Tick  int      `json:"tick"`
	Peers []string `json:"peers"`
	// Entity is a table and row, as in avatar[2], and Values has its Field on each of the Peers.
	Entity string   `json:"entity"`
	Field  string   `json:"field"`
	Values []string `json:"values"`
	// NoticedTick is the tick of the first checksum that a peer found wrong, if one did before the match ended.
	NoticedTick int `json:"noticed_tick,omitempty"`
}

// Link is one direction between two machines. Its counts cover whole matches,
// warm-up included: Sent + Duplicated = Delivered + Lost + Overflowed + InFlight.
type Link struct {
	From       string     `json:"from"`
	To         string     `json:"to"`
	Configured Configured `json:"configured"`
	Sent       int64      `json:"sent"`
	Duplicated int64      `json:"duplicated"`
	Delivered  int64      `json:"delivered"`
	Lost       int64      `json:"lost"`
	Overflowed int64      `json:"overflowed"`
	InFlight   int64      `json:"in_flight"`
	// Reordered counts packets that arrived after one that was sent later.
	Reordered int64  `json:"reordered"`
	DelayMS   Spread `json:"delay_ms"`
}

// Configured is a direction as the scenario has it outside events.
type Configured struct {
	DelayMS      float64 `json:"delay_ms"`
	JitterMS     float64 `json:"jitter_ms"`
	JitterShape  string  `json:"jitter_shape"`
	Ordered      bool    `json:"ordered"`
	LossPct      float64 `json:"loss_pct"`
	BurstMS      float64 `json:"burst_ms"`
	DuplicatePct float64 `json:"duplicate_pct"`
	// RateKbps and QueueBytes are absent when there is no bottleneck.
	RateKbps   float64 `json:"rate_kbps,omitempty"`
	QueueBytes int     `json:"queue_bytes,omitempty"`

	// The rest are absent unless the link has a netem line or a trace. DelayMS,
	// LossPct and RateKbps are then means, and JitterShape may be "trace".

	// LossModel is "gemodel" or "trace".
	LossModel string `json:"loss_model,omitempty"`
	// ReorderPct of packets skip the delay, at least ReorderGap apart.
	ReorderPct float64 `json:"reorder_pct,omitempty"`
	ReorderGap int     `json:"reorder_gap,omitempty"`
	// LimitPackets is netem's limit, in place of QueueBytes.
	LimitPackets int  `json:"limit_packets,omitempty"`
	RateTraced   bool `json:"rate_traced,omitempty"`
}

// Charts holds the shapes behind a variant's figures, by the measure's name.
type Charts struct {
	// Percentiles has, for each spread with samples, its values at evenly
	// spaced ranks from the minimum to the maximum.
	Percentiles map[string][]float64
	// Timelines has own_error, remote_error, input_delay_ms, remote_delay_ms,
	// game_speed, up_kbps and down_kbps over all players and seeds. They have
	// the same number of buckets, which split the measured time evenly.
	Timelines map[string][]Bucket
}

// Bucket summarises the samples of one stretch of time. With N of 0 it is a gap.
type Bucket struct {
	N              int64
	Min, Mean, Max float64
}
