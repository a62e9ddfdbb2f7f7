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

// irttTrip is an element of irtt's round_trips.
type irttTrip struct {
	Probe
	up *float64 // nanoseconds, with the clocks' offset in them
}

var irttLosses = map[string]Loss{"false": Answered, "true": LostEitherWay, "true_up": LostUp, "true_down": LostDown}

func (t *irttTrip) UnmarshalJSON(text []byte) (err error) {
	var trip struct {
		Lost       string
		Timestamps struct {
			Client struct{ Send struct{ Monotonic *float64 } }
		}
		Delay struct{ RTT, Send *float64 }
	}
	if err := json.Unmarshal(text, &trip); err != nil {
		return err
	}
	loss, known := irttLosses[trip.Lost]
	t.Probe, t.up = Probe{Sent: unstamped, Loss: loss}, trip.Delay.Send
	if sent := trip.Timestamps.Client.Send.Monotonic; sent != nil {
		t.Sent = stampOf(*sent, time.Nanosecond)
	}
	switch {
	case !known:
		err = fmt.Errorf("lost is %s, want false, true, true_up or true_down", excerpt(trip.Lost))
	case t.Lost():
	case trip.Delay.RTT == nil:
		err = errors.New("it is not lost, but has no delay.rtt")
	default:
		// irtt takes off the server's time by another clock, which can leave less than nothing.
		t.RTT, err = roundTrip(max(0, *trip.Delay.RTT), time.Nanosecond)
	}
	return err
}

func (c *Capture) readIRTT(r io.Reader) error {
	var file struct {
		Stats      struct{ Duplicates float64 }
		RoundTrips []irttTrip `json:"round_trips"`
	}
	d := json.NewDecoder(r)
	err := d.Decode(&file)
	switch syntax, invalid := errors.AsType[*json.SyntaxError](err); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON is cut short: let irtt finish, and copy the whole file")
	case invalid:
		return fmt.Errorf("it is not valid JSON after byte %d (%w): save irtt's output alone", syntax.Offset, err)
	case err != nil && len(file.RoundTrips) > 0:
		return fmt.Errorf("round_trips[%d]: %w", len(file.RoundTrips)-1, err)
	case err != nil:
		return err
	case file.RoundTrips == nil:
		return errors.New("it has no JSON list round_trips: give the file that irtt client -o writes")
	case d.Decode(new(struct{})) == nil:
		return errors.New("it holds several runs of irtt: keep one in the file")
	case len(file.RoundTrips) > maxProbes:
		return errTooManyProbes
	}
	var replies []reply
	c.Probes, c.Duplicates = make([]Probe, len(file.RoundTrips)), int(file.Stats.Duplicates)
	for i, trip := range file.RoundTrips {
		c.Probes[i] = trip.Probe
		if !trip.Lost() && trip.up != nil && math.Abs(*trip.up) < 1<<62 {
			replies = append(replies, reply{&c.Probes[i], *trip.up})
		}
	}
	if len(replies) > 0 && len(replies) == c.Received() {
		c.splitRoundTrips(replies)
	}
	return nil
}

// reply is an answered probe and its way up, in nanoseconds.
type reply struct {
	*Probe
	up float64
}

// splitRoundTrips divides each round trip between the directions. Two clocks
// show how each direction varies, but not which is longer: an offset between
// them looks the same. So the quickest trip each way is taken to be equal.
func (c *Capture) splitRoundTrips(replies []reply) {
	drift, offset := clockDrift(replies), replies[0].up
	leastUp, leastDown := math.Inf(1), math.Inf(1)
	for i := range replies {
		r := &replies[i]
		r.up = r.up - offset - float64(drift*float64(r.Sent)) // the conversion forbids a fused operation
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
