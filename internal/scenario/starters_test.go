package scenario

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
)

func TestNetemIsAStartingPoint(t *testing.T) {
	l := planOf(t, `[link] | netem = "delay 50ms loss gemodel 1% 25%" | loss = "2%" | up.netem = "rate 1kbps"`, "--rtt 20ms").Players[0].Link
	equal(t, "up", l.Up.Base, link.Config{Delay: 10 * ms, JitterShape: link.Uniform, Rate: 8000, Overhead: 14, Limit: 1000})
	equal(t, "down", l.Down.Base, link.Config{Delay: 10 * ms, JitterShape: link.Uniform, Loss: 0.02, Limit: 1000})
	l = planOf(t, `[link] | rtt = "9ms" | loss = "2%"`, "link.netem=delay 50ms").Players[0].Link
	equal(t, "by a flag", l.Up.Base, link.Config{Delay: 50 * ms, JitterShape: link.Uniform, Limit: 1000})
}

func TestTraceGivesItsRoundTripsBack(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	var ping strings.Builder
	for i := range 1000 { // 80 and 120 ms by turns of 5 s, with a tenth lost
		if i%10 != 5 {
			fmt.Fprintf(&ping, "[%.6f] 64 bytes from 192.0.2.1: icmp_seq=%d ttl=57 time=%d ms\n", 1.7e9+float64(i)*0.02, i+1, 80+i/250%2*40)
		}
	}
	equal(t, "writing", os.WriteFile("ping.txt", []byte(ping.String()), 0o644), nil)
	s := must(build(`[link] | trace = "ping.txt"`))
	t.Chdir(t.TempDir())
	p := must(s.Plan())
	showsTheSame(t, s, p)
	equal(t, "a path in the results", strings.Contains(string(p.Resolved.JSON()), "ping.txt"), false)

	up, down := must(link.New(p.Players[0].Link.Up.Base, 1)), must(link.New(p.Players[0].Link.Down.Base, 1))
	var replies, total float64
	for now := link.Time(0); now < link.Time(40*time.Second); now = now.Add(ms) {
		if there := up.Send(now, 100); there.Drop == link.NotDropped {
			if back := down.Send(there.Arrival, 100); back.Drop == link.NotDropped {
				replies, total = replies+1, total+back.Arrival.Sub(now).Seconds()
			}
		}
	}
	if loss, rtt := 1-replies/40_000, total/replies; math.Abs(loss-0.1) > 0.005 || math.Abs(rtt-0.1) > 0.001 {
		t.Errorf("lost %v with a round trip of %v s, want 0.1 and 0.1", loss, rtt)
	}

	equal(t, "removing", os.Remove(dir+"/ping.txt"), nil)
	equal(t, "a clone reads it again", s.Clone().Set("link.trace", dir+"/ping.txt"), nil)
}

func TestTraceOfSeveralHostsNeedsOneChosen(t *testing.T) {
	t.Chdir(t.TempDir())
	reply := "64 bytes from %s: icmp_seq=%d ttl=57 time=%d ms\n"
	for name, text := range map[string]string{
		"ping.txt":  fmt.Sprintf(reply+reply+reply, "192.0.2.1", 1, 20, "192.0.2.2", 1, 80, "192.0.2.2", 2, 80),
		"hosts.csv": "host,rtt_ms\n192.0.2.1,20\n192.0.2.2,80\n192.0.2.1,20\n192.0.2.2,80\n",
	} {
		equal(t, "writing", os.WriteFile(name, []byte(text), 0o644), nil)
		trace, near := `trace = "`+name+`"`, `trace_host = "192.0.2.1"`
		for _, c := range []struct {
			file  string
			flags []string
			down  time.Duration
		}{
			{"[link] | " + trace + " | " + near, nil, 10 * ms},
			{"[link.down] | " + near + " | " + trace, nil, 10 * ms},
			{"[link] | " + trace + " | " + near, []string{"link.trace_host=192.0.2.2"}, 40 * ms},
			{`[link] | rtt = "5ms"`, []string{"link.trace=" + name, "link.trace_host=192.0.2.2"}, 40 * ms},
			{"[link] | " + trace, []string{"link.trace_host=192.0.2.2"}, 40 * ms},
			{"[[player]] | name = 'a' | count = 2 | link." + trace + " | link." + near, nil, 10 * ms},
		} {
			s := must(build(c.file, c.flags...))
			p := must(s.Plan())
			equal(t, fmt.Sprint(c), p.Players[0].Link.Down.Base.Delay, c.down)
			showsTheSame(t, s, p)
		}
		for file, want := range map[string]string{
			"[link] | " + trace:                                  "with trace_host",
			"[link] | " + trace + ` | trace_host = "other"`:      "192.0.2.2",
			"[link] | " + trace + " | " + near + " | up." + near: "side by side",
		} {
			if _, err := must(build(file)).Plan(); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s: got %v, want %q", file, err, want)
			}
		}
	}
}

func TestATracesPauseIsNotReplayed(t *testing.T) {
	t.Chdir(t.TempDir())
	// Of 600 probes of 40 ms, the last before a pause of 300 s is lost, or takes 360 ms more.
	for last, want := range map[string][2]float64{"timeout": {40, 1.0 / 600}, "400": {40 + 360.0/600, 0}} {
		text := "time_s,rtt_ms\n"
		for i := range 600 {
			text += fmt.Sprintf("%.2f,%s\n", float64(i)*0.05+float64(i/300*300), map[bool]string{true: last, false: "40"}[i == 299])
		}
		equal(t, "writing", os.WriteFile("trips.csv", []byte(text), 0o644), nil)
		l := planOf(t, `[link] | trace = "trips.csv"`).Players[0].Link
		rtt, loss := (l.Up.Base.Delay+l.Down.Base.Delay).Seconds()*1000, l.Up.Base.MeanLoss()+l.Down.Base.MeanLoss()
		if math.Abs(rtt-want[0]) > 0.01 || math.Abs(loss-want[1]) > 1e-6 {
			t.Errorf("%s: got %g ms and %g lost, want %v", last, rtt, loss, want)
		}
	}
}
