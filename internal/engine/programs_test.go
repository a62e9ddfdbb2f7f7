package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine/program"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func playCommand(ctx context.Context, t *testing.T, text string, command ...string) (*tally.Tally, error) {
	p := planOf(t, text)
	p.Variants = []plan.Variant{{Name: "mine", Model: plan.Program, TickRate: 60, Transport: plan.UDP, Command: command}}
	played, err := Play(ctx, &Job{Plan: p, Seed: 1, Progress: func(time.Duration) {}}, nil)
	if err != nil {
		return nil, err
	}
	return played.Tally, nil
}

func playFake(t *testing.T, text string, kind ...string) *tally.Tally {
	t.Helper()
	figures, err := playCommand(t.Context(), t, text, append([]string{os.Args[0], "be"}, kind...)...)
	if err != nil {
		t.Fatal(err)
	}
	return figures
}

// logsOf returns the first line and the frames that a machine got.
func logsOf(t *testing.T, dir, machine string) (hello string, frames []fakeFrame) {
	text, err := os.ReadFile(filepath.Join(dir, machine))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(text), "\n")
	frames = make([]fakeFrame, len(lines)-1)
	for i := range frames {
		if err := json.Unmarshal([]byte(lines[i+1]), &frames[i]); err != nil || frames[i].Messages == nil {
			t.Fatalf("%s is no frame: %v", lines[i+1], err)
		}
	}
	return lines[0], frames
}

const walkers = `
[[player]]
name = "p1"
script = "wait 613ms; move 1,0 500ms; wait 577ms; move -1,0 500ms"
[[player]]
name = "p2"
script = "wait 701ms; move 0,1 400ms; wait 653ms; move 0,-1 400ms"
`

func TestOracleX2AProgramThatReconcilesHasNoOwnErrorAndRepeats(t *testing.T) {
	text := "duration = '8s'\nlink = {rtt = '140ms', jitter = '10ms', loss = '20%'}" + walkers + "frame_rate = 144\n"
	figures := playFake(t, text, "reconciles")
	for player := range figures.Players {
		stats := &figures.Players[player]
		if own := &stats[metric.OwnError]; own.N < 200 || own.Max != 0 {
			t.Errorf("player %d: the own error reaches %d in %d frames, want 0", player, own.Max, own.N)
		}
		// A press waits for a tick, and at 144 frames a second the tick waits for a frame.
		if delay, most := &stats[metric.InputDelay], []int64{16_667, 16_667 + 6_945}[player]; delay.N < 6 || delay.Max > most {
			t.Errorf("player %d: the input delay reaches %d µs in %d presses, want at most %d", player, delay.Max, delay.N, most)
		}
		if delay := &stats[metric.RemoteDelay]; delay.N < 6 || delay.Mean() < 140_000 || delay.Mean() > 220_000 {
			t.Errorf("player %d: the remote delay is %.0f µs, want a round trip and a few ticks", player, delay.Mean())
		}
	}
	if !reflect.DeepEqual(figures, playFake(t, text, "reconciles")) {
		t.Error("a second match has other figures")
	}
}

func TestOracleX3AProgramThatMovesOnlyOnItsScreenHasAGrowingError(t *testing.T) {
	const runners = "\n[[player]]\nname = 'p'\ncount = 2\nscript = 'move 1,0 1m'"
	for length, want := range map[string]int64{"2s": 400_000, "4s": 800_000} { // at 200 units a second
		own := &playFake(t, "warmup = '0s'\nduration = '"+length+"'"+runners, "moves only on its screen").Players[0][metric.OwnError]
		if own.Max < want-4000 || own.Max > want+4000 {
			t.Errorf("after %s the own error is %d thousandths, want %d to within a step", length, own.Max, want)
		}
	}
}

func TestOracleX3APlayerWhomAProgramDoesNotDrawIsMissing(t *testing.T) {
	missing := &playFake(t, "duration = '2s'"+walkers, "draws no others").Players[0][metric.Missing]
	if missing.N == 0 || missing.Sum != missing.N {
		t.Errorf("%d of %d are missing, want all", missing.Sum, missing.N)
	}
}

func TestAPressAndItsReleaseAreBothTimedThoughTheyOverlapOnTheWay(t *testing.T) {
	// The server starts to move the player after they have let go, and does not say by which input.
	const text = "warmup = '0s'\nduration = '2s'\nlink.rtt = '800ms'\n[[player]]\nname = 'p'\ncount = 2\nscript = 'wait 1s; move 1,0 300ms; wait 1m'"
	delay := &playFake(t, text, "names no inputs").Players[0][metric.RemoteDelay]
	if delay.N != 2 || delay.Min < 800_000 || delay.Max > 800_000+3*16_667 {
		t.Errorf("%d presses are timed, at up to %d µs; want two, at a round trip and a frame on each of three machines at most", delay.N, delay.Max)
	}
}

