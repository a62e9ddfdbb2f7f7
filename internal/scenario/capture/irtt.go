package capture

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"
)

type irttRoundTrip struct {
	Lost       string
	Timestamps struct {
		Client struct {
			Send struct{ Monotonic *float64 }
		}
	}
	Delay struct{ RTT, Send *float64 } // nanoseconds
}

var irttLosses = map[string]Loss{"false": Answered, "true": LostEitherWay, "true_up": LostUp, "true_down": LostDown}

func (c *Capture) readIRTT(r io.Reader) error {
	d := json.NewDecoder(r)
	err := c.irttObject(d)
	var syntax *json.SyntaxError
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON is cut short: let irtt finish, and copy the whole file")
	case errors.As(err, &syntax):
		return fmt.Errorf("it is not valid JSON after byte %d: %w", d.InputOffset(), err)
	}
	return err
}

func (c *Capture) irttObject(d *json.Decoder) error {
	notIRTT := errors.New("it has no JSON list round_trips: give the file that irtt client -o writes")
	if open, err := d.Token(); err != nil {
		return err
	} else if open != json.Delim('{') {
		return notIRTT
	}
	for {
		key, err := d.Token()
		switch {
		case err != nil:
		case key == json.Delim('}'):
			return notIRTT
		case key == "round_trips":
			if open, err := d.Token(); err != nil {
				return err
			} else if open != json.Delim('[') {
				return notIRTT
			}
			return c.irttRoundTrips(d)
		case key == "stats":
			var stats struct{ Duplicates uint32 }
			err = d.Decode(&stats)
			c.Duplicates = int(stats.Duplicates)
		default:
			err = d.Decode(&json.RawMessage{})
		}
		if err != nil {
			return err
		}
	}
}

func (c *Capture) irttRoundTrips(d *json.Decoder) error {
	var ups []float64 // for each reply, with the clocks' offset in it
	for d.More() {
		var trip irttRoundTrip
		if err := d.Decode(&trip); err != nil {
			return fmt.Errorf("round_trips[%d]: %w", len(c.Probes), err)
		}
		p, err := trip.probe()
		if err != nil {
			return fmt.Errorf("round_trips[%d]: %w", len(c.Probes), err)
		}
		if up := trip.Delay.Send; !p.Lost() && up != nil && math.Abs(*up) < 1<<62 {
			ups = append(ups, *up)
		}
		c.Probes = append(c.Probes, p)
		if len(c.Probes) > maxProbes {
			return errTooManyProbes
		}
	}
	if len(ups) > 0 && len(ups) == c.Received() {
		c.splitRoundTrips(ups)
	}
	_, err := d.Token()
	return err
}

func (t irttRoundTrip) probe() (p Probe, err error) {
	loss, known := irttLosses[t.Lost]
	p = Probe{Sent: unstamped, Loss: loss}
	if sent := t.Timestamps.Client.Send.Monotonic; sent != nil {
		p.Sent = stampOf(*sent, time.Nanosecond)
	}
	switch {
	case !known:
		err = fmt.Errorf("lost is %s, want false, true, true_up or true_down", excerpt(t.Lost))
	case p.Lost():
	case t.Delay.RTT == nil:
		err = errors.New("it is not lost, but has no delay.rtt")
	default:
		// irtt takes off the server's time by another clock, which can leave less than nothing.
		p.RTT, err = roundTrip(max(0, *t.Delay.RTT), time.Nanosecond)
	}
	return p, err
}

// reply is an answered probe and its way up, in nanoseconds.
type reply struct {
	*Probe
	up float64
}

// splitRoundTrips divides each round trip between the directions. Two clocks
// show how each direction varies, but not which is longer: an offset between
// them looks the same. So the quickest trip each way is taken to be equal.
func (c *Capture) splitRoundTrips(ups []float64) {
	replies := make([]reply, 0, len(ups))
	for i := range c.Probes {
		if p := &c.Probes[i]; !p.Lost() {
			replies = append(replies, reply{p, ups[len(replies)] - ups[0]})
		}
	}
	drift := clockDrift(replies)
	leastUp, leastDown := math.Inf(1), math.Inf(1)
	for i := range replies {
		r := &replies[i]
		r.up -= float64(drift * float64(r.Sent)) // the conversion forbids a fused operation
		leastUp, leastDown = min(leastUp, r.up), min(leastDown, float64(r.RTT)-r.up)
	}
	// The two floors sum to less than nothing only if a clock jumped by more than a round trip.
	if leastUp+leastDown < -float64(time.Millisecond) {
		c.note("A clock jumped during the capture, so its one-way delays are not used.")
		return
	}
	for _, r := range replies {
		if r.RTT > 0 {
			up := r.up - float64((leastUp-leastDown)/2)
			r.skew = float32(min(max(up/float64(r.RTT), 0), 1) - 0.5)
		}
	}
	c.OneWay = true
	c.note("The two clocks need not agree, so the least delay is taken to be the same each way.")
}

// clockDrift is how fast the far clock gains, from its offset in each half of the capture.
func clockDrift(replies []reply) float64 {
	const enough, fastest = 100, 500e-6 // NTP gives up on a clock beyond 500 ppm
	if len(replies) < enough {
		return 0
	}
	early, late := replies[:len(replies)/2], replies[len(replies)/2:]
	apart := float64(late[len(late)/2].Sent) - float64(early[len(early)/2].Sent)
	if drift := (clockOffset(late) - clockOffset(early)) / apart; math.Abs(drift) <= fastest {
		return drift
	}
	return 0
}

// clockOffset is the median of what each reply suggests, were its two ways equally long.
func clockOffset(replies []reply) float64 {
	offsets := make([]float64, len(replies))
	for i, r := range replies {
		offsets[i] = r.up - float64(r.RTT/2)
	}
	slices.Sort(offsets)
	return offsets[len(offsets)/2]
}
