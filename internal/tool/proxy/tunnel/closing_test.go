package tunnel

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/netlab/netlab/lab/link"
)

var conversations = flag.Uint64("conversations", 100, "how many random conversations each test of closing has")

// speaker is what one program does with its connection.
type speaker struct {
	// size is the bytes that it writes, in two halves.
	size int
	// pauses come before each half and before it ends its direction.
	pauses [3]time.Duration
	// readPause comes before it starts to read.
	readPause time.Duration
}

func oneOf[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

func drawSpeaker(random *rand.Rand) speaker {
	pause := func() time.Duration {
		return oneOf(random, 0, 0, 0, 30*time.Millisecond, 1500*time.Millisecond, 2*time.Minute, 3*time.Hour)
	}
	size := oneOf(random, 0, 1, 1000, 5000, 70_000)
	if random.IntN(20) == 0 {
		size = Window + 100_000
	}
	return speaker{size, [3]time.Duration{pause(), pause(), pause()}, pause()}
}

func (s speaker) text() []byte {
	text := make([]byte, s.size)
	rand.NewChaCha8([32]byte{byte(s.size)}).Read(text)
	return text
}

func (s speaker) speak(t *testing.T, to pipe) {
	text := s.text()
	for i, half := range [][]byte{text[:s.size/2], text[s.size/2:]} {
		time.Sleep(s.pauses[i])
		_, err := io.Copy(to, bytes.NewReader(half))
		if err != nil {
			t.Errorf("%+v could not write: %v", s, err)
		}
	}
	time.Sleep(s.pauses[2])
}

// hear expects all that peer says, and then the error, or a plain close if that is nil.
func (s speaker) hear(t *testing.T, from pipe, peer speaker, want error) {
	time.Sleep(s.readPause)
	got, err := io.ReadAll(from)
	if !bytes.Equal(got, peer.text()) || !errors.Is(err, want) {
		t.Errorf("%+v heard %d bytes of %+v and then %v, want all and %v", s, len(got), peer, err, want)
	}
}

// converse gives each seed a rough link, with an outage that Linux's TCP would survive. The ends come in either order.
func converse(t *testing.T, play func(t *testing.T, random *rand.Rand, a, b pipe)) {
	for seed := range *conversations {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				usual := link.Config{
					Delay: oneOf(random, time.Millisecond, oneWay, 700*time.Millisecond), Jitter: oneOf(random, 0, 20*time.Millisecond),
					Loss: oneOf(random, 0, 0.02, 0.2), Duplicate: oneOf(random, 0, 0.05),
				}
				at := time.Duration(random.Int64N(int64(oneOf(random, 300*time.Millisecond, 3*time.Second, 3*time.Minute))))
				r := newRig(t, withOutage(usual, seed, at, oneOf(random, 0, 3*time.Second, 10*time.Minute)))
				ends, first := []pipe{r.client, r.server}, random.IntN(2)
				play(t, random, ends[first], ends[1-first])
				r.awaitEnd(t, time.Hour)
			})
		})
	}
}

func TestEitherEndMayHalfCloseAtAnyTimeAndEveryByteArrives(t *testing.T) {
	converse(t, func(t *testing.T, random *rand.Rand, a, b pipe) {
		asker, answerer, waitsForClose := drawSpeaker(random), drawSpeaker(random), oneOf(random, false, true)
		var both sync.WaitGroup
		asked := make(chan struct{})
		both.Go(func() {
			asker.speak(t, a)
			a.CloseWrite()
		})
		both.Go(func() {
			answerer.hear(t, b, asker, nil)
			close(asked)
		})
		both.Go(func() {
			if waitsForClose {
				<-asked
			}
			answerer.speak(t, b)
			b.CloseWrite()
		})
		asker.hear(t, a, answerer, nil)
		both.Wait()
	})
}

func TestACloseOrAResetArrivesAfterAllThatWasWritten(t *testing.T) {
	converse(t, func(t *testing.T, random *rand.Rand, a, b pipe) {
		leaver, listener, want := drawSpeaker(random), drawSpeaker(random), oneOf[error](random, nil, syscall.ECONNRESET)
		go func() {
			leaver.speak(t, a)
			if want != nil {
				a.SetLinger(0)
			}
			a.Close()
		}()
		listener.hear(t, b, leaver, want)
		b.Close()
	})
}

// A game goes on sending while its server says goodbye, and so hears that nobody listens before the last bytes are resent.
func TestLastWordsArriveThoughTheirReaderKeepsWriting(t *testing.T) {
	converse(t, func(t *testing.T, random *rand.Rand, a, b pipe) {
		leaver := speaker{size: oneOf(random, 10, 70_000)}
		go func() {
			leaver.speak(t, a)
			a.Close()
		}()
		failed := make(chan struct{})
		go func() {
			defer close(failed)
			for {
				_, err := b.Write([]byte("input"))
				if err != nil {
					return
				}
				time.Sleep(time.Second)
			}
		}()
		speaker{}.hear(t, b, leaver, nil)
		<-failed
	})
}

func TestAProgramThatNeverReadsLearnsThatItsPeerHasGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, lossy(0, 0, 0, 0))
		r.server.Write([]byte("never read"))
		Reset(r.server)
		_, err := io.Copy(r.client, rand.NewChaCha8([32]byte{}))
		if !errors.Is(err, syscall.ECONNRESET) {
			t.Errorf("writing ended with %v", err)
		}
		r.awaitEnd(t, time.Second)
	})
}

func TestAResetThatOnlyAWriteSawDoesNotPassForAClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, lossy(0, 0, 0, 0))
		r.server.Write([]byte("never read"))
		time.Sleep(time.Second)
		Reset(r.client)
		speaker{}.hear(t, r.server, speaker{}, syscall.ECONNRESET)
		r.awaitEnd(t, time.Second)
	})
}
