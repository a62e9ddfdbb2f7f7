package netlog

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func sampleHeader() Header {
	return Header{
		Game: arena.Definition(), Settings: defaults(arena.Definition()), Players: []string{"a \"b\"", "日本"}, TickRate: 60,
		Seed: 1<<63 + 1, Variant: "v", Model: plan.Reconciled, Machine: plan.Server, MaxRewind: time.Second + 1,
	}
}

func defaults(def game.Definition) map[string]any {
	settings := map[string]any{}
	for _, s := range def.Settings {
		settings[s.Name] = s.Default
	}
	return settings
}

// sample returns a log of random moves, and those moves.
func sample(ticks game.Tick) ([]byte, [][]world.Move) {
	return sampleOf(sampleHeader(), ticks)
}

func sampleOf(h Header, ticks game.Tick) ([]byte, [][]world.Move) {
	var out bytes.Buffer
	var all [][]world.Move
	w, sim, random := must(NewWriter(&out, h)), must(NewSim(h)), game.NewRand(1)
	for n := range ticks {
		tick := world.Tick{Number: n + 1}
		for range random.Int(0, 3) {
			m := world.Move{
				Player: int(random.Int(0, 1)), Number: world.InputNumber(random.Int(1, 4)), Source: world.InputNumber(random.Int(1, 4)),
				Input: sim.World.NewInput(), Rejected: random.Int(0, 3) == 0, View: sim.Past.Limit(world.Moment(random.Int(0, 1<<22)), tick.Number),
			}
			m.Input[random.Int(0, 2)] = random.Int(0, 1)
			tick.Moves = append(tick.Moves, m)
		}
		all = append(all, slices.Clone(tick.Moves))
		must(0, sim.Run(&tick))
		must(0, w.Write(&tick, sim.State))
	}
	must(0, w.Close())
	return out.Bytes(), all
}

// play reads and simulates a log as far as it goes.
func play(log []byte) (ticks game.Tick, cut bool, err error) {
	r, err := NewReader(bytes.NewReader(log))
	if err != nil {
		return 0, false, err
	}
	return playOn(r, must(NewSim(r.Header)))
}

// errImpossibleState is no fault of a game's, which need not play on from any state that a patch gives it.
var errImpossibleState = errors.New("the game refuses a patched state")

func playOn(r *Reader, sim *Sim) (ticks game.Tick, cut bool, err error) {
	for patched := false; ; {
		e, err := r.Next()
		if err == io.EOF {
			return ticks, r.Cut, nil
		}
		if err == nil {
			err = sim.Run(&e.Tick)
			if err != nil && patched {
				err = errImpossibleState
			}
		}
		if err != nil {
			return ticks, false, err
		}
		e.Mend(sim.State)
		ticks, patched = e.Number, patched || len(e.Patch) > 0
	}
}

