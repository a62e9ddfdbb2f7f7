package program

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// MaxSends is the most messages that one frame may send. The length of its line bounds their bytes.
const MaxSends = 1024

// Everyone, in place of a name, sends a message to all the other players.
const Everyone = "*"

// Hello is the first line that a program gets.
type Hello struct {
	Protocol  int            `json:"protocol"`
	Name      string         `json:"name"`
	Players   []string       `json:"players"`
	TickRate  int            `json:"tick_rate"`
	FrameRate int            `json:"frame_rate"`
	Seed      uint64         `json:"seed"`
	Params    map[string]any `json:"params"`
	*Peer
}

// Peer is what the first line has only for a peer: the settings that the built-in rollback would play by.
type Peer struct {
	Route string `json:"route"`
	// InputDelayTicks is a number or "auto".
	InputDelayTicks any  `json:"input_delay_ticks"`
	MaxPrediction   int  `json:"max_prediction"`
	TimeSync        bool `json:"time_sync"`
}

// PeerOf returns a player's settings, or nil if the variant has a server.
func PeerOf(v plan.Variant, player int) *Peer {
	if !v.Model.Peer() {
		return nil
	}
	p := &Peer{Route: "relay", InputDelayTicks: v.InputDelayOf(player), MaxPrediction: v.MaxPrediction, TimeSync: v.TimeSync}
	if v.Direct {
		p.Route = "direct"
	}
	if v.InputDelayOf(player) == plan.Auto {
		p.InputDelayTicks = "auto"
	}
	return p
}

// Frame is the line that a program gets for each frame.
type Frame struct {
	T        float64   `json:"t"`
	Hands    *Hands    `json:"hands,omitempty"`
	Messages []Message `json:"messages"`
}

// Hands is what a player presses.
type Hands struct {
	Move   [2]float64 `json:"move"`
	Attack bool       `json:"attack"`
	Skill  bool       `json:"skill"`
}

// Message is one that has arrived. It has Text or Data.
type Message struct {
	From string  `json:"from"`
	Text *string `json:"text,omitempty"`
	Data *string `json:"data,omitempty"`
}

// NewMessage returns a message with a copy of some bytes, as text or in base64.
func NewMessage(from string, bytes []byte, text bool) Message {
	if text {
		return Message{From: from, Text: new(string(bytes))}
	}
	return Message{From: from, Data: new(base64.StdEncoding.EncodeToString(bytes))}
}

// Send is a message that a program sends.
type Send struct {
	To    string
	Bytes []byte
	Text  bool
}

// ParseSends reads the "send" member of a telemetry line, which may be missing.
func ParseSends(member json.RawMessage) ([]Send, error) {
	if member == nil {
		return nil, nil
	}
	var list []struct{ To, Text, Data *string }
	if json.Unmarshal(member, &list) != nil {
		return nil, errors.New(`"send" must be a list like [{"to": "server", "text": "hello"}], in which "to", "text" and "data" are strings`)
	}
	if len(list) > MaxSends {
		return nil, fmt.Errorf("it sends %d messages, and a frame's limit is %d; put more into each", len(list), MaxSends)
	}
	sends := make([]Send, len(list))
	for i, s := range list {
		switch {
		case s.To == nil:
			return nil, fmt.Errorf(`message %d has no "to"`, i+1)
		case (s.Text == nil) == (s.Data == nil):
			return nil, fmt.Errorf(`message %d must have either "text" or "data"`, i+1)
		case s.Text != nil:
			sends[i] = Send{To: *s.To, Bytes: []byte(*s.Text), Text: true}
		default:
			bytes, err := base64.StdEncoding.DecodeString(*s.Data)
			if err != nil {
				return nil, fmt.Errorf(`the "data" of message %d is not standard base64 with padding: %w`, i+1, err)
			}
			sends[i] = Send{To: *s.To, Bytes: bytes}
		}
	}
	return sends, nil
}
