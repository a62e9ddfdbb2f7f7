package population

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/tool/grid"
)

const (
	shardHeader = `header {"Axes":[{"Key":"ping limit","Values":["none","9ms"]}],"Shard":{"Index":1,"Count":1},"Study":{"groups":[{"name":"eu"}],"Limits":[{"Millis":9,"LetIn":50,"GroupsLetIn":[50]}]}}` + "\n"
	shardPart   = ` {"Result":{"Variants":[{"All":{"Matches":1,"Judged":2,"Content":1,"JudgedSquares":4,"ContentSquares":1,"Product":2},"Groups":{"0":{}},"Budgets":[{}]}]}}` + "\n"
)

// FuzzShard gives each line its checksum, which would otherwise keep the fuzzer from the rest.
func FuzzShard(f *testing.F) {
	f.Add(shardHeader + "0" + shardPart + "1" + shardPart)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		journal := []byte("netlab sweep journal 1\n")
		for line := range strings.SplitSeq(text, "\n") {
			journal = fmt.Appendf(journal, "%08x %s\n", crc32.ChecksumIEEE([]byte(line)), line)
		}
		path := filepath.Join(dir, "shard-1.journal")
		_ = os.Remove(path) // writing over a file waits for the disk
		if err := os.WriteFile(path, journal, 0o666); err != nil {
			t.Fatal(err)
		}
		merged, done, err := jobs.Merge([]string{dir})
		defer done()
		if err != nil {
			return
		}
		played, err := grid.Read(merged)
		if err != nil {
			return
		}
		r, err := ResultsOf(played)
		if err != nil {
			return
		}
		if _, err := json.Marshal(r); err != nil {
			t.Error(err)
		}
		if choice, found := r.Choose(); found {
			choice.Best.WorstGroup()
			for _, l := range choice.Best.Limits {
				choice.Best.EffectsOf(l)
			}
		}
	})
}

func TestAMatchThatTwoPartsShareIsDoubtedOnce(t *testing.T) {
	whole, underLimit := outcome{Matches: 10, Doubted: 3, Doubt: "Busy."}, outcome{Matches: 8, Doubted: 2, Doubt: "Busy."}
	doubts := doubtsOn([]part{{Result: whole}, {Result: underLimit}})
	if len(doubts) != 1 || !strings.Contains(doubts[0], "3 of the 10 matches") {
		t.Errorf("the doubts are %q", doubts)
	}
}
