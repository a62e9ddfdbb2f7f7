package client

import (
	"testing"
	"time"
)

func TestOnlyAPacketThatNeverComesIsLost(t *testing.T) {
	for name, c := range map[string]struct {
		sequences []uint8
		lossy     bool
	}{
		"in order":             {[]uint8{1, 2, 3, 4, 5, 6}, false},
		"overtaken by two":     {[]uint8{1, 3, 4, 2, 5, 6, 7}, false},
		"duplicated":           {[]uint8{1, 1, 2, 3, 2, 4, 5, 6}, false},
		"may still come":       {[]uint8{1, 3, 4}, false},
		"overtaken by three":   {[]uint8{1, 3, 4, 5}, true},
		"hidden by duplicates": {[]uint8{1, 1, 3, 3, 4, 5}, true},
		"an outage":            {[]uint8{1, 150}, true},
	} {
		l := newLosses(100 * time.Millisecond)
		for _, sequence := range c.sequences {
			l.heard(sequence)
		}
		if l.lossy() != c.lossy {
			t.Errorf("%s: lossy is %v", name, l.lossy())
		}
	}
}

func TestALossIsForgottenAfter500PacketsThoughTheirNumbersWrap(t *testing.T) {
	l := newLosses(100 * time.Millisecond)
	for n := 2; n < 2000; n++ { // the first is lost, which the fourth shows
		l.heard(uint8(n))
		if want := n >= 4 && n < 504; l.lossy() != want {
			t.Fatalf("after packet %d lossy is %v", n, l.lossy())
		}
	}
}
