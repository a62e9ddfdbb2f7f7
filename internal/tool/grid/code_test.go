package grid

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestAChangeToAFileThatTheCommandNamesMakesAnotherSweep(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(path, text string) {
		_ = os.MkdirAll(filepath.Dir(path), 0o755) // the write says if it failed
		if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	interpreter := "./interpreter"
	if runtime.GOOS == "windows" {
		interpreter += ".exe"
	}
	grid := func(more ...string) *Grid {
		s := must(scenario.Parse("test", nil))
		if err := s.AddProgram("mine", append([]string{interpreter, "src/mine.js", "--config={param.file}", "{player}.txt", "lib"}, more...)); err != nil {
			t.Fatal(err)
		}
		return must(New(t.Context(), s, Axes{must(ParseAxis("param.file=a.ini,b.ini"))}, ""))
	}
	files := []struct {
		path             string
		noticed, watched bool
	}{
		{interpreter, true, true}, {"src/mine.js", true, true},
		{"b.ini", true, false}, {"p2.txt", true, false},
		{"src/imported.mjs", false, false}, {"lib/shared.js", false, false},
	}
	for _, file := range files {
		write(file.path, "old")
	}
	first := grid()
	if grid("--fast").Key == first.Key {
		t.Error("another command is the same sweep")
	}
	for _, file := range files {
		before := grid()
		if err := before.code.checkUnchanged(); err != nil {
			t.Fatal(err)
		}
		write(file.path, "newer")
		if noticed := grid().Key != first.Key; noticed != file.noticed {
			t.Errorf("a change to %s is noticed: %v", file.path, noticed)
		}
		if err := before.code.checkUnchanged(); (err != nil) != file.watched || err != nil && !strings.Contains(err.Error(), filepath.Base(file.path)) {
			t.Errorf("a change to %s during the sweep gives %v", file.path, err)
		}
		write(file.path, "old")
	}

	write("out.log", "of the last sweep")
	logging := grid("--log", "out.log")
	for _, text := range []string{"of one point", "of another point"} {
		write("out.log", text)
		if err := logging.code.checkUnchanged(); err != nil {
			t.Errorf("a program's own log stops the sweep: %v", err)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestARealGamesCommandsClockAndScriptsMakeItsSweep(t *testing.T) {
	t.Chdir(t.TempDir())
	self := must(os.Executable())
	key := func(script string, change func(*plan.RealGame)) string {
		if err := errors.Join(os.MkdirAll("project", 0o755), os.WriteFile("project/client.gd", []byte(script), 0o644)); err != nil {
			t.Fatal(err)
		}
		game := plan.RealGame{Server: []string{self, "{port}"}, Client: []string{self, "--port={port}", "--path", "project", "-s", "client.gd"}}
		change(&game)
		s := must(scenario.Parse("test", nil))
		must(s.ForRealGame("game", game))
		return must(New(t.Context(), s, Axes{must(ParseAxis("link.rtt=1ms,2ms"))}, "")).Key
	}
	keys := map[string]bool{
		key("old", func(*plan.RealGame) {}):                                          true,
		key("new", func(*plan.RealGame) {}):                                          true,
		key("old", func(g *plan.RealGame) { g.Virtual = true }):                      true,
		key("old", func(g *plan.RealGame) { g.TCP = true }):                          true,
		key("old", func(g *plan.RealGame) { g.Server = append(g.Server, "--fast") }): true,
		key("old", func(g *plan.RealGame) { g.Server, g.Host = nil, g.Server }):      true,
	}
	if len(keys) != 6 {
		t.Errorf("six different games make %d sweeps", len(keys))
	}
	if !keys[key("old", func(g *plan.RealGame) { g.Wait = time.Hour })] {
		t.Error("a longer wait makes another sweep")
	}
}
