package replay_test

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
	"github.com/netlab/netlab/lab/game/duel"
	"github.com/netlab/netlab/lab/game/rts"
	"github.com/netlab/netlab/lab/game/soccer"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/replay"
	"github.com/netlab/netlab/lab/scenarios"
)

const badLink = "link = {rtt = '120ms', jitter = '40ms', loss = '10%', duplicate = '5%'}\n"

var builtIn = []game.Definition{arena.Definition(), duel.Definition(), rts.Definition(), soccer.Definition()}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// record plays a scenario of one variant, and returns its logs in order of machine.
func record(t testing.TB, text string, games ...game.Definition) (paths []string, result match.Variant) {
	dir := t.TempDir()
	results := must(match.Run(t.Context(), must(scenarios.Parse("test.toml", []byte(text), games...)), match.Options{
		Record: func(_ string, _ uint64, machine string) (io.WriteCloser, error) {
			paths = append(paths, filepath.Join(dir, machine+".netlog"))
			return os.Create(paths[len(paths)-1])
		},
	}))
	return paths, results.Variants[0]
}

func playing(game, model string) string {
	return fmt.Sprintf("game.name = %q\n[[variant]]\nmodel = %q\n", game, model)
}

func TestOracleP5PeersEqualAnOfflineReplay(t *testing.T) {
	for _, g := range builtIn {
		for _, model := range []string{"lockstep", "rollback"} {
			paths, result := record(t, badLink+playing(g.Name, model))
			if len(paths) != 2 {
				t.Fatalf("%s in %s wrote %v", model, g.Name, paths)
			}
			for _, path := range paths {
				if v := must(replay.Verify(t.Context(), path, replay.Options{})); v.Difference != nil || v.Cut || v.Ticks < 1000 || v.Hash != result.Matches[0].Hash {
					t.Errorf("%s in %s: %+v; the match's hash is %s", model, g.Name, v, result.Matches[0].Hash)
				}
			}
			if c := must(replay.Diff(t.Context(), paths[0], paths[1])); c.Inputs != nil || c.States != nil || c.Setup != nil {
				t.Errorf("%s in %s: %+v", model, g.Name, c)
			}
		}
	}
}

func TestServerLogsReplayHoweverInputsWereApplied(t *testing.T) {
	const cheat = "script = 'move 3,0 1s; attack; move left 1s'\n"
	for _, c := range []struct{ top, keys, shown string }{
		{"", "", "hit_agreement_pct"},
		{"", "max_rewind = '0s'", "hit_agreement_pct"},
		{"", "max_rewind = '33.3ms'\ntick_rate = 128", "hit_agreement_pct"},
		{"", "input_copies = 1", "inputs_lost_pct"},
		{"", "server_inputs = 'buffered'\ninput_buffer_ticks = 0", "inputs_late_pct"},
		{cheat, "", "inputs_rejected_pct"},
	} {
		paths, result := record(t, badLink+"players = 4\n"+c.top+playing("arena", "reconciled")+c.keys)
		if figure, _ := result.Metrics.Get(c.shown); figure <= 0 {
			t.Errorf("%+v: the match does not show the case", c)
		}
		if v := must(replay.Verify(t.Context(), paths[0], replay.Options{})); len(paths) != 1 || v.Difference != nil || v.Machine != "server" || v.Hash != result.Matches[0].Hash {
			t.Errorf("%+v: %+v", c, v)
		}
	}
}

// nudged is a game that adds one to the first column of the second player's focus at tick 500, if it is to.
type nudged struct {
	game.Game
	here func(*nudged) bool
}

func (n *nudged) Step(s *game.State, t *game.Turn) {
	if n.Game.Step(s, t); t.Tick == 500 && n.here(n) {
		s.Row(n.Focus(1))[0]++
	}
}

func nudging(honest game.Definition, here func(*nudged) bool) game.Definition {
	return game.Definition{Name: "own", Settings: honest.Settings, New: func(s game.Setup) game.Game { return &nudged{honest.New(s), here} }}
}

