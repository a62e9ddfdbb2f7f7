package debug

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/netlab/netlab/lab/game"
)

// BenchmarkSeek times commands in ten minutes of a server's log, with lag compensation.
func BenchmarkSeek(b *testing.B) {
	for _, c := range [][2]string{{"arena", "players = 8"}, {"rts", "game = {name = \"rts\", units = 5000}"}} {
		b.Run(c[0], func(b *testing.B) {
			path := record(b, "reconciled", "duration = \"10m\"\nlink.rtt = \"120ms\"\n"+c[1])
			b.Run("open", func(b *testing.B) {
				for b.Loop() {
					s, err := Open(b.Context(), path)
					if err != nil {
						b.Fatal(err)
					}
					s.Close()
				}
			})
			s := open(b, path)
			b.Run("goto", func(b *testing.B) {
				random := game.NewRand(1)
				for b.Loop() {
					execute(b, s, fmt.Sprint("goto ", random.Int(0, int32(s.ticks.last))))
				}
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
			})
			b.Run("back", func(b *testing.B) {
				execute(b, s, fmt.Sprint("goto ", s.ticks.last))
				for b.Loop() {
					if execute(b, s, "back"); s.tick == 0 {
						execute(b, s, fmt.Sprint("goto ", s.ticks.last))
					}
				}
			})
			b.Run("edit-the-start-and-goto-the-end", func(b *testing.B) {
				for b.Loop() {
					execute(b, s, "goto 0", "do p1 move right 500ms; attack", fmt.Sprint("goto ", s.ticks.last), "undo")
				}
			})
		})
	}
}
