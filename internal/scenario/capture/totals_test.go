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
