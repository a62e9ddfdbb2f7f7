// Package result has the types of results.json, which [github.com/netlab/netlab/lab/match.Run] returns.
package result

import "encoding/json"

// Format is the version of results.json.
const Format = 1

// Results is what results.json holds. It has no time stamp, path or timing, so
// two runs can be compared byte for byte.
type Results struct {
	// Format is the version of results.json.
	Format int `json:"format"`
	// Netlab is the version of the command that made the results, if it has one. Results of built-in netcodes alone name
	// only a tagged release, so that their bytes stay the same from commit to commit unless a figure moves.
	Netlab string `json:"netlab,omitempty"`
	// Scenario is the scenario as resolved.
	Scenario json.RawMessage `json:"scenario"`
	// Variants are in the scenario's order.
	Variants []Variant `json:"variants"`
}

// Variant is one netcode's results over all its seeds.
type Variant struct {
	// Name is the variant's, and Model its kind of netcode.
	Name  string `json:"name"`
	Model string `json:"model"`
	// Metrics covers all players.
	Metrics Metrics `json:"metrics"`
	// Groups has an entry for each [[player]] table.
	Groups []Subject `json:"groups"`
	// Players has an entry for each player.
	Players []Subject `json:"players"`
	// Matches has an entry for each seed.
	Matches []Outcome `json:"matches"`
	// Links has an entry for each direction of each link.
	Links []Link `json:"links"`
	// Budgets has a verdict on each budget that covers the variant.
	Budgets []Verdict `json:"budgets"`
	// Flaws says what makes the figures flatter the game, if anything does. It is nil in files that were stored without it.
	Flaws []Flaw `json:"flaws"`
	// Stages splits the means of input_delay_ms and remote_delay_ms, by those names.
	Stages map[string][]Stage `json:"stages"`
	// Spikes has the three worst moments of each kind, by kind and then worst first.
	Spikes []Spike `json:"spikes"`
	// Events has what each event did, if it starts in the measured time.
	Events []Event `json:"events"`
	// Stalls has each player on whose link or machine a stall began, the one with the most ticks first.
	Stalls []Stall `json:"stalls,omitempty"`
	// StallOrigins splits the same ticks by machine and by direction of a link, the most first.
	StallOrigins []StallOrigin `json:"stall_origins,omitempty"`
	// Peeks has the peeker's advantage for each pair of the first 16 groups that has a sample.
	Peeks []Peek `json:"peeks,omitempty"`
	// Server is absent on the direct route, which has none.
	Server *ServerLoad `json:"server,omitempty"`
	// Unrepeatable marks QUIC played without a seeded source of randomness: another run gives slightly different figures.
	Unrepeatable bool `json:"unrepeatable,omitempty"`
	// Clock is "real" or "virtual" for a real game that netlab played: the time that it ran in. It is empty for any other variant.
	Clock string `json:"clock,omitempty"`
	// Doubts are reasons not to trust a real game's figures, such as a busy machine. Notes has them too.
	Doubts []string `json:"doubts,omitempty"`
	// Notes are sentences on what a reader of the figures must know, such as a dead link.
	Notes []string `json:"notes,omitempty"`
	// Asides are those of the Notes that change no decision. They are not marked in results.json.
	Asides []string `json:"-"`
	// MeasuredSeconds is the measured time of all its matches together.
	MeasuredSeconds float64 `json:"measured_s,omitempty"`
	// Charts is what the report draws. It is not part of results.json, so it is empty once read from there.
	Charts Charts `json:"-"`
}

// Flaw is a fault that flatters a variant's other figures: a game that stands still has no errors, and sends little.
type Flaw struct {
	// Measure is a figure's name, such as frozen_pct, or else "desync".
	Measure string `json:"measure"`
	// Player is the worst player, and Value their figure. For a desync they are one of the peers, and 1.
	Player string  `json:"player"`
	Value  float64 `json:"value"`
	// Limit is netlab's own, or that of a budget on the measure.
	Limit float64 `json:"limit"`
}

// Subject is a player or a group of players.
type Subject struct {
	// Name is the player's or the group's.
	Name string `json:"name"`
	// Metrics covers those players alone, over all seeds.
	Metrics Metrics `json:"metrics"`
	// Cases has, for each of a player's shares, how many cases it is a share of. A group has none.
	Cases map[string]int64 `json:"cases,omitempty"`
}

