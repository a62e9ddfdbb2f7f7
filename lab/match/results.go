package match

import "github.com/netlab/netlab/lab/result"

// The types of the results. Package [result] describes their fields.
type (
	Blamed      = result.Blamed
	Bucket      = result.Bucket
	Charts      = result.Charts
	Configured  = result.Configured
	Desync      = result.Desync
	Event       = result.Event
	Flaw        = result.Flaw
	Hit         = result.Hit
	Link        = result.Link
	Metrics     = result.Metrics
	Outcome     = result.Outcome
	Peek        = result.Peek
	Results     = result.Results
	ServerLoad  = result.ServerLoad
	Spike       = result.Spike
	Spread      = result.Spread
	Stage       = result.Stage
	Stall       = result.Stall
	StallOrigin = result.StallOrigin
	Subject     = result.Subject
	Value       = result.Value
	Variant     = result.Variant
	Verdict     = result.Verdict
	Zoom        = result.Zoom
)
