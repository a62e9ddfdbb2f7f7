package tally

import "github.com/netlab/netlab/internal/scenario/metric"

// Parts is a set of the costly parts of measuring. A built-in netcode's match may leave some out, which changes no other figure.
type Parts uint8

// The parts.
const (
	// Places sets each frame against the truth. Without it the errors and jumps are of only a few frames.
	Places Parts = 1 << iota
	Ages
	Bandwidth
	// Queues samples the netcode's buffers in every frame or tick.
	Queues
	// Accounts is what a report tells beside the figures: stages, spikes, events, links, charts and notes.
	Accounts
)

var partOf = [metric.Count]Parts{
	metric.OwnError: Places, metric.RemoteError: Places, metric.RemoteJump: Places,
	metric.ViewAge: Ages, metric.Staleness: Ages,
	metric.UpKbps: Bandwidth, metric.UpPayloadKbps: Bandwidth, metric.UpPeakKbps: Bandwidth, metric.UpPPS: Bandwidth,
	metric.DownKbps: Bandwidth, metric.DownPayloadKbps: Bandwidth, metric.DownPeakKbps: Bandwidth, metric.DownPPS: Bandwidth,
	metric.AckLag: Queues, metric.PendingInputs: Queues, metric.ServerBuffer: Queues, metric.InterpDelay: Queues,
}

// PartOf returns the part that a measure needs, which is none for most.
func PartOf(id metric.ID) Parts { return partOf[id] }

// Needless returns the parts on which neither some figures nor any flaw depend.
func Needless(figures []string) Parts {
	needless := Places | Ages | Bandwidth | Queues | Accounts
	for _, figure := range figures {
		id, _ := metric.Of(figure)
		needless &^= partOf[id]
	}
	return needless
}

// Measures reports whether a part is in the tally.
func (t *Tally) Measures(part Parts) bool { return t.LeftOut&part == 0 }
