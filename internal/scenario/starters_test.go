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

func TestTraceOfSeveralHostsOpensWithAWarning(t *testing.T) {
	t.Chdir(t.TempDir())
	reply := "64 bytes from %s: icmp_seq=%d ttl=57 time=%d ms\n"
	for name, text := range map[string]string{
		"ping.txt": "PING 192.0.2.1 (192.0.2.1) 56(84) bytes of data.\n" + fmt.Sprintf(reply, "192.0.2.1", 1, 20) +
			"PING 192.0.2.2 (192.0.2.2) 56(84) bytes of data.\n" + fmt.Sprintf(reply, "192.0.2.2", 1, 80) + fmt.Sprintf(reply, "192.0.2.2", 2, 80),
		"hosts.csv": "host,rtt_ms\nparis,60\noslo,100\nparis,60\noslo,100\n",
	} {
		equal(t, "writing", os.WriteFile(name, []byte(text), 0o644), nil)
		p := must(must(build(`[link] | trace = "` + name + `"`)).Plan())
		equal(t, name+": one way", p.Players[0].Link.Up.Base.Delay, 40*ms)
		equal(t, name+": warned", strings.Contains(fmt.Sprint(p.Warnings), "of the one you mean"), true)
	}
}
