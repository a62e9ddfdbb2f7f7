package node

import (
	"testing"
	"time"
)

func TestAConnectionGoesThroughItsStages(t *testing.T) {
	const second = Time(time.Second)
	c := Connection{Timeout: 4 * time.Second}
	nothing := func() {}
	for _, step := range []struct {
		what    string
		do      func()
		now     Time
		expires bool
		want    Stage
	}{
		{"just under half the timeout", nothing, 2*second - 1, false, Running},
		{"half the timeout", nothing, 2 * second, false, Interrupted},
		{"a message", func() { c.Heard(3 * second) }, 3 * second, false, Running},
		{"an older message", func() { c.Heard(second) }, 7*second - 1, false, Interrupted},
		{"the whole timeout", nothing, 7 * second, true, Dropped},
		{"a message that is too late", func() { c.Heard(8 * second) }, 8 * second, false, Dropped},
		{"a long wait to be let in", c.Dial, 60 * second, false, Dialling},
		{"a stray message", func() { c.Heard(61 * second) }, 61 * second, false, Dialling},
		{"being let in", func() { c.Accept(62 * second) }, 63 * second, false, Running},
		{"a goodbye", c.Drop, 70 * second, false, Dropped},
	} {
		step.do()
		if expired := c.Expired(step.now); expired != step.expires || c.Stage() != step.want {
			t.Fatalf("after %s: expired %v and %v, want %v and %v", step.what, expired, c.Stage(), step.expires, step.want)
		}
	}
}

func TestAConnectionWithoutATimeoutNeverExpires(t *testing.T) {
	var c Connection
	if c.Expired(Time(100*time.Hour)) || c.Stage() != Running {
		t.Errorf("it is %v", c.Stage())
	}
}
