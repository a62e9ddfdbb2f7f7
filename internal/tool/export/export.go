// Package export writes a link as settings for other network emulators, and
// says what each cannot express. No text of a scenario reaches the output.
package export

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// A Request is a player's link, with what some targets need to know beside it.
type Request struct {
	plan.Link
	// OtherEvents is whether events freeze the player's machine, or change its port.
	OtherEvents bool
	// Device is the network interface, checked by CheckDevice.
	Device string
	// UpRate and DownRate are the game's packets a second, and PacketSize their bytes with headers.
	UpRate, DownRate, PacketSize int
}

// A Target is an emulator.
type Target struct {
	Name    string
	comment string // what starts one
	write   func(*writer, Request)
}

// Targets lists what a link can be written for.
var Targets = []Target{{"netem", "#", writeNetem}, {"unity", "//", writeUnity}, {"unreal", "#", writeUnreal}, {"clumsy", "#", writeClumsy}}

// Text returns the settings, and then as comments how they differ from the link.
// It refuses settings that the target would take and then not keep to.
func (t Target) Text(r Request) (string, error) {
	s := &writer{comment: t.comment}
	t.write(s, r)
	if s.refusal != nil {
		return "", s.refusal
	}
	for _, c := range []link.Config{r.Up.Base, r.Down.Base} {
		s.noteIf(c.CrossTraffic > 0 && c.MeanRate() > 0, "Cross traffic is left out, and with it the delay and loss that it causes.")
	}
	if len(r.Up.Changes)+len(r.Down.Changes) > 0 || r.OtherEvents {
		s.notef("Events are left out. This is the link between them.")
	}
	if len(s.notes) > 0 {
		s.linef("")
		s.explain("What " + t.Name + " cannot express:")
	}
	for _, note := range s.notes {
		s.explain("- " + note)
	}
	return s.text.String(), nil
}

type writer struct {
	comment string
	text    strings.Builder
	notes   []string
	refusal error
}

func (s *writer) linef(format string, args ...any) { fmt.Fprintf(&s.text, format+"\n", args...) }

func (s *writer) explain(text string) { s.linef("%s %s", s.comment, text) }

func (s *writer) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

func (s *writer) noteIf(condition bool, note string) {
	if condition {
		s.notef("%s", note)
	}
}

// rounded returns a setting in a target's steps, and notes a change of more than 1%.
func (s *writer) rounded(name string, value float64, places int) string {
	text := strconv.FormatFloat(value, 'f', places, 64)
	if kept, _ := strconv.ParseFloat(text, 64); math.Abs(kept-value) > value/100 {
		s.notef("%s is rounded from %.4g to %s.", name, value, text)
	}
	return text
}

// evenJitter gives a link the uniform jitter that has the mean and the standard
// deviation of its packets' delays, as far as a delay can stay above zero.
func (s *writer) evenJitter(c link.Config) link.Config {
	if c.DelayTrace == nil && (c.Jitter == 0 || c.JitterShape == "" || c.JitterShape == link.Uniform) {
		return c
	}
	const packets, stride = 200_000, 1_618_033_989 // the stride falls evenly over any trace
	d, err := link.New(link.Config{Delay: c.Delay, Jitter: c.Jitter, JitterShape: c.JitterShape, DelayTrace: c.DelayTrace}, 1)
	if err != nil {
		panic(err) // a plan's links are valid
	}
	delays := make([]float64, packets)
	for i := range delays {
		now := link.Time(i) * stride
		delays[i] = float64(d.Send(now, link.HeaderBytes).Arrival - now)
	}
	mean, deviation := stat.MeanStdDev(delays, nil)
	what := string(c.JitterShape) + " jitter"
	if c.DelayTrace != nil {
		what = "delay of the trace"
	}
	const step = 100 * time.Microsecond
	c.Delay, c.Jitter = time.Duration(mean).Round(step), time.Duration(deviation*math.Sqrt(3)).Round(step)
	c.JitterShape, c.DelayTrace = link.Uniform, nil
	if c.Jitter > c.Delay {
		c.Jitter = c.Delay
		s.notef("The %s becomes uniform jitter with the same mean but less spread, and no spikes.", what)
	} else {
		s.notef("The %s becomes uniform jitter with the same mean and standard deviation, and no spikes.", what)
	}
	return c
}