func never(*nudged) bool  { return false }
func always(*nudged) bool { return true }

func TestOracleP6LogsNameACorruptedField(t *testing.T) {
	for _, honest := range builtIn {
		for _, model := range []string{"lockstep", "rollback"} {
			var struck *nudged // the first machine to reach the tick, which is a peer
			paths, _ := record(t, badLink+playing("own", model), nudging(honest, func(n *nudged) bool {
				struck = cmp.Or(struck, n)
				return struck == n
			}))
			index, row := struck.Focus(1)
			table, sound := struck.Schema().Tables[index], nudging(honest, never)
			named := func(d *replay.Difference) bool {
				if d == nil || d.Field == nil {
					return false
				}
				apart := must(strconv.ParseFloat(d.Field.Values[0], 64)) - must(strconv.ParseFloat(d.Field.Values[1], 64))
				return d.Tick == 500 && d.Field.Tick == 500 && d.Field.Entity == fmt.Sprintf("%s[%d]", table.Name, row) &&
					d.Field.Name == table.Columns[0].Name && math.Round(math.Abs(apart)*float64(max(1, table.Columns[0].Scale))) == 1
			}
			if c := must(replay.Diff(t.Context(), paths[0], paths[1], sound)); c.Inputs != nil || !named(c.States) {
				t.Errorf("%s in %s: inputs %+v, states %+v", model, honest.Name, c.Inputs, c.States)
			}
			var found []*replay.Difference
			for _, path := range paths {
				if d := must(replay.Verify(t.Context(), path, replay.Options{Games: []game.Definition{sound}})).Difference; d != nil {
					found = append(found, d)
				}
			}
			if len(found) != 1 || !named(found[0]) {
				t.Errorf("%s in %s: verify found %+v", model, honest.Name, found)
			}
		}
	}
}

func TestChangedRulesAreFoundAtTheirTickAndNamedAtAKeyframe(t *testing.T) {
	text := playing("own", "naive")
	before, after := nudging(builtIn[0], always), nudging(builtIn[0], never)
	old, _ := record(t, text, before)
	fresh, _ := record(t, text, after)
	if d := must(replay.Verify(t.Context(), old[0], replay.Options{Games: []game.Definition{after}})).Difference; d == nil || d.Tick != 500 || d.Field != nil {
		t.Errorf("verify found %+v", d)
	}
	if d := must(replay.Diff(t.Context(), old[0], fresh[0], after)).States; d == nil || d.Tick != 500 || d.Field == nil || d.Field.Tick != 600 || d.Field.Entity != "avatar[1]" {
		t.Errorf("diff found %+v", d)
	}
}

func TestDiffNamesTheInputThatDiffers(t *testing.T) {
	log := func(turn string) string {
		paths, _ := record(t, "script = 'wait 1s; move "+turn+" 1s'\n"+playing("arena", "lockstep")+"input_delay_ticks = 3")
		return paths[0]
	}
	c := must(replay.Diff(t.Context(), log("left"), log("right")))
	// A second is 60 ticks, and the input runs 3 later; a player's phase moves that by up to two.
	if f := c.Inputs.Field; f.Tick < 62 || f.Tick > 65 || f.Name != "move_x" || f.Values != [2]string{"-1", "1"} || c.States.Tick != f.Tick {
		t.Errorf("inputs %+v, states %+v", f, c.States)
	}
}

func TestDiffNamesInputsInAnotherOrder(t *testing.T) {
	paths, _ := record(t, badLink+playing("arena", "lockstep")+"bug = 'unsorted-inputs'")
	if c := must(replay.Diff(t.Context(), paths[0], paths[1])); c.Inputs == nil || c.Inputs.Field.Name != "order" {
		t.Errorf("%+v", c)
	}
}

func TestDiffRefusesLogsOfTwoGames(t *testing.T) {
	a, _ := record(t, "duration = '1s'\n"+playing("arena", "naive"))
	b, _ := record(t, "duration = '1s'\n"+playing("duel", "naive"))
	if _, err := replay.Diff(t.Context(), a[0], b[0]); err == nil || !strings.Contains(err.Error(), "the game is arena and duel") {
		t.Error(err)
	}
}

