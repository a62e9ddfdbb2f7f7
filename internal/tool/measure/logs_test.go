package measure_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/netlab/netlab/lab/result"
)

type files map[string]string

const unixTime = 1798218000

func seconds(t float64) string { return fmt.Sprintf("%.3f", unixTime+t) }

// game returns six seconds at 60 frames a second, stamped by a clock. From frame 180 ann runs a unit a frame.
// The server is 3 frames behind her, and bob's screen 12.
func game(clock func(t float64) string) files {
	f := files{}
	for frame := range 360 {
		say := func(log, format string, args ...any) {
			f[log] += fmt.Sprintf(`netlab: {"t": `+clock(float64(frame)/60)+", "+format+"}\n", args...)
		}
		x := func(behind int) int { return max(0, frame-behind-179) }
		if frame == 180 {
			say("ann.log", `"press": true`)
		}
		say("ann.log", `"draw": {"ann": [%d, 0], "bob": [0, 5]}, "input": %d`, x(0), frame)
		say("bob.log", `"draw": {"ann": [%d, 0], "bob": [0, 5]}`, x(12))
		say("server.log", `"truth": {"ann": [%d, 0], "bob": [0, 5]}, "inputs": {"ann": %d}`, x(3), frame-3)
	}
	return f
}

func (f files) with(name, text string) files {
	f[name] = text
	return f
}

func (f files) judged(t *testing.T) (result.Variant, error) {
	dir := t.TempDir()
	for name, text := range f {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return judged(t, dir)
}

func TestLogsGiveDelaysAndErrorsAndNothingOfLinks(t *testing.T) {
	v := must(game(seconds).judged(t))
	wantNear(t, v.Metrics, "input_delay_ms.max", 0, 0)
	wantNear(t, v.Metrics, "remote_delay_ms.mean", 200, 0.01)
	wantNear(t, v.Metrics, "own_error.max", 0, 0)
	wantNear(t, v.Metrics, "remote_error.max", 12, 0)
	for _, name := range []string{"rtt_ms", "up_kbps", "down_pps", "game_speed"} {
		if _, has := v.Metrics[name]; has {
			t.Errorf("there is a %s", name)
		}
	}
	if v.Server != nil || len(v.Links) > 0 || strings.Contains(strings.Join(v.Notes, ""), "not in the errors") {
		t.Errorf("got the server %v, links %v and notes %q", v.Server, v.Links, v.Notes)
	}
}

func TestAPressAtTheEndOfAWindowIsFollowedPastIt(t *testing.T) {
	// At a third of the speed ann presses at 9 s, and bob's screen shows it at 9.6 s.
	f := game(func(t float64) string { return seconds(3 * t) })
	for name := range f {
		f[name] += `netlab: {"playtest_window": {"start": ` + seconds(0) + `, "warmup": 2, "duration": 7.1}}` + "\n"
	}
	v := must(f.judged(t))
	if v.MeasuredSeconds != 7.1 {
		t.Errorf("%g s are measured, want the window's 7.1", v.MeasuredSeconds)
	}
	wantNear(t, v.Metrics, "remote_delay_ms.max", 600, 0.01)
}

func TestAMatchStartsAtTheServersFirstTickAndNotItsFirstLine(t *testing.T) {
	f := game(seconds)
	f["server.log"] = strings.Replace(f["server.log"], `"truth"`, `"loading"`, 60)
	// The first tick is at 1 s, the warm-up takes 2 s, and the last frame is at 5.983 s.
	if got := must(f.judged(t)).MeasuredSeconds; got != 2.983 {
		t.Errorf("%g s are measured, want 2.983", got)
	}
}

func TestAMatchEndsAtTheServersLastTickAndNotItsLastLine(t *testing.T) {
	f := game(seconds)
	ticks := strings.SplitAfter(f["server.log"], "\n")
	f["server.log"] = strings.Join(ticks[:301], "") + `netlab: {"t": ` + seconds(7) + "}\n"
	// The last tick is at 5 s, and the warm-up takes 2 s.
	if got := must(f.judged(t)).MeasuredSeconds; got != 3 {
		t.Errorf("%g s are measured, want 3", got)
	}
}

func TestALongLogIsJudgedToItsEnd(t *testing.T) {
	// At a fifth of the speed ann presses at 15 s, and bob's screen shows it at 16 s.
	v := must(game(func(t float64) string { return seconds(5 * t) }).judged(t))
	wantNear(t, v.Metrics, "remote_delay_ms.max", 1000, 0.01)
}

func utf16(mark unicode.BOMPolicy, text string) string {
	return must(unicode.UTF16(unicode.LittleEndian, mark).NewEncoder().String(text))
}

func TestALogAsAnEngineSavesItReadsLikeACleanOne(t *testing.T) {
	want, clean := must(game(seconds).judged(t)), game(seconds)["ann.log"]
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, text := range map[string]string{
		"CRLF and a mark": "\ufeff" + crlf,
		"UTF-16":          utf16(unicode.UseBOM, crlf),
		"prefixes":        strings.NewReplacer("netlab:", "[Info] \x1b[1mnetlab:", "\n", "\x1b[0m\n").Replace(clean),
		"other lines":     strings.ReplaceAll(clean, "\n", "\nnetlab: connected\n\n\xff{\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"two on a line":   strings.ReplaceAll(clean, "0}\n", "0}"),
		"all on a line":   strings.ReplaceAll(clean, "\n", " "),
		"doubled":         regexp.MustCompile(".*\n").ReplaceAllString(clean, "$0[Info] $0"),
		"cut":             clean + `netlab: {"t": 17982`,
		"cut, then zeros": clean + `netlab: {"t": 1798218006.1, "dr` + "\x00\x00\r\n\r\n",
	} {
		got, err := game(seconds).with("ann.log", text).judged(t)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v and %v", name, err, got.Metrics)
		}
	}
}