// Verdict says whether a budget holds for every player that it covers.
type Verdict struct {
	// Budget is the bound, such as "down_kbps <= 256".
	Budget string `json:"budget"`
	// Value and Player are those of the worst player. Value is nil if there is no figure.
	Value  *float64 `json:"value"`
	Player string   `json:"player,omitempty"`
	// Met is nil if the measure does not apply to the variant.
	Met *bool `json:"met"`
	// Why explains a verdict that Value does not, such as presses that were never shown.
	Why string `json:"why,omitempty"`
	// Close says that sampling error could turn Met, so that a longer run or more seeds may judge otherwise.
	Close bool `json:"close,omitempty"`
	// Samples is how many Value rests on. For a figure that has none of its own, such as a rate, it counts the seeds.
	Samples int64 `json:"samples,omitempty"`
	// Low and High bound the 95% interval of Value. They are nil if Why explains the verdict.
	Low  *float64 `json:"low,omitempty"`
	High *float64 `json:"high,omitempty"`
}

// Stage is one part of a delay. The stages of a delay add up to its mean.
type Stage struct {
	// Name says where the time goes, such as uplink or interpolation.
	Name string `json:"stage"`
	// MeanMS is the mean time that a press spends there, in milliseconds.
	MeanMS float64 `json:"mean_ms"`
}

// Spike is one of the worst moments.
type Spike struct {
	// Kind is input_delay_ms, remote_delay_ms, correction (in units), freeze_ms or absence_ms.
	Kind string `json:"kind"`
	// Value is in the Kind's unit.
	Value float64 `json:"value"`
	// AtSeconds is when it began, from the end of the warm-up.
	AtSeconds float64 `json:"at_s"`
	// Seed is that of the match in which it happened.
	Seed uint64 `json:"seed"`
	// Player is the one on whose screen it showed.
	Player string `json:"player"`
	// Cause says in words what cost the most, such as a hitch or a lost packet.
	Cause string `json:"cause"`
}

// Stall counts the ticks that peers lost because of one player's link or machine.
// A direct link counts as its sender's, unless an event struck its receiver alone.
type Stall struct {
	// WaitedFor is the player's name.
	WaitedFor string `json:"waited_for"`
	// Ticks counts the stalled ticks of all peers.
	Ticks int64 `json:"ticks"`
	// SharePct is of all stalled ticks.
	SharePct float64 `json:"share_pct"`
}

// StallOrigin is where stalls began: on a Machine, or else on the link From one machine To another.
type StallOrigin struct {
	// Either Machine is set, or From and To are. All three are machines' names.
	Machine string `json:"machine,omitempty"`
	From    string `json:"from,omitempty"`
	To      string `json:"to,omitempty"`
	// Ticks counts the stalled ticks of all peers.
	Ticks int64 `json:"ticks"`
	// SharePct is of all stalled ticks.
	SharePct float64 `json:"share_pct"`
}

// Peek is peeker_advantage_ms for one pair of groups.
type Peek struct {
	// Peeker names the group whose players press, and Holder the one whose players see them do so.
	Peeker string `json:"peeker"`
	Holder string `json:"holder"`
	// N is the number of samples: one for each press and holder.
	N int64 `json:"n"`
	// AdvantageMS is how much later the holder's answer is run, on average. It is negative if the holder's comes first.
	AdvantageMS float64 `json:"advantage_ms"`
}

// ServerLoad is the traffic of the server or relay, over all players, with headers.
type ServerLoad struct {
	// InKbps and OutKbps are what it receives and sends, in kbit/s.
	InKbps  float64 `json:"in_kbps"`
	OutKbps float64 `json:"out_kbps"`
	// InPPS and OutPPS are the same in packets a second.
	InPPS  float64 `json:"in_pps"`
	OutPPS float64 `json:"out_pps"`
}

// Outcome is the result of one seed.
type Outcome struct {
	// Seed is the one that the match was played with.
	Seed uint64 `json:"seed"`
	// Hash covers every state of the authoritative history.
	Hash string `json:"hash"`
	// Desync is nil unless two peers' states differed.
	Desync *Desync `json:"desync"`
	// Metrics covers all players in this match alone.
	Metrics Metrics `json:"metrics"`
}