func TestAPressThatAProgramClaimsIsIgnored(t *testing.T) {
	const text = "warmup = '0s'\nduration = '1s'\n[[player]]\nname = 'p'\nscript = 'wait 500ms; move 1,0 1m'"
	if presses := playFake(t, text, "claims presses").Presses; presses != 1 {
		t.Errorf("there are %d presses, want the script's one", presses)
	}
}

func TestAShotOnTheRunIsNoPressForAProgram(t *testing.T) {
	const text = "warmup = '0s'\nduration = '1s'\n[[player]]\nname = 'p'\nscript = 'wait 500ms; move 1,0 200ms; attack; move 1,0 1m'"
	if presses := playFake(t, text, "reconciles").Presses; presses != 1 {
		t.Errorf("there are %d presses, want the one that moves", presses)
	}
}

func TestAProgramsLineWithoutADrawLeavesItsLastPicture(t *testing.T) {
	missing := &playFake(t, "warmup = '2s'\nduration = '1s'"+walkers, "draws once").Players[0][metric.Missing]
	if missing.N != 60 || missing.Sum != 0 {
		t.Errorf("the other player is missing from %d of %d frames, want 0 of 60", missing.Sum, missing.N)
	}
}

func TestAProgramsMessagesArriveAsSentAndCostTheirBytes(t *testing.T) {
	dir := t.TempDir()
	figures := playFake(t, "warmup = '0s'\nduration = '1s'"+walkers, "logs", dir)
	var texts []string
	var data [][]byte
	_, frames := logsOf(t, dir, "server")
	for _, frame := range frames {
		for _, message := range frame.Messages {
			if message.Text != nil {
				texts = append(texts, *message.Text)
			}
			if message.Data != nil {
				data = append(data, *message.Data)
			}
		}
	}
	if !slices.Equal(texts, []string{"", oddText}) || !slices.EqualFunc(data, oddMessages(), bytes.Equal) {
		t.Errorf("the server got %q and %d messages of data, which are not those sent", texts, len(data))
	}
	// A fragment has 7 bytes of its own and 1,193 of the message, and each packet 28 of headers.
	const fragments = 2 + 168
	const packets = 2 + 256 + 2 + fragments
	want := int64(len(oddText) + 256*20 + 1200 + 1201 + 200_002 + 7*fragments + 28*packets)
	if up := &figures.Players[0]; up[metric.UpKbps].Sum != want || up[metric.UpPPS].Sum != packets {
		t.Errorf("p1 sent %d bytes in %d packets, want %d in %d", up[metric.UpKbps].Sum, up[metric.UpPPS].Sum, want, packets)
	}
}

func TestAProgramGetsEveryPressAndAClockThatCountsTicks(t *testing.T) {
	for game, script := range map[string]string{"arena": "0,-1", "duel": "-1,0", "rts": "0,-1"} {
		dir := t.TempDir()
		playFake(t, "warmup = '0s'\nduration = '1s'\ngame.name = '"+game+"'\nparam.buffer = 0.05\n[[player]]\nname = 'p'\ncount = 2\n"+
			"script = 'wait 101ms; move "+script+" 1ms; wait 100ms; attack; wait 100ms; skill; stop'", "logs", dir)
		hello, frames := logsOf(t, dir, "p2")
		if want := `{"protocol":1,"name":"p2","players":["p1","p2"],"tick_rate":60,"frame_rate":60,"seed":1,"params":{"buffer":0.05}}`; hello != want {
			t.Errorf("the first line is %s, want %s", hello, want)
		}
		var pressed []string
		for i, frame := range frames {
			if int(frame.T*60) != i {
				t.Fatalf("frame %d has t = %v", i, frame.T)
			}
			if frame.Hands != (fakeFrame{}).Hands {
				text, _ := json.Marshal(frame.Hands)
				pressed = append(pressed, string(text))
			}
		}
		want := []string{
			`{"Move":[` + script + `],"Attack":false,"Skill":false}`,
			`{"Move":[0,0],"Attack":true,"Skill":false}`, `{"Move":[0,0],"Attack":false,"Skill":true}`,
		}
		if !slices.Equal(pressed, want) {
			t.Errorf("%s: the frames with a press have %q, want %q", game, pressed, want)
		}
	}
}

func TestAProgramsFreezeNamesItsCause(t *testing.T) {
	const runners = "duration = '3s'\n[[player]]\nname = 'p'\ncount = 2\nscript = 'move 1,0 1m'\n[[event]]\nat = '1s'\nfor = '400ms'\nplayer = 'p1'\n"
	for event, want := range map[string]string{"hitch = true": "p1's machine froze for 400 ms", "link.down.loss = '100%'": "24 packets in a row from server to p1 were lost"} {
		spikes := playFake(t, runners+event, "reconciles").Spikes[tally.FreezeSpike]
		if len(spikes) == 0 || !strings.HasPrefix(spikes[0].Cause.Text, want) {
			t.Errorf("%s: the freezes are %+v, want one because %s", event, spikes, want)
		}
	}
}