func TestFaultyLogsAreRefusedWithThePlaceAndCause(t *testing.T) {
	good := game(seconds)
	ending := func(text string) files { return game(seconds).with("bob.log", good["bob.log"]+text+"\n") }
	asFloat32 := func(from float64) func(float64) string {
		return func(t float64) string { return strconv.FormatFloat(from+t, 'f', -1, 32) }
	}
	millis := game(func(t float64) string { return fmt.Sprint(math.Round(t * 1000)) })
	const (
		frame  = `netlab: {"t": 1798218007, "draw": {"ann": [0, 0]}}` + "\r\n"
		record = "At line:1 char:1\r\n+ ./game 2>&1 > bob.log\r\n+ ~~~~~~~~~~~\r\n" +
			`    + CategoryInfo          : NotSpecified: (netlab: {"t": 1...: [0, 0]}}:String) [], RemoteException` + "\r\n"
		truth = `netlab: {"t": 1798218007, "truth": {}, "tick": `
	)
	wide := utf16(unicode.UseBOM, good["bob.log"])
	for _, c := range []struct {
		logs files
		want string
	}{
		{ending(`netlab: {"draw": {}}`), `bob.log:361: there is no "t"`},
		{ending(`netlab: {"t": 5}`), "bob.log:361: time runs backwards, from 1798218005.983 to 5"},
		{ending(`netlab: {"t": 1798218007, "draw": {"ann": [NaN, 0]}}`), "bob.log:361: it holds NaN"},
		{ending(`netlab: {"t": 17` + "\nmore"), "bob.log:361: what follows netlab: is not one JSON object"},
		{ending(strings.Repeat("x", 1<<20+2)), "bob.log:361: the line is past the limit of 1 MiB"},
		{ending(`netlab: {"t": 1799218000}`), "past the limit of 24 hours"},
		{ending(`netlab: {"t": 1798218007, "input": 255}` + "\n" + `netlab: {"t": 1798218007, "input": 0}`), `bob.log:362: "input" falls`},
		{game(func(t float64) string { return fmt.Sprintf("%.0f", 1000*(unixTime+t)) }), `ann.log:1: "t" is 1798218000000, which looks like milliseconds`},
		{ending(truth + "9}\n" + truth + "8}"), `bob.log:362: "tick" falls from 9 to 8`},
		{ending("one\r\r\ntwo\rnetlab: {}"), `bob.log:363: there is no "t"`},
		{ending(utf16(unicode.IgnoreBOM, frame)), "bob.log:361: the log mixes UTF-8 and UTF-16"},
		{ending(utf16(unicode.UseBOM, frame)), "bob.log:361: the log mixes UTF-8 and UTF-16"},
		{game(seconds).with("bob.log", wide+frame), "bob.log:361: the log mixes UTF-8 and UTF-16"},
		{game(seconds).with("bob.log", wide+" "+strings.Repeat(frame, 30_000)), "bob.log:361: the log mixes UTF-8 and UTF-16"},
		{game(seconds).with("bob.log", wide[2:]), "bob.log:1: the log mixes UTF-8 and UTF-16, as PowerShell 5's >> does, or is UTF-16 with no"},
		{ending("game : " + frame + record), "bob.log:365: PowerShell has cut up"},
		{ending("game : " + frame[:30] + "\r\n" + frame[30:] + record), "redirect standard output alone"},
		{millis, `ann.log:2: "t" looks like milliseconds`},
		{game(func(t float64) string { return fmt.Sprint(t) }).with("server.log", millis["server.log"]), `server.log:2: "t" looks like milliseconds`},
		{game(func(t float64) string { return fmt.Sprint(unixTime + int(t)) }), `ann.log:2: "t" is too coarse`},
		{game(func(t float64) string { return fmt.Sprintf("%.2f", t) }), `ann.log:3: "t" is too coarse`},
		{game(asFloat32(unixTime)), `ann.log:2: "t" is too coarse`},
		{game(asFloat32(100_000)), `"t" is too coarse`},
		{game(seconds).with("bob.log", game(asFloat32(0))["bob.log"]), "the clocks do not overlap"},
		{game(seconds).with("ann-again.log", strings.Replace(good["ann.log"], "{", `{"me": "ann", `, 1)), `are both player "ann"`},
		{game(seconds).with("server2.log", good["server.log"]), "both look like a server's"},
		{game(seconds).with("bob.log", "Godot Engine\n"), "bob.log has no telemetry line"},
		{game(seconds).with("bob.log", `netlab: {"t": 1, "press": true}`), `but no "draw"`},
		{game(seconds).with("bob.log", good["bob.log"][:2000]), "shorten --warmup"},
		{files{"server.log": good["server.log"]}, `no log has a "draw"`},
	} {
		if _, err := c.logs.judged(t); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAClientMaySetItsTickBack(t *testing.T) {
	f := game(seconds)
	f["bob.log"] += `netlab: {"t": 1798218007, "tick": 9} netlab: {"t": 1798218007, "tick": 8}`
	wantNear(t, must(f.judged(t)).Metrics, "remote_delay_ms.mean", 200, 0.01)
}

func TestAnyFileNameMakesAPlayer(t *testing.T) {
	g := game(seconds)
	bob := strings.Replace(g["bob.log"], "{", `{"me": "bob", `, 1)
	v := must(files{"ann.log": g["ann.log"], "server.log": bob, "host 1.2.log": g["server.log"], "c.d.log": g["bob.log"]}.judged(t))
	if got := fmt.Sprint(v.Players[1].Name, " ", v.Players[2].Name); got != "c_d server-2" {
		t.Errorf("the players are %s", got)
	}
	wantNear(t, v.Players[2].Metrics, "remote_delay_ms.mean", 200, 0.01)
}
