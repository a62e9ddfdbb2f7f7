// Package bubble runs goroutines on a clock that jumps ahead whenever they all wait, for quic-go's timers.
package bubble

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
)

// Run runs f on such a clock. It panics if one of f's goroutines is left.
func Run(f func() error) (err error) {
	opened := false
	defer func() {
		if !opened {
			err = fmt.Errorf("the GODEBUG of this process gives it no virtual time (%v)", recover())
		}
	}()
	synctest.Test(new(testing.T), func(*testing.T) { // no method of the zero T may be called
		opened = true
		err = f()
	})
	return err
}

// MakeRepeatable changes the whole process so that Run goes the same way for the same seed.
// Call it only in a process that keeps no secret and sends no ciphertext anywhere, as it seeds crypto/rand.
func MakeRepeatable(seed uint64) {
	runtime.GOMAXPROCS(1) // one thread is the quicker, and schedules the goroutines alike every time
	// Virtual time needs the timers of Go 1.23. Of two settings in GODEBUG, the later wins.
	_ = os.Setenv("GODEBUG", os.Getenv("GODEBUG")+",asynctimerchan=0")
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	cryptorand.Reader = &seeded{source: rand.NewChaCha8(key)}
}

type seeded struct {
	mu     sync.Mutex
	source *rand.ChaCha8
}

func (s *seeded) Read(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.source.Read(p)
}