func TestALogGivesBackItsHeaderAndMoves(t *testing.T) {
	log, moves := sample(700)
	r, want := must(NewReader(bytes.NewReader(log))), sampleHeader()
	got := r.Header
	if got.Game, want.Game = (game.Definition{Name: got.Game.Name}), (game.Definition{Name: "arena"}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for i, want := range moves {
		e := must(r.Next())
		if len(e.Moves)+len(want) > 0 && !reflect.DeepEqual(e.Moves, want) || (len(e.Patch) > 0) != (i+1 == 600) {
			t.Fatalf("tick %d is %+v, want %+v", i+1, e, want)
		}
	}
	if _, err := r.Next(); err != io.EOF || r.Cut {
		t.Errorf("at the end: %v, cut %v", err, r.Cut)
	}
}

func TestACutLogReadsToItsLastWholeBlock(t *testing.T) {
	log, _ := sample(600)
	var seen []game.Tick
	for size := len(log) - 1; size >= 0; size -= 37 {
		ticks, cut, err := play(log[:size])
		if refused := ticks == 0; refused && err != errCut || !refused && (err != nil || !cut) {
			t.Fatalf("%d bytes: cut %v, %v", size, cut, err)
		}
		seen = append(seen, ticks)
	}
	if seen = slices.Compact(seen); !slices.Equal(seen, []game.Tick{600, 512, 256, 0}) {
		t.Errorf("read to ticks %v", seen)
	}
}

func TestAnyDamagedByteIsRefused(t *testing.T) {
	log, _ := sample(5)
	for i := range log {
		damaged := slices.Clone(log)
		damaged[i] ^= 1 << (i % 8)
		if _, _, err := play(damaged); err == nil || err == errCut {
			t.Errorf("byte %d: %v", i, err)
		}
	}
}

// storing does not compress, which would take most of a fuzzer's time.
var storing = must(flate.NewWriter(nil, flate.NoCompression))

// framed returns a log with sound checksums around any contents.
func framed(header string, blocks ...[]byte) []byte {
	var out bytes.Buffer
	opening := order.AppendUint16([]byte(Mark), plainFormat)
	w := blockWriter{to: &out, framed: opening, sum: crc32.ChecksumIEEE(opening), deflate: storing}
	must(0, w.write(kindHeader, []byte(header)))
	for _, block := range blocks {
		must(0, w.write(kindTicks, block))
	}
	return out.Bytes()
}

func headerText() string { return textOf(sampleHeader()) }

func textOf(h Header) string {
	return string(must(json.Marshal(storedHeader{h.Game.Name, h, describe(must(NewSim(h)).World)})))
}

func TestBadLogsAreRefusedByName(t *testing.T) {
	edited := func(from, to string) []byte { return framed(strings.Replace(headerText(), from, to, 1)) }
	oneTick := func(entry ...byte) []byte { return framed(headerText(), append([]byte{1, 8: 0}, entry...)) }
	whole, _ := sample(1)
	for _, c := range []struct {
		log  []byte
		want string
	}{
		{nil, "cut short before its first"},
		{[]byte("title = 'a scenario'"), "not a netlab log"},
		{[]byte(Mark + "\x03\x00"), "newer format 3"},
		{append(whole, 0), "more follows"},
		{framed(strings.Repeat(" ", maxHeaderBytes+1)), "too long"},
		{edited(`"arena"`, `"chess"`), `unknown game "chess"`},
		{edited(`"tick_rate":60`, `"tick_rate":0`), "tick_rate"},
		{edited(`1000000001`, `9000000000000`), "max_rewind"},
		{edited(`"reconciled"`, `"psychic"`), "psychic"},
		{edited(`"speed":`, `"speed":-`), "speed"},
		{edited(`"speed":`, `"gravity":`), "gravity"},
		{edited(`"players":[`, `"players":[`+manyPlayers()), "256"},
		{edited(`avatar.health`, `avatar.hearts`), `game "arena" has changed: the log has "avatar.hearts`},
		// A user's own game may have had the name of a built-in one.
		{edited(`"arena"`, `"soccer"`), `game "soccer", so use the build that recorded it`},
		{oneTick(1, 2, 0, 0), "malformed tick"},             // a third player
		{oneTick(0xff, 0xff, 0xff, 0x7f), "malformed tick"}, // too many moves
		{oneTick(0, 1, 0xff, 0x7f, 0), "malformed tick"},    // a cell outside the state
	} {
		if _, _, err := play(c.log); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		} else {
			t.Log(err)
		}
	}
}

func TestALogOpensWithAGameThatWasRenamedBecauseABuiltInTookItsName(t *testing.T) {
	renamed := sampleHeader().Game
	renamed.Name = "my-soccer"
	r, err := NewReader(bytes.NewReader(framed(strings.Replace(headerText(), `"arena"`, `"soccer"`, 1))), renamed)
	if err != nil || r.Header.Game.Name != renamed.Name {
		t.Errorf("got %+v and %v, want a log of %s", r, err, renamed.Name)
	}
}

func manyPlayers() (list string) {
	for i := range 300 {
		list += fmt.Sprintf(`"p%d",`, i)
	}
	return list
}
