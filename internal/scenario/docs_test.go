package scenario

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the reference in docs/reference/scenarios.md")

const (
	manual          = "../../docs/reference/scenarios.md"
	referenceMarker = "<!-- The rest is written by: go test ./internal/scenario -update -->\n"
)

func reference() string {
	var b strings.Builder
	keys := func(heading string, keys []key) {
		fmt.Fprintf(&b, "\n### %s\n\n| Key | Values | Default | Meaning |\n|---|---|---|---|\n", heading)
		for _, k := range keys {
			fallback := ""
			if k.fallback != nil {
				fallback = "`" + k.kind.literal(k.fallback) + "`"
			}
			fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", k.name, k.kind.takes, fallback, k.doc)
		}
	}
	entries := func(heading string, entries []Entry) {
		fmt.Fprintf(&b, "\n### %s\n\n| Name | What it is |\n|---|---|\n", heading)
		for _, e := range entries {
			fmt.Fprintf(&b, "| `%s` | %s |\n", e.Name, e.Summary)
		}
	}
	keys("Top of the file", slices.Concat(generalKeys, []key{playersKey}))
	keys("Top of the file, or `[[player]]`", under("", machineKeys...))
	keys("Top of the file, `[[player]]` or `[[variant]]`", []key{budgetsKey})
	keys("`[game]`", []key{gameKey})
	for _, g := range must(newLibrary(nil)) {
		if len(g.schema.keys) > 0 {
			keys("Settings of `"+g.Name+"`", g.schema.keys)
		}
	}
	keys("`[link]`, or `link` in a player, path or event", slices.Concat([]key{presetKey, rttKey}, oneWayKeys))
	keys("`[server]`, or `server` in an event", append(under("", serverKeys...), hostKey))
	var netcode []key
	for _, k := range netcodeKeys {
		models := k.models.name
		k.doc += " For " + strings.Replace(models, " or ", ", ", max(0, strings.Count(models, " or ")-1)) + " models."
		netcode = append(netcode, k.key)
	}
	keys("`[netcode]`, or `[[variant]]`", netcode)
	for l, own := range [][]key{players: playerKeys, paths: pathKeys, events: eventKeys, variants: variantKeys} {
		keys(fmt.Sprintf("`[[%s]]`, at most %d", lists[l].name, lists[l].limit), own)
	}
	entries("Built-in scenarios", builtIns())
	entries("Link presets", Catalog().Presets)
	return b.String()
}

func TestReferenceListsTodaysKeys(t *testing.T) {
	prose, listed, _ := strings.Cut(string(must(os.ReadFile(manual))), referenceMarker)
	if *update {
		equal(t, "writing", os.WriteFile(manual, []byte(prose+referenceMarker+reference()), 0o644), nil)
	} else if listed != reference() {
		t.Error("docs/reference/scenarios.md is out of date; run go test ./internal/scenario -update")
	}
}

func TestManualsScenariosRun(t *testing.T) {
	pages := string(must(os.ReadFile(manual))) + string(must(os.ReadFile("../../docs/guides/budgets.md")))
	examples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(pages, -1)
	equal(t, "has examples", len(examples) > 0, true)
	for _, example := range examples {
		equal(t, "warnings", planOf(t, example[1]).Warnings, nil)
	}
}

const builtInFolder = "builtin/"

func readBuiltIn(name string) (*Scenario, error) { return Read(builtInFolder + name + ".toml") }

func builtIns() (entries []Entry) {
	for _, file := range must(os.ReadDir(builtInFolder)) {
		name := strings.TrimSuffix(file.Name(), ".toml")
		entries = append(entries, Entry{name, must(readBuiltIn(name)).Title()})
	}
	return entries
}
