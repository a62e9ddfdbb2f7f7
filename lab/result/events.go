package result

import "time"

// Event is what one of the scenario's events did to the screens, at its worst over the seeds and its repeats.
type Event struct {
	// Name is the event's.
	Name string `json:"name"`
	// AtSeconds is when it first starts, from the end of the warm-up.
	AtSeconds float64 `json:"at_s"`
	// Times is how many of its repeats the figures cover: the first 16 at most, and of a random event that many in each match.
	Times int `json:"times"`
	// PlayersHit names those whose screens were worse than usual.
	PlayersHit []string `json:"players_hit"`
	// RecoveryMS runs from the event's end until every screen is as it was before. It is the longest that
	// finished, and nil if every repeat is unfinished.
	RecoveryMS *float64 `json:"recovery_ms"`
	// Unfinished counts the repeats after which the measured time ended before every screen had recovered.
	Unfinished int `json:"unfinished,omitempty"`
	// Hits says how badly each of PlayersHit was hit.
	Hits []Hit `json:"hits"`
	// Unknown says that the first event came too soon to leave a calm time to compare with. PlayersHit is then empty, and RecoveryMS nil.
	Unknown bool `json:"unknown,omitempty"`
}

// Hit is what an event did to one player's screen.
type Hit struct {
	// Player is their name.
	Player string `json:"player"`
	// RecoveryMS is the event's, for this screen alone.
	RecoveryMS *float64 `json:"recovery_ms"`
	// Unfinished is the event's, for this screen alone.
	Unfinished int `json:"unfinished,omitempty"`
	// Worst has the highest sample of those that were worse than usual, among
	// own_error, remote_error, input_delay_ms, remote_delay_ms, freeze_ms and server_late_ms.
	Worst map[string]float64 `json:"worst"`
	// Peak has the highest samples of the same time, usual or not. It is not part of results.json.
	Peak map[string]float64 `json:"-"`
}

// Zoom is the time around an event's first start.
type Zoom struct {
	// From and To count from the end of the warm-up.
	From, To time.Duration
	// Worst has buckets that split that time evenly, by the names in Hit.Worst. A bucket's samples are each screen's worst.
	Worst map[string][]Bucket
}
