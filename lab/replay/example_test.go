package replay_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/replay"
	"github.com/netlab/netlab/lab/scenarios"
)

// Record two peers, play one's log again, and compare it with the other's.
func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "logs")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	scenario, err := scenarios.Parse("peers.toml", []byte("[[variant]]\nmodel = 'rollback'"))
	if err != nil {
		log.Fatal(err)
	}
	results, err := match.Run(ctx, scenario, match.Options{
		Record: func(_ string, _ uint64, machine string) (io.WriteCloser, error) {
			return os.Create(filepath.Join(dir, machine))
		},
	})
	if err != nil {
		log.Fatal(err)
	}

	verdict, err := replay.Verify(ctx, filepath.Join(dir, "p1"), replay.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("replays exactly:", verdict.Difference == nil)
	fmt.Println("is the match:", verdict.Hash == results.Variants[0].Matches[0].Hash)

	comparison, err := replay.Diff(ctx, filepath.Join(dir, "p1"), filepath.Join(dir, "p2"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("peers agree:", comparison.States == nil)
	// Output:
	// replays exactly: true
	// is the match: true
	// peers agree: true
}