// Desync is the first difference between two peers' confirmed states.
type Desync struct {
	// Tick is the first at which the states differ.
	Tick int `json:"tick"`
	// Peers names the two.
	Peers []string `json:"peers"`
	// Entity is a table and row, as in avatar[2], and Values has its Field on each of the Peers.
	Entity string   `json:"entity"`
	Field  string   `json:"field"`
	Values []string `json:"values"`
	// NoticedTick is the tick of the first checksum that a peer found wrong, if one did before the match ended.
	NoticedTick int `json:"noticed_tick,omitempty"`
	// Player and Input are set only for a program: the Peers gave a different truth for that player after that input.
	// Values are then the two positions. Tick repeats Input, Entity repeats Player, and Field is "truth".
	Player string `json:"player,omitempty"`
	Input  *int64 `json:"input,omitempty"`
}

// Link is one direction between two machines. Its counts cover whole matches,
// warm-up included: Sent + Duplicated = Delivered + Lost + Overflowed + InFlight.
type Link struct {
	// From and To name the sending and the receiving machine.
	From string `json:"from"`
	To   string `json:"to"`
	// Configured has the direction's settings.
	Configured Configured `json:"configured"`
	// Sent counts the packets put on the link, and Duplicated the copies that it made.
	Sent       int64 `json:"sent"`
	Duplicated int64 `json:"duplicated"`
	// Delivered counts the packets that arrived, and Lost those that the link's loss dropped.
	Delivered int64 `json:"delivered"`
	Lost      int64 `json:"lost"`
	// Overflowed counts those for which the queue had no room.
	Overflowed int64 `json:"overflowed"`
	// InFlight counts those still on their way at the end.
	InFlight int64 `json:"in_flight"`
	// Reordered counts packets that arrived after one that was sent later.
	Reordered int64 `json:"reordered"`
	// DelayMS is the measured one-way delay, in milliseconds.
	DelayMS Spread `json:"delay_ms"`
}

// Configured is a direction as the scenario has it outside events.
type Configured struct {
	// DelayMS is one way, and JitterMS is how much it varies. Both are in milliseconds.
	DelayMS  float64 `json:"delay_ms"`
	JitterMS float64 `json:"jitter_ms"`
	// JitterShape is the jitter's distribution, such as "uniform".
	JitterShape string `json:"jitter_shape"`
	// Ordered makes a packet wait for those sent before it.
	Ordered bool `json:"ordered"`
	// LossPct of packets are lost, in bad periods of BurstMS on average, or independently if that is 0.
	LossPct float64 `json:"loss_pct"`
	BurstMS float64 `json:"burst_ms"`
	// DuplicatePct of packets are sent twice.
	DuplicatePct float64 `json:"duplicate_pct"`
	// RateKbps and QueueBytes are absent when there is no bottleneck.
	RateKbps   float64 `json:"rate_kbps,omitempty"`
	QueueBytes int     `json:"queue_bytes,omitempty"`
	// CrossTrafficKbps of other packets share the bottleneck. It is absent if there are none.
	CrossTrafficKbps float64 `json:"cross_traffic_kbps,omitempty"`

	// The rest are absent unless the link has a netem line or a trace. DelayMS,
	// LossPct and RateKbps are then means, and JitterShape may be "trace".

	// LossModel is "gemodel" or "trace".
	LossModel string `json:"loss_model,omitempty"`
	// ReorderPct of packets skip the delay, at least ReorderGap apart.
	ReorderPct float64 `json:"reorder_pct,omitempty"`
	ReorderGap int     `json:"reorder_gap,omitempty"`
	// LimitPackets is netem's limit, in place of QueueBytes.
	LimitPackets int `json:"limit_packets,omitempty"`
	// RateTraced says that the rate follows a trace.
	RateTraced bool `json:"rate_traced,omitempty"`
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
	// Zooms has one for each of the variant's Events.
	Zooms []Zoom
	// Blamed has one for each of the variant's Spikes.
	Blamed []Blamed
	// Involved names, for each of the Spikes, the player whose press it was if it is a delay, and then any machine that was waited for.
	Involved [][]string
}

// Blamed is the late packet, or run of lost packets, that a spike's cause names. It is zero if the cause names none.
type Blamed struct {
	// From and To are the machines at the ends of the link.
	From, To string
	// FirstSeconds and LastSeconds are when they were sent, from the end of the warm-up.
	FirstSeconds, LastSeconds float64
	// FlightSeconds is how long the first took, or should have taken if it was lost.
	FlightSeconds float64
	// Lost is false for a late packet.
	Lost bool
}

// Bucket summarises the samples of one stretch of time. With N of 0 it is a gap.
type Bucket struct {
	// N is the number of samples.
	N int64
	// Min, Mean and Max are in the measure's unit.
	Min, Mean, Max float64
}
