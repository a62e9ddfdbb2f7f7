package match_test

import (
	"context"
	"testing"

	"github.com/netlab/netlab/lab/match"
)

// BenchmarkMatch is for profiling. `make bench` measures the targets through the command.
func BenchmarkMatch(b *testing.B) {
	const eight = "players = 8\n[link]\nrtt = \"100ms\"\njitter = \"10ms\"\nloss = \"2%\"\n"
	for _, c := range []struct {
		name    string
		seconds float64
		sets    []any
	}{
		{"long", 600, []any{"variants", "reconciled", "snapshot_rate", 60, "duration", "600s"}},
		{"short", 20 * 32, []any{"variants", "reconciled", "snapshot_rate", 60, "seeds", 20}},
		{"rollback", 122, []any{"variants", "rollback", "duration", "120s"}},
		{"crowd", 7, []any{"variants", "reconciled", "players", 256, "duration", "5s"}},
		{"royale", 12, []any{"variants", "reconciled", "players", 100, "game.size", 8000, "relevancy_radius", 1500, "duration", "10s"}},
		{"royale-200", 12, []any{"variants", "reconciled", "players", 200, "game.size", 11314, "relevancy_radius", 1500, "duration", "10s"}},
		{"armies", 7, []any{"variants", "reconciled", "game.name", "rts", "game.units", 5000, "duration", "5s"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := scenario(b, eight, c.sets...)
			for b.Loop() {
				if _, err := match.Run(context.Background(), s, match.Options{Jobs: 1}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(c.seconds*float64(b.N)/b.Elapsed().Seconds(), "simulated-s/s")
		})
	}
}
