package metric

// Stage is a part of the way from a press to a screen.
type Stage int

// The stages, in the order in which a press meets them.
const (
	Device Stage = iota
	FrameWait
	SendWait
	Resend
	Congestion
	HeadOfLine
	Uplink
	ToAuthority
	ServerWait
	SnapshotWait
	TickTime
	Downlink
	ToScreen
	Interpolation
	ScheduledDelay
	Stalled
	StageCount
)

// Stages has the name and meaning of each stage.
var Stages = [StageCount]struct{ Name, Doc string }{
	Device:         {"device", "From the finger to the game, and from the finished frame to the eye."},
	FrameWait:      {"frame_wait", "Waiting for a tick to sample the press and for a frame to draw it, hitches included."},
	SendWait:       {"send_wait", "At the player, until input_rate lets the next packet go."},
	Resend:         {"resend", "Waiting for a later packet to make up for one that was lost or overtaken."},
	Congestion:     {"congestion", "In QUIC's send queue, held by congestion control or pacing."},
	HeadOfLine:     {"head_of_line", "On a QUIC stream, until a lost packet of its own or before it was sent again."},
	Uplink:         {"uplink", "On the way to the server, host or relay, or on a direct link."},
	ToAuthority:    {"to_authority", "In a program, from the frame that sampled the press until the authority ran it, less any uplink."},
	ServerWait:     {"server_buffer", "At the server, until a tick runs the input or a turn sends it on."},
	SnapshotWait:   {"snapshot_wait", "At the server, until the next snapshot is sent."},
	TickTime:       {"tick_time", "At the server, while it computes the tick whose snapshot has the press."},
	Downlink:       {"downlink", "On the way from the server, host or relay."},
	ToScreen:       {"to_screen", "In a program, from when the authority ran the press until a frame drew it, less any downlink. Among peers it starts when the press is sampled, less both links."},
	Interpolation:  {"interpolation", "In the interpolation buffer, or at a peer until blend_ticks draws a tick that has run."},
	ScheduledDelay: {"input_delay", "At a peer or a client with input delay, until the tick for which the input was scheduled."},
	Stalled:        {"stall", "At a peer that waits for another player's input, or for time sync."},
}
