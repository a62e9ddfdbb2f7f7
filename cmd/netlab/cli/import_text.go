package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/internal/tool/fit"
	"github.com/netlab/netlab/lab/link"
)

// imported is what import prints, as JSON or as TOML.
type imported struct {
	Format        int    `json:"format"`
	CaptureFormat string `json:"capture_format"`
	*fit.Summary
	*fit.Capacity
	Link   map[string]string `json:"link"` // by the key's path below [link]
	Fitted any               `json:"fitted"`
	Poor   []string          `json:"poor_fit,omitempty"`
	Short  []string          `json:"too_short,omitempty"`
	Notes  []string          `json:"notes,omitempty"`

	title   string
	figures string // a table, with a tab after each cell
	replay  string // how to replay the capture in place of the fit
}

// importedKeys are the keys that a fit can set, in the order printed.
var importedKeys = []string{"rtt", "delay", "jitter", "jitter_shape", "loss", "burst", "rate"}

func importedProbes(path string, c *capture.Capture, p fit.Profile) imported {
	result := imported{
		Format: 1, CaptureFormat: c.Format, Summary: &p.Capture, Fitted: p.Fitted,
		Link: linkKeys(p.Up, p.Down), Poor: p.Poor, Short: p.Short, Notes: c.Notes,
		title:   fmt.Sprintf("Fitted to %q (%s): %d sent, %d received.", filepath.Base(path), c.Format, p.Capture.Sent, p.Capture.Received),
		figures: "round trip, ms\tmin\tp50\tmean\tp95\tp99\tmax\tlost\t\n",
		replay:  fmt.Sprintf("To replay the capture itself, replace the keys below with\n  trace = %q", filepath.ToSlash(path)),
	}
	row := func(name string, s fit.Summary) string {
		r := s.RTT
		return fmt.Sprintf("%s\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f%%\t\n", name, r.Min, r.P50, r.Mean, r.P95, r.P99, r.Max, s.LossPct)
	}
	result.figures += row("capture", p.Capture) + row("fitted link", p.Fitted)
	if c.Totals != nil {
		result.figures = strings.ReplaceAll(result.figures, "NaN", "-")
		result.replay = "For a closer fit, ask for a ping log, which has every probe."
		return result
	}

	timing := fmt.Sprintf("The probes are %s apart, %s.", units.FormatTime(c.Interval.Round(time.Microsecond)), c.Timing)
	if c.Timing == capture.Assumed {
		timing += " If they are not, give --interval."
	}
	result.Notes = append(result.Notes, timing)
	if p.Capture.LossPct > 0 && p.Up.Burst+p.Down.Burst == 0 {
		result.Notes = append(result.Notes, "The losses show no bursts, but a burst shorter than that interval would not show.")
	}
	if c.Duplicates > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("Duplicate replies are left out: %d.", c.Duplicates))
	}
	return result
}

func importedRate(path string, c *capture.Capture, b fit.Bottleneck) imported {
	row := func(name string, s fit.Capacity) string {
		return fmt.Sprintf("%s\t%.0f\t%.0f\t%.0f\t%.0f\t%d ms\t\n", name, s.P5Kbps, s.P50Kbps, s.MeanKbps, s.P95Kbps, s.LongestGapMs)
	}
	return imported{
		Format: 1, CaptureFormat: c.Format, Capacity: &b.Capture, Fitted: b.Fitted,
		Link: map[string]string{"rate": units.FormatRate(b.Rate)}, Poor: b.Poor,
		Notes:   []string{"A Mahimahi trace is one direction's capacity: add an rtt, and move the key to [link.up] or [link.down]."},
		title:   fmt.Sprintf("Fitted to %q (%s): %d opportunities in %g s.", filepath.Base(path), c.Format, b.Capture.Opportunities, b.Capture.Seconds),
		figures: "kbit in a second\tp5\tp50\tmean\tp95\tlongest gap\t\n" + row("capture", b.Capture) + row("fitted link", b.Fitted),
		replay:  fmt.Sprintf("To replay the capture itself, replace the key below with\n  rate_trace = %q", filepath.ToSlash(path)),
	}
}

// linkKeys writes once what the directions share, and the rest under up and down.
func linkKeys(up, down link.Config) map[string]string {
	ups, downs := directionKeys(up), directionKeys(down)
	keys := map[string]string{}
	for _, key := range importedKeys {
		switch {
		case ups[key] != downs[key]:
			keys["up."+key], keys["down."+key] = ups[key], downs[key]
		case key == "delay":
			keys["rtt"] = units.FormatTime(up.Delay + down.Delay)
		default:
			keys[key] = ups[key]
		}
	}
	maps.DeleteFunc(keys, func(_, value string) bool { return value == "" })
	return keys
}

func directionKeys(c link.Config) map[string]string {
	keys := map[string]string{"delay": units.FormatTime(c.Delay)}
	if c.Jitter > 0 {
		keys["jitter"], keys["jitter_shape"] = units.FormatTime(c.Jitter), string(c.JitterShape)
	}
	if c.Loss > 0 {
		keys["loss"] = units.FormatShare(c.Loss)
	}
	if c.Burst > 0 {
		keys["burst"] = units.FormatTime(c.Burst)
	}
	return keys
}

func (r imported) verdict() string {
	var verdicts []string
	if len(r.Poor) > 0 {
		verdicts = append(verdicts, "the fit is poor")
	}
	if len(r.Short) > 0 {
		verdicts = append(verdicts, "the capture is too short")
	}
	return strings.Join(verdicts, " and ")
}

func (r imported) toml() string {
	var prose, out strings.Builder
	fmt.Fprintf(&prose, "%s\n%s\n\n", r.title, strings.Join(r.Notes, "\n"))
	table := tabwriter.NewWriter(&prose, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, r.figures)
	table.Flush()
	if len(r.Short) > 0 {
		fmt.Fprintf(&prose, "\nThe capture is too short:\n- %s\n", strings.Join(r.Short, "\n- "))
	}
	if len(r.Poor) > 0 {
		fmt.Fprintf(&prose, "\nThe fit is poor:\n- %s\n%s\n", strings.Join(r.Poor, "\n- "), r.replay)
	}
	for line := range strings.Lines(prose.String()) {
		fmt.Fprintln(&out, strings.TrimSpace("# "+line))
	}
	out.WriteString("[link]\n")
	for _, prefix := range []string{"", "up.", "down."} {
		for _, key := range importedKeys {
			if value, set := r.Link[prefix+key]; set {
				fmt.Fprintf(&out, "%s%s = %q\n", prefix, key, value)
			}
		}
	}
	return out.String()
}
