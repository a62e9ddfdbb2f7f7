package netem

import (
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
)

const ms = time.Millisecond

var lines = map[string]link.Config{
	"delay 50ms 10ms loss 0.1":                          {Delay: 50 * ms, Jitter: 10 * ms, Loss: 0.001, Limit: 1000},
	"rate 100kbps limit 20":                             {Rate: 800_000, Overhead: 14, Limit: 20},
	"rate 64kbit -14":                                   {Rate: 64_000, Limit: 1000},
	"qdisc netem 1: root rate 64Kbit packetoverhead 20": {Rate: 64_000, Overhead: 34, Limit: 1000},
	"loss gemodel 25%":                                  {Chain: link.GilbertElliott{Enter: 0.25, Leave: 0.75, BadLoss: 1}, Limit: 1000},
	"sudo tc qdisc add dev netem root handle 1: netem latency 1s 500us distribution pareto \\\n reorder 25% gap 5": {
		Delay: time.Second, Jitter: ms / 2, JitterShape: link.NetemPareto, Reorder: 0.25, ReorderGap: 5, Limit: 1000},
	"qdisc netem 8001: root refcnt 2 limit 1000 delay 100ms  10ms loss gemodel p 1% r 10% 1-h 70% 1-k 0.1% rate 1Mbit seed 42": {
		Delay: 100 * ms, Jitter: 10 * ms, Chain: link.GilbertElliott{Enter: 0.01, Leave: 0.1, BadLoss: 0.7, GoodLoss: 0.001}, Rate: 1e6, Overhead: 14, Limit: 1000},
}

func TestLinesAsPeoplePasteThem(t *testing.T) {
	for text, want := range lines {
		for _, text := range []string{text, Format(want)} {
			if got, err := Parse(text); err != nil || got.Config != want {
				t.Errorf("%s: got %+v, %v", text, got, err)
			}
		}
	}
}

func TestWhatIsNotModelledIsRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"loss 5% 25%": "burst", "delay 9ms 1ms 25%": "correlation", "delay 100": "no unit", "corrupt 1%": "corrupt", "slot 1ms": "slot",
		"loss state 1%": "loss state", "rate 1mbit 20 53": "cells", "rate 1mbit -43": "overhead", "dealy 1ms": "delay", "loss 101%": "percentage", "delay": "ends too soon",
		"reorder 5%": "needs a delay", "tc qdisc del dev eth0 root": "add, change", "loss 1% loss 2%": "twice", "": "empty",
		"tc qdisc add dev eth0 root tbf rate 1mbit": "not netem",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range lines {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line, err := Parse(text)
		if err != nil {
			return
		}
		if _, err := link.New(line.Config, 1); err != nil {
			t.Fatal(err)
		}
		if again, err := Parse(Format(line.Config)); err != nil || Format(again.Config) != Format(line.Config) {
			t.Fatalf("%s reads as %+v, %v", Format(line.Config), again, err)
		}
	})
}
