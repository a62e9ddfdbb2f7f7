package promise

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

var (
	flagInHelp    = regexp.MustCompile(`(?m)^  (?:-\w, |    )--[\w-]+`)
	commandInHelp = regexp.MustCompile(`(?m)^  (\S+)`)
	routeInCode   = regexp.MustCompile(`\.Handle(?:Func)?\("([^"]+)"`)
)

// commands returns a command, its flags and its subcommands, as its help gives them.
func commands(t *testing.T, words ...string) []string {
	name := strings.Join(append([]string{"netlab"}, words...), " ")
	help, lines := string(netlab(t, "", append(words, "--help")...)), []string{name}
	_, flags, _ := strings.Cut(help, "\nFlags:")
	for _, flag := range flagInHelp.FindAllString(flags, -1) {
		if len(words) > 0 && strings.HasSuffix(flag, "--help") { // cobra gives it to every command
			continue
		}
		for spelling := range strings.SplitSeq(flag, ",") {
			lines = append(lines, name+" "+strings.TrimSpace(spelling))
		}
	}
	_, listed, _ := strings.Cut(help, "\nAvailable Commands:")
	listed, _, _ = strings.Cut(listed, "\n\n")
	for _, sub := range commandInHelp.FindAllStringSubmatch(listed, -1) {
		lines = append(lines, commands(t, append(words, sub[1])...)...)
	}
	return lines
}

func TestCommandsFlagsAndRoutesAreAsPromised(t *testing.T) {
	lines := commands(t)
	for _, file := range must(filepath.Glob("../../view/web/*.go")) {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		server := "netlab serve: "
		if strings.HasPrefix(filepath.Base(file), "proxy") {
			server = "netlab proxy --control: "
		}
		for _, route := range routeInCode.FindAllStringSubmatch(string(must(os.ReadFile(file))), -1) {
			lines = append(lines, server+route[1])
		}
	}
	keep(t, "commands.txt", lines, shown)
}

func TestKeysAndNamesAreAsPromised(t *testing.T) {
	var lines []string
	add := func(words ...string) { lines = append(lines, strings.Join(words, " ")) }
	for _, name := range scenario.BuiltIn() {
		add("scenario", name)
	}
	catalog := scenario.Catalog()
	for kind, entries := range map[string][]scenario.Entry{"preset": catalog.Presets, "key": catalog.Keys} {
		for _, e := range entries {
			add(kind, e.Name)
		}
	}
	for key, words := range catalog.Words {
		for _, word := range words {
			add("key", key, "=", word)
		}
	}
	for table, keys := range catalog.Tables {
		for _, key := range keys {
			add("key", "[["+table+"]]", key)
		}
	}
	for _, g := range catalog.Games {
		add("game", g.Name)
		p := must(must(scenario.Parse("game", []byte("game.name = '"+g.Name+"'"))).Plan())
		for _, setting := range p.Game.Settings {
			add("game", g.Name, "setting", setting.Name)
		}
	}
	for name := range must(must(scenario.Parse("param", []byte("param.KEY = 1"))).Plan()).Params {
		add("key", "param."+name)
	}
	for _, model := range plan.Models {
		add("model", string(model))
	}
	for _, m := range metric.All {
		add("measure", map[bool]string{true: "spread", false: "number"}[m.Kind == metric.Spread], m.Name)
	}
	for _, stage := range metric.Stages {
		add("stage", stage.Name)
	}
	keep(t, "names.txt", lines, shown)
}