func TestBugsDrift(t *testing.T) {
	for _, c := range []struct {
		game string
		bug  replay.Bug
	}{{"arena", replay.VariableDT}, {"duel", replay.VariableDT}} {
		paths, _ := record(t, playing(c.game, "lockstep"))
		v := must(replay.Verify(t.Context(), paths[0], replay.Options{Bug: c.bug}))
		if d := v.Drift; v.Difference == nil || d.Mean <= 0 || d.Max < max(d.Mean, d.Final) || d.Tick < v.Difference.Tick || !slices.Contains([]string{"p1", "p2"}, d.Player) {
			t.Errorf("%+v: %+v, %+v", c, v.Difference, d)
		}
	}
}

func TestUnseededRandomScattersAnArmy(t *testing.T) {
	paths, _ := record(t, playing("rts", "lockstep"))
	if v := must(replay.Verify(t.Context(), paths[0], replay.Options{Bug: replay.UnseededRandom})); v.Difference == nil || v.Drift.Fields < 10 {
		t.Errorf("%+v, %+v", v.Difference, v.Drift)
	}
}

func TestOneStepOfVariableDTDriftsByAtMostHalfAStep(t *testing.T) {
	paths, _ := record(t, "script = 'wait 1s; move right 100ms; stop'\ngame.speed = 200\n"+playing("arena", "lockstep")+"tick_rate = 10")
	if d := must(replay.Verify(t.Context(), paths[0], replay.Options{Bug: replay.VariableDT})).Drift; d.Max <= 0 || d.Max > 10 || d.Final != d.Max {
		t.Errorf("a step of 20 units drifted %+v", d)
	}
}

func TestTenMinutesOfEightBotsTakeUnderAMegabyte(t *testing.T) {
	t.Parallel()
	paths, _ := record(t, badLink+"players = 8\nduration = '10m'\n"+playing("arena", "reconciled"))
	size := must(os.Stat(paths[0])).Size()
	if t.Log(size, "bytes"); size >= 1e6 {
		t.Fail()
	}
}

func TestALogHoldsWhoCameAndWentAndVerifies(t *testing.T) {
	const text = `
		warmup = "0s"
		duration = "8s"
		netcode = {timeout = "1s", rejoin = true}
		link.rtt = "0ms"
		player = [{name = "phone"}, {name = "guest", join_at = "1s", leave_at = "7s"}]
		event = [{at = "2s", for = "3s", player = "phone", link.loss = "100%"}]
	`
	paths, result := record(t, text+playing("arena", "reconciled"))
	v := must(replay.Verify(t.Context(), paths[0], replay.Options{}))
	if v.Difference != nil || v.Hash != result.Matches[0].Hash {
		t.Errorf("the log gives %+v", v)
	}
	change := func(second game.Tick, player string, connected bool) replay.Connection {
		return replay.Connection{Tick: 60 * second, Player: player, Connected: connected}
	}
	want := []replay.Connection{
		change(0, "guest", false), change(1, "guest", true), change(3, "phone", false), change(5, "phone", true), change(7, "guest", false),
	}
	// A client dials every six ticks or seven, and a message waits for a frame at each end.
	near := func(got, want replay.Connection) bool {
		return got.Player == want.Player && got.Connected == want.Connected && got.Tick >= want.Tick-1 && got.Tick <= want.Tick+9
	}
	if !slices.EqualFunc(v.Connections, want, near) {
		t.Errorf("its connections are %v, want about %v", v.Connections, want)
	}
}

func TestALogWithoutAbsencesKeepsTheFirstFormat(t *testing.T) {
	paths, _ := record(t, "duration = '1s'\n"+playing("arena", "naive"))
	if log := must(os.ReadFile(paths[0])); !strings.HasPrefix(string(log), "netlab log\n\x01\x00") {
		t.Errorf("it opens with %q", log[:13])
	}
}
