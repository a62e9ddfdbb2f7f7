package playtest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/observer/tally"
)

func TestOnlyTheMatchesThatCanBeFilmedKeepTheirPackets(t *testing.T) {
	dir, driver := t.TempDir(), new(Driver)
	wantFiles := func(want ...string) {
		t.Helper()
		if got, _ := fs.Glob(os.DirFS(dir), "*"); !slices.Equal(got, want) {
			t.Errorf("the packets of the seeds %q are kept, want %q", got, want)
		}
	}
	for seed := uint64(10); seed < 90; seed++ {
		packets, err := os.Create(filepath.Join(dir, fmt.Sprint(seed)))
		if err != nil {
			t.Fatal(err)
		}
		// The delays grow up to seed 50, and only seed 20 has a freeze.
		var figures tally.Tally
		figures.Spikes[tally.InputDelaySpike] = []tally.Spike{{Seed: seed, Value: int64(seed % 51)}}
		if seed == 20 {
			figures.Spikes[tally.FreezeSpike] = []tally.Spike{{Seed: seed, Value: 1}}
		}
		driver.keep(&judged{packets: packets}, seed, 10, &figures)
	}
	wantFiles("10", "20", "48", "49", "50")
	driver.Close()
	wantFiles()
}
