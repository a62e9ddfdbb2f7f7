package fit

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/capture"
)

// openReal reads a file of the folder that NETLAB_CAPTURES names. Others wrote
// those files, and the figures expected of a ping log are its own summary's.
func openReal(t *testing.T, name string) (*capture.Capture, error) {
	dir := os.Getenv("NETLAB_CAPTURES")
	if dir == "" && os.Getenv("CI") != "" {
		t.Fatal("NETLAB_CAPTURES is not set")
	} else if dir == "" {
		t.Skip("NETLAB_CAPTURES is not set")
	}
	return capture.Options{}.Open(filepath.Join(dir, name))
}

func TestRealRoundTrips(t *testing.T) {
	for name, want := range map[string]struct {
		sent, received, duplicates int
		min, mean, max             float64 // zero if the summary has none for first replies
	}{
		"ping/linux-centos-O-timeout.txt": {20, 19, 0, 27.656, 33.717, 36.758},
		"ping/linux-ubuntu-D.txt":         {20, 20, 0, 26.767, 33.782, 44.159},
		"ping/linux-dup.txt":              {2, 2, 19, 0, 0, 0},
		"ping/linux-outage.txt":           {19, 11, 0, 0.646, 73.819, 797.744},
		"ping/busybox.txt":                {4, 4, 0, 1.281, 1.345, 1.408},
		"ping/macos.txt":                  {4, 4, 0, 4.269, 4.960, 5.371},
		"ping/macos-dup.txt":              {2, 2, 13, 0, 0, 0},
		"ping/windows-en.txt":             {10, 10, 0, 56, 107.7, 194},
		"ping/windows-fr-sub-ms.txt":      {4, 4, 0, 0.5, 0.5, 0.5},
		"ping/windows-ru.txt":             {4, 4, 0, 33, 35.5, 38},
		"wifi-moving-robot.csv":           {18933, 18933, 0, 2.92, 12.92, 12002},
	} {
		c, err := openReal(t, name)
		if err != nil {
			t.Fatal(err)
		}
		got := summarise(c.Probes)
		const threeDigits = 0.005 // all that Linux prints of a reply
		if got.Sent != want.sent || got.Received != want.received || c.Duplicates != want.duplicates || want.mean > 0 &&
			!(within(got.RTT.Min, want.min, threeDigits) && within(got.RTT.Mean, want.mean, threeDigits) && within(got.RTT.Max, want.max, threeDigits)) {
			t.Errorf("%s: got %d, %d, %d, %+v, want %v", name, got.Sent, got.Received, c.Duplicates, got.RTT, want)
		}
		if c.Format == capture.CSV && (rounded(got.RTT.P50) != 4.92 || rounded(got.RTT.P99) != 58.5) {
			t.Errorf("%s: got %+v, want p50 4.92 and p99 58.5", name, got.RTT)
		}
	}
}

func TestRealLogsWithNoReplies(t *testing.T) {
	for name, want := range map[string]string{"ping/linux-pi-D-all-lost.txt": "5 sent and no replies", "ping/linux-unreachable.txt": "3 sent and no replies"} {
		if _, err := openReal(t, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestRealMahimahiTraces(t *testing.T) {
	for name, want := range map[string][4]float64{"down": {45604, 120.002, 4560, 1123}, "up": {19101, 120.002, 1910, 4061}} {
		c, err := openReal(t, "mahimahi/ATT-LTE-driving-2016."+name)
		if err != nil {
			t.Fatal(err)
		}
		s := Rate(c).Capture
		if got := [4]float64{float64(s.Opportunities), s.Seconds, math.Round(s.MeanKbps), float64(s.LongestGapMs)}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
