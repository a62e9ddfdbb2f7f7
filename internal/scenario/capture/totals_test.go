package capture

import (
	"fmt"
	"strings"
	"testing"
)

// mtr prints the loss to one place, which under 1,000 probes still tells how many came back.
func TestARoundedPercentageGivesTheRepliesBack(t *testing.T) {
	for _, sent := range []int{3, 7, 60, 299} {
		for received := 1; received <= sent; received++ {
			report := fmt.Sprintf("HOST: pc  Loss%%  Snt  Avg\n  1.|-- 192.0.2.1  %.1f%%  %d  20.0\n", 100*float64(sent-received)/float64(sent), sent)
			c, err := Options{}.read(strings.NewReader(report), false)
			if err != nil {
				t.Fatalf("%s%v", report, err)
			}
			if c.Totals.Sent != sent || c.Totals.Received != received {
				t.Fatalf("%sreads as %+v, want %d of %d", report, *c.Totals, received, sent)
			}
		}
	}
}

func TestWinMTRsBestOfZeroIsBelievedOnlyWhereItCanBeTrue(t *testing.T) {
	for row, want := range map[string]string{
		"5 |  100 |   95 |    0 |   82 |": "NaN",
		"5 |  100 |   95 |    0 |    2 |": "0",
		"0 |  100 |  100 |    0 |   82 |": "0",
	} {
		c, err := Options{}.read(strings.NewReader(strings.Replace(winMTRFile, "5 |  100 |   95 |   76 |   82 |", row, 1)), false)
		if err != nil || fmt.Sprint(c.Totals.Best) != want {
			t.Errorf("%s: got %+v, %v; want a best of %s", row, c.Totals, err, want)
		}
	}
}

func TestWinMTRWithoutItsLastLinesNeedsAHop(t *testing.T) {
	cut := winMTRFile[:strings.Index(winMTRFile, "|___")]
	if _, err := (Options{}).read(strings.NewReader(cut), false); !strings.Contains(fmt.Sprint(err), "--host 2") {
		t.Errorf("got %v", err)
	}
	if _, err := (Options{Host: "2"}).read(strings.NewReader(cut), false); err != nil {
		t.Error(err)
	}
}
