package netlog

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
	"github.com/netlab/netlab/lab/game/duel"
	"github.com/netlab/netlab/lab/game/rts"
	"github.com/netlab/netlab/lab/game/soccer"
)

// samplesOfEachGame returns headers, and for each a short block of ticks.
func samplesOfEachGame() (headers []Header, blocks [][]byte) {
	for _, def := range []game.Definition{arena.Definition(), duel.Definition(), rts.Definition(), soccer.Definition()} {
		h := sampleHeader()
		h.Game, h.Settings = def, defaults(def)
		log, _ := sampleOf(h, 4)
		_, block, _ := must(NewReader(bytes.NewReader(log))).blocks.read(maxBlockBytes)
		headers, blocks = append(headers, h), append(blocks, block)
	}
	return headers, blocks
}

func checkPlayed(t *testing.T, ticks game.Tick, cut bool, err error) {
	if err != nil && strings.Contains(err.Error(), "runtime error") {
		t.Error(err)
	}
	if cut && ticks == 0 {
		t.Error("a log cut before its first tick was taken")
	}
}

// FuzzReader frames any input that is not a whole log, since random bytes never get past a checksum.
func FuzzReader(f *testing.F) {
	headers, blocks := samplesOfEachGame()
	for i, h := range headers {
		f.Add(textOf(h), blocks[i])
	}
	whole, _ := sample(2)
	f.Add("", whole)
	f.Fuzz(func(t *testing.T, header string, log []byte) {
		if header != "" {
			log = framed(header, log)
		}
		ticks, cut, err := play(log)
		checkPlayed(t, ticks, cut, err)
	})
}

// FuzzTicks starts past the header, whose checks take most of FuzzReader's time.
func FuzzTicks(f *testing.F) {
	headers, blocks := samplesOfEachGame()
	for i, block := range blocks {
		f.Add(uint8(i), block)
		f.Add(uint8(i), slices.Concat([]byte{2, 16: 0}, []byte{0, 2, 1, 5, 3, 9, 0, 0})) // a patch, and a tick after it
	}
	f.Fuzz(func(t *testing.T, which uint8, block []byte) {
		sim := must(NewSim(headers[int(which)%len(headers)]))
		r := &Reader{blocks: blockReader{from: bytes.NewReader(framed("", block))}, codec: newCodec(sim)}
		must(0, r.blocks.open())
		_, _, _ = r.blocks.read(maxHeaderBytes)
		ticks, cut, err := playOn(r, sim)
		checkPlayed(t, ticks, cut, err)
	})
}
