package cli

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/replay"
)

// A completer answers a shell that asks how a word may go on. Each answer is a
// word, and may have a tab and a description after it.
type completer struct{ games []game.Definition }

// addCompletions gives each argument and flag under root its completion. The rest take no file.
func addCompletions(root *cobra.Command, games []game.Definition) {
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	c := completer{games}
	files := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	folders := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	logs := cobra.FixedCompletions([]string{replayLogs.extension[1:]}, cobra.ShellCompDirectiveFilterFileExt)
	results := cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt)
	arguments := map[string]cobra.CompletionFunc{"[SCENARIO]": c.source, "FILE": files, "RESULTS...": results, "DIR...": folders, "LOG": logs, "LOG...": logs}
	flags := map[string]cobra.CompletionFunc{
		"link":     oneOf(func() []string { return described(c.catalog().Presets) }),
		"game":     oneOf(func() []string { return described(c.catalog().Games) }),
		"variants": c.variants,
		"player":   c.player,
		"set":      c.setting,
		"vary":     c.setting,
		"for-each": c.setting,
		"budget":   oneOf(figures),
		"fail-on":  oneOf(figures),
		"minimize": oneOf(figures),
		"maximize": oneOf(figures),
		"format": oneOf(func() []string {
			return []string{capture.Ping, capture.IRTT, capture.CSV, capture.Mahimahi, capture.MTR, capture.WinMTR, capture.PingPlotter}
		}),
		"bug":   oneOf(func() []string { return []string{string(replay.VariableDT), string(replay.UnseededRandom)} }),
		"out":   folders,
		"ghost": logs,
	}
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if usage := strings.Fields(cmd.Use); len(usage) > 1 {
			cmd.ValidArgsFunction = arguments[usage[1]]
		}
		for name, complete := range flags {
			_ = cmd.RegisterFlagCompletionFunc(name, complete) // fails where the command has no such flag
		}
		if cmd.Name() == "measure" { // a game's log may have any extension
			cmd.ValidArgsFunction = files
		}
		if cmd.Name() == "population" {
			cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
				if len(args) == 0 {
					return c.source(cmd, args, typed)
				}
				return files(cmd, args, typed)
			}
		}
		if cmd.Name() == "export" { // proxy's --to is an address
			_ = cmd.RegisterFlagCompletionFunc("to", oneOf(exportTargets))
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(root)
}

func (c completer) catalog() scenario.Listing { return scenario.Catalog(c.games...) }

// planOf returns an empty plan for a scenario that is broken; running it says why.
func (c completer) planOf(args []string) *plan.Plan {
	if source, err := scenario.Load(strings.Join(args, ""), c.games...); err == nil {
		if p, err := source.Plan(); err == nil {
			return p
		}
	}
	return new(plan.Plan)
}

func (c completer) source(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	// A shell offers either words or files, so the files that stand beside built-ins are listed here.
	builtIn, _ := offer("", described(builtInScenarios()), typed)
	if len(builtIn) == 0 {
		return []string{"toml"}, cobra.ShellCompDirectiveFilterFileExt
	}
	entries, _ := os.ReadDir(".")
	var files []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name[0] == '.' || strings.ContainsFunc(name, unicode.IsControl):
		case entry.IsDir():
			files = append(files, name+"/")
		case filepath.Ext(name) == ".toml":
			files = append(files, name)
		}
	}
	return offer("", append(builtIn, files...), typed)
}

// programsOf returns the names that the flags for programs before the word give.
func programsOf(cmd *cobra.Command) (names []string) {
	netcodes, _ := cmd.Flags().GetStringArray("netcode") // none where the command has no such flag
	peers, _ := cmd.Flags().GetStringArray("peer-netcode")
	for _, text := range append(netcodes, peers...) {
		name, _, _ := strings.Cut(text, "=")
		names = append(names, name)
	}
	return names
}

func (c completer) variants(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	names := programsOf(cmd)
	for _, v := range c.planOf(args).Variants {
		names = append(names, v.Name)
	}
	for _, model := range plan.Models {
		names = append(names, string(model))
	}
	return offerNext("", names, typed)
}

func (c completer) player(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, p := range c.planOf(args).Players {
		names = append(names, cmp.Or(p.Group, p.Name), p.Name)
	}
	return offer("", names, typed)
}

// setting completes KEY=VALUE: first the key, and then those of its values that are words.
func (c completer) setting(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	catalog := c.catalog()
	for _, g := range catalog.Games {
		catalog.Words["game.name"] = append(catalog.Words["game.name"], g.Name)
	}
	// A variant takes the netcode's keys, and a player the link's. Their long lists wait until the name is typed.
	var tables []string
	p := c.planOf(args)
	for _, v := range p.Variants {
		tables = append(tables, "variant."+v.Name+".")
	}
	for _, player := range p.Players {
		tables = append(tables, "player."+cmp.Or(player.Group, player.Name)+".")
	}
	table := ""
	if i := slices.IndexFunc(tables, func(t string) bool { return strings.HasPrefix(typed, t) }); i >= 0 {
		table, tables = tables[i], nil
	}

	var keys []string
	for _, key := range catalog.Keys {
		name, netcode := strings.CutPrefix(key.Name, "netcode.")
		if strings.HasPrefix(table, "variant.") && !netcode || strings.HasPrefix(table, "player.") && !strings.HasPrefix(name, "link.") {
			continue
		}
		if strings.HasPrefix(typed, "netcode.") {
			name = key.Name
		}
		name = table + name + "="
		if strings.HasPrefix(typed, name) {
			return offerNext(name, catalog.Words[key.Name], typed)
		}
		keys = append(keys, name+"\t"+key.Summary)
	}
	if table == "" {
		for _, name := range slices.Sorted(maps.Keys(p.Params)) {
			keys = append(keys, "param."+name+"=\tPassed to programs.")
		}
	}
	return offer("", append(keys, tables...), typed)
}

// figures are what a budget or a search can name: each number, and each statistic of a spread.
func figures() (names []string) {
	for _, m := range metric.All {
		for _, figure := range m.Figures() {
			names = append(names, figure+"\t"+m.Doc)
		}
	}
	return names
}

func described(entries []scenario.Entry) (words []string) {
	for _, entry := range entries {
		words = append(words, cobra.CompletionWithDesc(entry.Name, entry.Summary))
	}
	return words
}

func oneOf(words func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return offer("", words(), typed)
	}
}

// offerNext completes the last item of a list with commas, which starts after head.
func offerNext(head string, words []string, typed string) ([]string, cobra.ShellCompDirective) {
	earlier := strings.Split(typed[len(head):], ",")
	last := len(earlier) - 1
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(earlier[:last], word) })
	return offer(strings.TrimSuffix(typed, earlier[last]), words, typed)
}

// offer returns, once each, the words that continue what was typed when they follow head.
func offer(head string, words []string, typed string) (offered []string, _ cobra.ShellCompDirective) {
	directive := cobra.ShellCompDirectiveNoFileComp
	for _, word := range words {
		word = head + word
		if !strings.HasPrefix(word, typed) || slices.Contains(offered, word) {
			continue
		}
		offered = append(offered, word)
		if name, _, _ := strings.Cut(word, "\t"); strings.TrimRight(name, "=./") != name { // more must follow
			directive |= cobra.ShellCompDirectiveNoSpace
		}
	}
	return offered, directive
}
