package tunnel

import (
	"bytes"
	"io"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gonum.org/v1/gonum/stat"
)

// stream sends numbered messages for 40 s, and returns how many ms each took.
func stream(t *testing.T, from, to pipe, size, perSecond int) (took []float64) {
	start, count := time.Now(), 40*perSecond
	due := func(i int) time.Time { return start.Add(time.Duration(i) * time.Second / time.Duration(perSecond)) }
	message := func(i int) []byte { return bytes.Repeat([]byte{byte(i), byte(i >> 8)}, size/2) }
	go func() {
		for i := range count {
			time.Sleep(time.Until(due(i)))
			from.Write(message(i))
		}
	}()
	got := make([]byte, size)
	for i := range count {
		_, err := io.ReadFull(to, got)
		if err != nil || !bytes.Equal(got, message(i)) {
			t.Errorf("message %d is %x: %v", i, got, err)
			break
		}
		took = append(took, time.Since(due(i)).Seconds()*1000)
	}
	return took
}

// Linux's figures are those of its own TCP, with cubic and TCP_NODELAY, on the same traffic.
func TestOracleT1LossCostsAboutWhatItDoesOnLinux(t *testing.T) {
	for _, c := range []struct {
		loss                float64
		outage              time.Duration
		linuxMean, linuxP95 float64
	}{{0, 0, 51, 54}, {0.02, 0, 67, 152}, {0.02, time.Second, 95, 253}, {0.02, 3 * time.Second, 433, 3422}} {
		var took []float64
		for seed := range uint64(5) {
			synctest.Test(t, func(t *testing.T) {
				r := newRig(t, lossy(c.loss, seed, 20*time.Second, c.outage))
				<-r.dialled
				var back sync.WaitGroup
				back.Go(func() { stream(t, r.server, r.client, 200, 20) })
				took = append(took, stream(t, r.client, r.server, 50, 60)...)
				back.Wait()
			})
		}
		slices.Sort(took)
		mean, p95 := stat.Mean(took, nil), stat.Quantile(0.95, stat.Empirical, took, nil)
		t.Logf("loss %v, outage %v: %.0f / %.0f / %.0f ms", c.loss, c.outage, mean, p95, stat.Quantile(0.99, stat.Empirical, took, nil))
		switch {
		case c.outage > 0: // no closeness is promised, but the first message of an outage waits for all of it
			if worst := slices.Max(took); worst < float64(c.outage.Milliseconds()) {
				t.Errorf("no message waited more than %.0f ms in an outage of %v", worst, c.outage)
			}
		case math.Abs(mean/c.linuxMean-1) > 0.25 || math.Abs(p95/c.linuxP95-1) > 0.25:
			t.Errorf("at a loss of %v, mean and p95 are %.0f and %.0f ms; Linux has %v and %v", c.loss, mean, p95, c.linuxMean, c.linuxP95)
		}
	}
}

// With TCP a SYN goes up, its answer comes down, and the first bytes go up with the last step.
func TestOpeningTakesAsLongAsTCPs(t *testing.T) {
	for trips, first := range map[time.Duration]func(*testing.T, *rig){
		3: func(t *testing.T, r *rig) { say(t, r.client, r.server, "hello") },
		4: func(t *testing.T, r *rig) { say(t, r.server, r.client, "welcome") },
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			first(t, newRig(t, lossy(0, 0, 0, 0)))
			if took := time.Since(start); took.Round(5*time.Millisecond) != trips*oneWay {
				t.Errorf("the first bytes took %v, want %v", took, trips*oneWay)
			}
		})
	}
}

// With its default tcp_retries2 of 15, Linux gives up after 924.6 s.
func TestBytesOutlastAnOutageAsLongAsLinuxKeepsSending(t *testing.T) {
	for _, at := range []time.Duration{0, oneWay + time.Millisecond, 2 * oneWay, time.Second, 230 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, lossy(0, 1, at, 925*time.Second))
			time.Sleep(at + time.Second)
			say(t, r.client, r.server, "sent into the outage")
		})
	}
}

func TestASilentConnectionOutlastsAnyOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, lossy(0, 1, time.Minute, 24*time.Hour))
		say(t, r.client, r.server, "before")
		time.Sleep(25 * time.Hour)
		say(t, r.server, r.client, "a day later")
	})
}

func TestADeadLinkEndsATunnelThatHasSomethingToSend(t *testing.T) {
	for _, at := range []time.Duration{0, oneWay + time.Millisecond, 2 * oneWay, time.Second} {
		for side := range 2 {
			synctest.Test(t, func(t *testing.T) {
				r := newRig(t, lossy(0, 0, at, 24*time.Hour))
				time.Sleep(2 * time.Second)
				[]pipe{r.client, r.server}[side].Close()
				r.awaitEnd(t, 21*time.Minute)
			})
		}
	}
}

func TestASlowReaderHoldsUpTheWriterAndLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const chunk, total = 1 << 10, 3 * Window
		r := newRig(t, lossy(0, 0, 0, 0))
		var written atomic.Int64
		go func() {
			for range total / chunk {
				r.server.Write(make([]byte, chunk))
				written.Add(chunk)
			}
			r.server.CloseWrite()
		}()
		time.Sleep(time.Hour)
		if held := written.Load(); held > Window+Window/10 {
			t.Errorf("the tunnel holds %d bytes", held)
		}
		say(t, r.client, r.server, "the other way is free")
		got, err := io.Copy(io.Discard, r.client)
		if got != total || err != nil {
			t.Errorf("read %d of %d bytes: %v", got, total, err)
		}
	})
}
