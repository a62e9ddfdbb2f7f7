package export

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// exported returns a target's text for a link that is alike both ways.
func exported(name, device string, c link.Config) string {
	return exportedEachWay(name, device, c, c)
}

func exportedEachWay(name, device string, up, down link.Config) string {
	l := plan.Link{Up: plan.Schedule{Base: up}, Down: plan.Schedule{Base: down}}
	for _, target := range Targets {
		if target.Name == name {
			text, _ := target.Text(Request{Link: l, Device: device, UpRate: 100, DownRate: 100, PacketSize: 100})
			return text
		}
	}
	panic(name)
}

func TestSettingsAndNotesFollowTheTarget(t *testing.T) {
	jittery := link.Config{Delay: 50 * ms, Jitter: 10 * ms}
	ordered := link.Config{Delay: 50 * ms, Jitter: 10 * ms, Ordered: true}
	for _, c := range []struct {
		target     string
		link       link.Config
		has, lacks string
	}{
		{"unreal", jittery, "No packet overtakes", "left out"},
		{"unreal", ordered, "-PktLag=50 -PktLagVariance=10", "cannot express"},
		{"unreal", link.Config{Delay: 50 * ms, Jitter: 10 * ms, Rate: 1e6, Limit: 1000}, "rate limit", "order"},
		{"unreal", link.Config{Delay: 50 * ms}, "-PktLag=50", "cannot express"},
		{"unreal", link.Config{Jitter: 10 * ms}, "-PktLag=1 -PktLagVariance=10", "rounded"},
		{"unreal", link.Config{Delay: ms / 2, Jitter: 10 * ms}, "raised from 0.5 to 1", "-PktLag=0"},
		{"unreal", link.Config{Loss: 0.1}, "-PktLag=0", "raised"},
		{"unity", ordered, "in order is left out", "overtakes"},
		{"clumsy", jittery, "40 ms clock", "does not vary"},
		{"clumsy", link.Config{Loss: 0.05}, "--drop-chance 4.10", "40 ms"},
		{"netem", link.Config{Rate: 64_000}, "rate 64kbit -14\n", "cut"},
		{"netem", link.Config{Jitter: 10 * ms, JitterShape: link.Normal}, "delay 0.001ms 10ms distribution normal", "-14"},
		{"netem", link.Config{Delay: 5 * time.Second, Jitter: 3 * time.Second}, "jitter is cut from 3s to 2.147s", "3000ms"},
	} {
		if text := exported(c.target, "eth0", c.link); !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
			t.Errorf("want %q and no %q in:\n%s", c.has, c.lacks, text)
		}
	}
}

func TestOneSettingForBothWaysKeepsTheRoundTrip(t *testing.T) {
	// Variances add, so 10² + 70² = 50² + 50². And 100% of 64% get through, as do 80% of 80%.
	text := exportedEachWay("unity", "", link.Config{Delay: 20 * ms, Jitter: 10 * ms}, link.Config{Delay: 100 * ms, Jitter: 70 * ms, Loss: 0.36})
	for _, want := range []string{"PacketDelayMs = 60,", "PacketJitterMs = 50,", "PacketLossPercent = 20,"} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

// A packet may be held for 520 + 80 ms, in which time 500 a second fill Unity's 300 places.
func TestUnityIsRefusedALinkOnWhichItWouldStopDelaying(t *testing.T) {
	s := plan.Schedule{Base: link.Config{Delay: 520 * ms, Jitter: 80 * ms}}
	for rates, fits := range map[[2]int]bool{{500, 500}: true, {501, 20}: false, {20, 501}: false} {
		text, err := Targets[1].Text(Request{Link: plan.Link{Up: s, Down: s}, UpRate: rates[0], DownRate: rates[1]})
		if (err == nil) != fits || strings.Contains(text, "up to 500 packets a second") != fits {
			t.Errorf("at %v packets a second: %v\n%s", rates, err, text)
		}
	}
}

func TestClumsyActsOnTheLinksShareOfPackets(t *testing.T) {
	for _, share := range []float64{0.001, 0.05, 0.27, 0.34, 0.5, 0.9, 1} {
		text := exported("clumsy", "", link.Config{Loss: share, Duplicate: share})
		for _, name := range []string{"drop", "duplicate"} {
			setting, _ := strconv.ParseFloat(regexp.MustCompile(name + `-chance (\S+)`).FindStringSubmatch(text)[1], 64)
			hits := 0.0
			for draw := range 32768 {
				if draw%10000 < int(math.Round(setting*100)) {
					hits++
				}
			}
			// Half a step of the setting is two draws.
			if math.Abs(hits-share*32768) > 2 {
				t.Errorf("%s-chance %v acts on %v, want %v", name, setting, hits/32768, share)
			}
		}
	}
}
