package plan

import "time"

const (
	// FirstAutoDelay is an automatic input delay, in ticks, until a round trip is measured.
	FirstAutoDelay = 2
	// LongestAutoDelay is the most that it grows by.
	LongestAutoDelay = 2 * time.Second
)

// InputDelayOf returns a peer's input_delay_ticks, which may be Auto.
func (v Variant) InputDelayOf(player int) int {
	if own, ok := v.OwnInputDelays[player]; ok {
		return own
	}
	return v.InputDelayTicks
}

// FirstDelayOf returns the input delay with which a peer starts. So many of its inputs are
// empty and never sent, which every machine knows, as it would from a lobby.
func (v Variant) FirstDelayOf(player int) int {
	if ticks := v.InputDelayOf(player); ticks != Auto {
		return ticks
	}
	return FirstAutoDelay
}

// PeerMemory returns how many inputs of each peer a machine keeps. No peer gets further
// ahead of another than their delays and window allow, so nothing is ever overwritten in use.
func (v Variant) PeerMemory(players int) int {
	longest := 0
	for player := range players {
		ticks := v.FirstDelayOf(player)
		if v.InputDelayOf(player) == Auto {
			ticks += int(LongestAutoDelay / (time.Second / time.Duration(v.TickRate)))
		}
		longest = max(longest, ticks)
	}
	return 4 * (longest + v.MaxPrediction + 2)
}
