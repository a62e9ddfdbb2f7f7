package replay_test

import (
	"os"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/replay"
)

func TestALogCutBeforeItsFirstTickIsRefused(t *testing.T) {
	// All its ticks are in one block, which the last 100 bytes reach into.
	paths, _ := record(t, "duration = '1s'\n"+playing("arena", "lockstep"))
	cut, whole := paths[0], paths[1]
	for size := must(os.Stat(cut)).Size() - 100; size >= 0; size -= 29 {
		if err := os.Truncate(cut, size); err != nil {
			t.Fatal(err)
		}
		_, verifying := replay.Verify(t.Context(), cut, replay.Options{})
		_, comparing := replay.Diff(t.Context(), whole, cut)
		for _, err := range []error{verifying, comparing} {
			if err == nil || !strings.HasPrefix(err.Error(), cut+": it is cut short") {
				t.Fatalf("%d bytes: got %v, want a refusal", size, err)
			}
		}
	}
}
