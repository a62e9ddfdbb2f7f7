package capture

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const ms = time.Millisecond

var evening = time.Date(2026, 5, 4, 23, 59, 30, 600e6, time.UTC)

// checkTimes holds a file to its probes' count and interval, and to the time for which they are lost, within 3%.
func checkTimes(t *testing.T, text string, sent int, interval, lost time.Duration) *Capture {
	t.Helper()
	c, err := Options{}.read(strings.NewReader(text), false)
	if err != nil {
		t.Fatal(err)
	}
	var gotLost time.Duration
	for i, p := range c.Probes[1:] {
		if c.Probes[i].Lost() {
			gotLost += p.Sent - c.Probes[i].Sent
		}
	}
	if len(c.Probes) != sent || (c.Interval-interval).Abs() > interval*3/100 || (gotLost-lost).Abs() > lost*3/100 {
		t.Errorf("got %d probes %v apart, lost for %v; want %d, %v and %v", len(c.Probes), c.Interval, gotLost, sent, interval, lost)
	}
	return c
}

func TestAPauseIsLeftOutAndAnOutageIsNot(t *testing.T) {
	// Each file has 600 probes, 50 ms apart but for what is added after those from first to last, which are lost.
	for _, c := range []struct {
		name           string
		first, last    int
		added          func(probe int) time.Duration
		interval, lost time.Duration
	}{
		{"a pause after a loss", 299, 299, after(299, 299, 300*time.Second), 50 * ms, 50 * ms},
		{"a pause between losses", 299, 300, after(299, 299, 300*time.Second), 50 * ms, 100 * ms},
		{"a clock set back", 299, 299, after(299, 299, -time.Hour), 50 * ms, 50 * ms},
		{"an outage", 200, 399, after(0, 0, 0), 50 * ms, 10 * time.Second},
		{"an outage that slows the probes", 200, 230, after(200, 229, time.Second), 100 * ms, 31600 * ms},
		{"bunches of three", 299, 299, func(i int) time.Duration { return time.Duration(i%3/2) * time.Minute }, 50 * ms, 50 * ms},
	} {
		t.Run(c.name, func(t *testing.T) {
			now, trips := 2*time.Hour, []string{}
			for i := range 600 {
				lost := i >= c.first && i <= c.last
				trips = append(trips, fmt.Sprintf(`{"lost": "%v", "timestamps": {"client": {"send": {"monotonic": %d}}}, "delay": {"rtt": 4e7}}`, lost, now))
				now += 50*ms + c.added(i)
			}
			checkTimes(t, `{"round_trips": [`+strings.Join(trips, ",")+"]}", 600, c.interval, c.lost)
		})
	}
}

func after(first, last int, added time.Duration) func(int) time.Duration {
	return func(probe int) time.Duration {
		if probe < first || probe > last {
			return 0
		}
		return added
	}
}

// pingLines writes 600 probes 200 ms apart, of which 100 to 199 are lost. read says when the line of a reply is stamped.
func pingLines(layout string, read func(probe int, arrival time.Time) time.Time) string {
	text := evening.Format(layout) + linuxHeader
	for i := range 600 {
		rtt := time.Duration(40+i%7) * ms
		if i >= 400 && i < 425 { // a queue holds these, and lets them go together
			rtt += time.Duration(425-i) * 200 * ms
		}
		if at := read(i, evening.Add(time.Duration(i)*200*ms+rtt)); i/100 != 1 {
			text += at.Format(layout) + fmt.Sprintf("64 bytes from 192.0.2.1: icmp_seq=%d ttl=57 time=%d ms\n", i+1, rtt/ms)
		}
	}
	for _, line := range []string{"", "--- 192.0.2.1 ping statistics ---", "600 packets transmitted, 500 received, 16.7% packet loss"} {
		text += evening.Format(layout) + line + "\n"
	}
	return text
}

func TestPingsRepliesAreStampedLate(t *testing.T) {
	for name, read := range map[string]func(int, time.Time) time.Time{
		"a laptop sleeps": func(i int, at time.Time) time.Time { return at.Add(after(300, 600, time.Hour)(i)) },
		"a pipe holds lines": func(i int, at time.Time) time.Time {
			return evening.Add(time.Duration(i/20+1)*4*time.Second + time.Duration(i%20)*ms)
		},
	} {
		t.Run(name, func(t *testing.T) {
			checkTimes(t, pingLines("15:04:05.000 ", read), 600, 200*ms, 20*time.Second)
		})
	}
}

var stampLayouts = []string{
	"2006-01-02 15:04:05 ", "[2006-01-02 15:04:05.000] ", "2006-01-02T15:04:05,000-07:00 ", "2006-01-02T15:04:05.0000000Z\t",
	"Jan 02 15:04:05 ", "Mon Jan _2 15:04:05 MST 2006: ", "Mon 02 Jan 2006 03:04:05 PM MST: ", "Mon Jan _2 15:04:05 2006: ",
	"1/2/2006 3:04:05 PM - ", "02.01.2006 15:04:05 | ", "Mon 01/02/2006 15:04:05.00 ", "Monday, January 2, 2006 3:04:05 PM: ",
	"15:04:05> ", "Jan 02 15:04:05 pc ping[x]: ",
}

func TestTimesInFrontOfPingsLines(t *testing.T) {
	for _, layout := range stampLayouts {
		t.Run(layout, func(t *testing.T) {
			c := checkTimes(t, pingLines(layout, func(_ int, at time.Time) time.Time { return at }), 600, 200*ms, 20*time.Second)
			if len(c.Warnings) > 0 && !strings.Contains(layout, "ping") {
				t.Error(c.Warnings)
			}

			// Windows sends a probe a second, or 5 s after one that timed out. Only the two ends of an outage are unknown.
			now := evening
			text := now.Format(layout) + "Pinging 192.0.2.1 with 32 bytes of data:\n"
			for i := range 300 {
				line, took := "Reply from 192.0.2.1: bytes=32 time=20ms TTL=57\n", time.Second
				if i >= 100 && i <= 115 {
					line, took = "Request timed out.\n", 5*time.Second
				}
				now = now.Add(took)
				text += now.Format(layout) + line
			}
			checkTimes(t, text, 300, 1200*ms, 76*time.Second)
		})
	}
}
