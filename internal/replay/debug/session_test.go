package debug

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
)

// record plays a scenario with one model, and returns the log of its server or first peer.
func record(t testing.TB, model, text string, games ...game.Definition) string {
	t.Helper()
	s, err := scenario.Parse("test", fmt.Appendf(nil, "warmup = \"0s\"\nvariant = [{model = %q}]\n%s", model, text), games...)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	create := func(_ string, _ uint64, machine string) (io.WriteCloser, error) {
		return os.Create(filepath.Join(dir, machine))
	}
	if _, err := runner.Run(t.Context(), s, runner.Options{Record: create}); err != nil {
		t.Fatal(err)
	}
	logs, _ := filepath.Glob(filepath.Join(dir, "*"))
	return logs[0]
}

func open(t testing.TB, path string, games ...game.Definition) *Session {
	t.Helper()
	s, err := Open(t.Context(), path, games...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func execute(t testing.TB, s *Session, lines ...string) string {
	t.Helper()
	var out strings.Builder
	for _, line := range lines {
		out.Reset()
		if _, err := s.Execute(t.Context(), line, &out); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	return out.String()
}

// straight simulates a log from its start, with none of the debugger's code, and returns each tick's hash.
func straight(t *testing.T, path string) []uint64 {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	log, err := netlog.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	sim, _ := netlog.NewSim(log.Header)
	hashes := []uint64{sim.Hash()}
	for e, err := log.Next(); err != io.EOF; e, err = log.Next() {
		if err != nil || sim.Run(&e.Tick) != nil || sim.Hash() != e.Hash {
			t.Fatalf("tick %d does not verify: %v", len(hashes), err)
		}
		hashes = append(hashes, e.Hash)
	}
	return hashes
}

const rough = "duration = \"5s\"\nlink = {rtt = \"200ms\", jitter = \"30ms\", loss = \"5%\"}\n"

func TestAnyDoUndoAndRedoEndAsAFreshReplayOfTheSurvivingEdits(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		flag.Set("rapid.seed", "1")
	}
	logs := []string{
		record(t, "reconciled", rough+"players = 6"),
		record(t, "rollback", rough+"game.name = \"duel\""),
		record(t, "reconciled", rough+"game = {name = \"rts\", units = 16}"),
	}
	scripts := []string{"move right 500ms; attack", "attack", "skill; move left 2s", "goto 0,0; attack; wait 1s", "stop"}
	saved := filepath.Join(t.TempDir(), "saved")
	rapid.Check(t, func(r *rapid.T) {
		path := rapid.SampledFrom(logs).Draw(r, "log")
		s, fresh := open(t, path), open(t, path)
		defer s.Close()
		defer fresh.Close()
		move := func(r *rapid.T) string {
			line := fmt.Sprint("goto ", rapid.IntRange(0, int(s.ticks.last)-1).Draw(r, "tick"))
			execute(t, s, line)
			return line
		}
		var edits [][]string
		top := 0
		r.Repeat(map[string]func(*rapid.T){
			"goto": func(r *rapid.T) { move(r) },
			"undo": func(*rapid.T) { execute(t, s, "undo"); top = max(0, top-1) },
			"redo": func(*rapid.T) { execute(t, s, "redo"); top = min(len(edits), top+1) },
			"do": func(r *rapid.T) {
				lines := []string{move(r), fmt.Sprintf("do p%d %s", rapid.IntRange(1, 2).Draw(r, "player"), rapid.SampledFrom(scripts).Draw(r, "script"))}
				execute(t, s, lines[1])
				edits, top = append(edits[:top], lines), top+1
			},
		})
		os.Remove(saved)
		execute(t, fresh, append(slices.Concat(edits[:top]...), "save "+saved)...)
		want := straight(t, saved)
		for _, line := range []string{"state", fmt.Sprint("goto ", s.ticks.last), "back 70", "back 130"} {
			if execute(t, s, line); s.sim.Hash() != want[s.tick] {
				r.Fatalf("tick %d is not as a fresh replay of %q has it", s.tick, edits[:top])
			}
		}
	})
}

func TestSteppingBackGivesEveryRecordedStateOfALagCompensatedMatch(t *testing.T) {
	path := record(t, "reconciled", rough+"players = 16")
	s, want := open(t, path), straight(t, path)
	for execute(t, s, "step 100000"); s.tick > 0; execute(t, s, "back") {
		if s.sim.Hash() != want[s.tick] {
			t.Fatalf("tick %d differs from the recording", s.tick)
		}
	}
}

func TestHalfASecondOfRunningGoesHalfTheSpeedOnARoughLink(t *testing.T) {
	s := open(t, record(t, "reconciled", rough+"script = \"stop\"\ngame = {speed = 240, collisions = false}"))
	// p1 starts at -70, and 240 units a second for 500 ms are 120.
	got := strings.Fields(execute(t, s, "goto 100", "do p1 move right 500ms", "step 100", "state p1 x"))
	var x float64
	if fmt.Sscan(got[len(got)-1], &x); x < 49.95 || x > 50.05 {
		t.Errorf("p1 ends at %v, want 50", x)
	}
}

// plain hides a game's optional interfaces, and cannot play a dash at half tilt.
type plain struct{ game.Game }

func (p plain) Apply(s *game.State, m *game.Move) {
	if m.Input[0] == 128 && m.Input[5] != 0 {
		panic("no dash at half tilt")
	}
	p.Game.Apply(s, m)
}

func TestAGameWithoutScriptsTakesColumnsAndAWrongLineChangesNothing(t *testing.T) {
	own := arena.Definition()
	own.Name, own.New = "plain", func(s game.Setup) game.Game { return plain{arena.Definition().New(s)} }
	s := open(t, record(t, "lockstep", "duration = \"2s\"\ngame.name = \"plain\"", own), own)
	queue := execute(t, s, "do p1 move_x=0.5 fire=1 100ms; move_y=-1", "queue p1")
	if want := "tick 1: move_x=0.5 fire=1 (yours)\n  tick 7: move_x=0 move_y=-1 (yours)\n"; !strings.Contains(queue, want) {
		t.Errorf("got %s, want %s", queue, want)
	}
	before := execute(t, s, "goto 20", "undo", "state")
	for line, want := range mistakes {
		if _, err := s.Execute(t.Context(), line, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
	if execute(t, s, "state") != before || !strings.HasPrefix(execute(t, s, "redo"), "redid") {
		t.Error("a wrong line changed the state or the history")
	}
}

var mistakes = map[string]string{
	"stpe":                          `did you mean "step"?`,
	"# note\rstep":                  "LF or CRLF",
	"step -1":                       "not a whole number",
	"goto":                          "write goto TICK",
	"goto 999999":                   "the log ends at",
	"undo 2":                        "write undo",
	"state helth":                   `did you mean "health"?`,
	"state avatar[2]":               "from 0 to 1",
	"state p1 p2":                   "one too many",
	"queue p3":                      "unknown player",
	"do p1":                         "write do PLAYER COMMANDS",
	"do p1 attack":                  "write COLUMN=VALUE",
	"do p1 fier=1":                  `did you mean "fire"?`,
	"do p1 fire=2":                  "cannot hold 2",
	"do p1 fire=NaN":                "needs a number",
	"do p1 fire=1 5":                "with its unit",
	"do p1 fire=1; wait 1s":         "either columns or",
	"do p1 1s; move_x=0.5 dash=1":   "cannot play tick 81",
	"save " + os.DevNull + "/a.log": "a.log",
}

func FuzzParse(f *testing.F) {
	s := open(f, record(f, "naive", "duration = \"1s\""))
	f.Add("do p2 move 0.5,1 20ms; attack; goto 3,4; stop")
	f.Add("state p1 avatar[0..5] x")
	for line := range mistakes {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		r, err := parser{s.world, s.header.Players}.parse(line)
		if err != nil || r.verb == "save" {
			return
		}
		// What parses must run, and be undone, without a panic.
		before := execute(t, s, "goto 30", "state")
		s.Execute(t.Context(), line, io.Discard)
		if after := execute(t, s, "undo", "goto 30", "state"); after != before {
			t.Fatalf("%s became %s", before, after)
		}
	})
}
