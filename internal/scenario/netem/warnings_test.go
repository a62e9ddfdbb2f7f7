package netem

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// refusals has a word of the warning for each line that tc 6.1 refuses, and none for those it takes.
var refusals = map[string]string{
	"delay 0ms 10ms distribution normal":    "both a delay and a jitter",
	"delay 9ms 0.1us distribution pareto":   "both a delay and a jitter",
	"delay 10ms 1ms distribution uniform":   "distribution uniform",
	"delay 0.1us reorder 5%":                "so short",
	"delay 5000ns":                          "nanoseconds",
	"loss gemodel p 1% r 10%":               "labels",
	"rate 64kbit packetoverhead -14":        "labels",
	"loss .5%":                              "digit",
	"loss +5%":                              "digit",
	"delay 1ms .5ms":                        "digit",
	"loss gemodel 1% .5%":                   "digit",
	"duplicate 1% .0":                       "digit",
	"delay 1ms reorder 5% gap 08":           "octal",
	"seed 42":                               "seed",
	"delay .5ms 0.1ms distribution normal":  "",
	"loss random .5% duplicate .5%":         "",
	"delay 1us reorder 5% gap 10":           "",
	"loss gemodel .5% 10% rate 64kbit -14":  "",
	"latency 60s 2.147s drop 1 limit 99999": "",
}

func TestALineThatTcRefusesRunsWithAWarning(t *testing.T) {
	for text, want := range refusals {
		line, err := Parse(text)
		got := strings.Join(line.Warnings, " ")
		if err != nil || !strings.Contains(got, want) || strings.Contains(got, "would refuse") != (want != "") {
			t.Errorf("%s: got %q, %v, want %q", text, got, err, want)
		}
	}
}

// tc reads the options before it looks for the device, so one that does not exist changes nothing.
func TestTcTakesTheLinesThatGetNoWarning(t *testing.T) {
	tc, err := exec.LookPath("/sbin/tc")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("needs tc, from iproute2")
	}
	for text, warning := range refusals {
		out, err := exec.Command(tc, strings.Fields("qdisc add dev nlnosuch0 root netem "+text)...).CombinedOutput()
		taken := strings.Contains(string(out), "Cannot find device")
		if taken && warning != "" {
			t.Logf("%s: this tc takes it, unlike 6.1", text)
		} else if !taken && warning == "" {
			t.Errorf("%s: %s %v", text, out, err)
		}
	}
}

func TestJitterIsCutAsInLinux(t *testing.T) {
	line, err := Parse("delay 10s 3s")
	if err != nil || line.Jitter != 2_147_483_647 || len(line.Warnings) != 1 || !strings.Contains(line.Warnings[0], "2.147s") {
		t.Errorf("got %+v, %v", line, err)
	}
}
