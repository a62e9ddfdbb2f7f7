package web

import (
	"regexp"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// aboutControls says what each control does, by its key.
var aboutControls = map[string]string{
	presetKey:            "A whole link, such as mobile data. It replaces the link that each player had.",
	"link.rtt":           "The time for a packet to get there and for the answer to come back.",
	"link.jitter":        "How much one packet's delay differs from the usual, in each direction.",
	"link.loss":          "The share of packets that never arrive, in each direction.",
	"link.burst":         "How long a run of losses lasts on average. At 0, packets are lost one by one.",
	"tick_rate":          "How many steps the game takes in a second.",
	"snapshot_rate":      "How many times a second the server sends the state of the game.",
	"remote":             "Draw other players between two past snapshots, at the newest one, or ahead of it.",
	"interp_delay":       "How far in the past others are drawn. More hides late packets, but shows an older game.",
	"server_inputs":      "Whether the server runs inputs as they arrive, or queues them and runs one each tick.",
	"input_buffer_ticks": "How many ticks of input the server keeps in hand against jitter.",
	"max_rewind":         "How far back the server looks to judge a shot as the shooter saw it. 0 turns lag compensation off.",
	"predict":            "Whether a client runs only its own avatar ahead of the server, or the whole game.",
	"smoothing":          "The time over which a correction is faded in, so that the avatar does not jump.",
	"input_delay_ticks":  "How many ticks a peer holds back each press, so that it reaches the others in time.",
	"max_prediction":     "How many ticks a peer may run on guessed inputs before it stops and waits.",
	bugKey:               "A classic mistake for the netcode to make.",
}

var aboutBugs = map[plan.Bug]string{
	plan.NoBug:          "Every netcode works as it should.",
	plan.NoReplay:       "Pending inputs are dropped at each snapshot, so your avatar is pulled back.",
	plan.VariableDT:     "The client moves by its frame time and the server by ticks, so small corrections never stop.",
	plan.DoubleApply:    "An input that the server has run is replayed too, so your avatar is a step ahead.",
	plan.WaitForServer:  "A press shows only once the server confirms it, a round trip later.",
	plan.NoTrim:         "Confirmed inputs are replayed for ever, so your avatar ends up far off.",
	plan.UnseededRandom: "Each peer draws its own random numbers, so their games drift apart.",
	plan.UnsortedInputs: "Each peer runs inputs in the order in which they came, so their games drift apart.",
}

// place is the flag or the line with which a scenario's error begins. A page has neither.
var place = regexp.MustCompile(`^(--\S+ \S+|.*?\.toml:[\d:]*\d): `)

// inPageWords rewrites a scenario's error with the controls' labels in place of their keys.
func inPageWords(message string) string {
	message = place.ReplaceAllString(message, "")
	for _, c := range controls {
		if strings.ContainsAny(c.Key, "._") { // the other keys are plain words
			message = strings.ReplaceAll(message, c.Key, c.Label)
		}
	}
	return message
}