func TestAProgramHasSilencesAndDevices(t *testing.T) {
	const outage = "[[event]]\nat = '1s'\nfor = '700ms'\nplayer = 'p1'\nlink.up.loss = '100%'"
	figures := playFake(t, "duration = '4s'\ndevice.display = '20ms'"+walkers+outage, "reconciles")
	if got := figures.Players[0][metric.LongestSilence].Max; got < 700_000 || got > 700_000+2*16_667 {
		t.Errorf("the silence is %d µs, want 700 ms and up to two frames", got)
	}
	if got := figures.Players[1][metric.InputDelay]; got.N == 0 || got.Min < 20_000 || got.Max > 20_000+16_667 {
		t.Errorf("the input delay is %d to %d µs, want 20 ms and up to a frame", got.Min, got.Max)
	}
}

func wantFault(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, want := range append(words, `variant "mine"`) {
		if !errors.Is(err, ErrProgram) || !strings.Contains(err.Error(), want) || len(err.Error()) > 1000 {
			t.Errorf("got %.2000v\nwant a program's short error with %q", err, want)
		}
	}
}

func TestABadProgramGetsOneErrorWithItsPlace(t *testing.T) {
	defer func(usual time.Duration) { program.Patience = usual }(program.Patience)
	for _, c := range []struct{ kind, line, want string }{
		{"exits", "", "ended before the match did (exit status 7)"},
		{"floods", "", "more than 1 MiB"},
		{"prints", `netlab: {"draw": `, "not one JSON object"},
		{"prints", `netlab: {"draw": {"p1": [NaN, 0]}}`, "NaN"},
		{"prints", `netlab: {"draw": {"p1": [null, 0]}}`, `the line: netlab: {"draw": {"p1": [null, 0]}}`},
		{"prints", `netlab: {"send": [{"to": "p1", "text": ""}]}`, `sends to "p1", but a player can send only to "server"`},
		{"prints", `netlab: {"send": [{"to": "server", "text": {}}]}`, "are strings"},
		{"prints", `netlab: {"send": [{"to": "server"}]}`, `either "text" or "data"`},
		{"prints", `netlab: {"send": [{"text": ""}]}`, `no "to"`},
		{"prints", `netlab: {"send": [{"to": "server", "data": "?"}]}`, "base64"},
		{"prints", `netlab: {"send": [MANY {"to": "server", "text": ""}]}`, "1025 messages, and a frame's limit is 1024"},
		{"prints", "netlab: {}\nnetlab: {}", "more telemetry lines than it has had frames"},
		{"prints", "netlab: {} netlab: {}", "more telemetry lines than it has had frames"},
		{"hangs", "", "flush"},
		{"chatters", "", "flush the output\nits last line: still here"},
		{"prints", ` {"draw": {}}`, `the mark "netlab:" before its JSON object` + "\n" + `its last line: {"draw": {}}`},
	} {
		if c.kind == "hangs" { // it and the later ones never answer
			program.Patience = time.Second
		}
		_, err := playCommand(t.Context(), t, walkers, os.Args[0], "be", c.kind, c.line)
		wantFault(t, err, c.want, "seed 1: p2, frame 5", "\tnoise\n\tlast words")
	}
}

func TestAProgramThatCannotPlayIsRefused(t *testing.T) {
	for _, c := range []struct{ text, kind, want string }{
		{"duration = '1s'", "prints at the end", "more telemetry lines"},
		{"", "never reads", "more telemetry lines"},
		{"game.name = 'rts'", "reconciles", "give p1 a script"},
		{"[[player]]\nname = 'p'\ncount = 65", "reconciles", "limit is 64"},
	} {
		_, err := playCommand(t.Context(), t, c.text, os.Args[0], "be", c.kind)
		wantFault(t, err, c.want)
	}
	_, err := playCommand(t.Context(), t, "", filepath.Join(t.TempDir(), "missing"))
	wantFault(t, err, "p1, before its first frame", "cannot start")
}

func TestAnInterruptDoesNotWaitForAProgram(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	defer func(usual time.Duration) { program.Patience = usual }(program.Patience)
	program.Patience = time.Hour
	if _, err := playCommand(ctx, t, walkers, os.Args[0], "be", "chatters"); err != context.DeadlineExceeded {
		t.Errorf("got %v, want the interrupt", err)
	}
}

func TestAProgramThatReadsNothingIsToldSo(t *testing.T) {
	defer func(usual time.Duration) { program.Patience = usual }(program.Patience)
	program.Patience = 200 * time.Millisecond
	deaf, err := program.Start(t.Context(), []string{os.Args[0], "be", "sleeps"}, program.Hello{Name: "p1"})
	if err != nil {
		t.Fatal(err)
	}
	defer deaf.Stop()
	_, err = deaf.Step(&program.Frame{Messages: []program.Message{program.NewMessage("server", make([]byte, 2<<20), false)}})
	if err == nil || !strings.Contains(err.Error(), "has not read its standard input") {
		t.Errorf("got %v, want it to say that the input is unread", err)
	}
}
