package scenario

import (
	"fmt"
	"slices"
	"strings"
)

// TOML returns the scenario, with its changes, as a file that is ready to edit
// and gives the same plan. Defaults and inherited values are comments.
// So are programs, which only the command line can add.
func (s *Scenario) TOML() (string, error) { return s.print(printer{comments: true}) }

// BareTOML is TOML with no comments, and without the tables that are then empty.
func (s *Scenario) BareTOML() (string, error) { return s.print(printer{}) }

func (s *Scenario) print(p printer) (string, error) {
	r, err := s.resolve()
	if err != nil {
		return "", err
	}
	p.resolver = r
	if !p.stored {
		p.programFlags()
	}
	p.comment("A netlab scenario. A key that is commented out shows its default or inherited value.\n", "")
	p.general()
	p.section("[clock]", "Every player's clock.")
	p.keys(s.top, "clock.", topSchema.keys, nil)
	p.section("[device]", "Every player's controls and screen.")
	p.keys(s.top, "device.", topSchema.keys, nil)
	p.section("[game]", "")
	p.gameTable()
	p.section("[link]", "Each player's link to the server. All but rtt hold in each direction.")
	p.linkTables()
	p.section("[server]", "The machine that runs the server, or the peers' relay.")
	p.keys(s.top, "server.", topSchema.keys, nil)
	p.section("[netcode]", "For every variant that they apply to.")
	p.keys(s.top, "netcode.", topSchema.keys, nil)
	p.paramTable()
	p.playerTables()
	for _, t := range s.tables[paths] {
		p.section("[[path]]", "")
		p.keys(t, "", pathKeys, nil)
		p.ownLink(t, true)
	}
	for _, t := range s.tables[events] {
		p.section("[[event]]", "")
		p.keys(t, "", eventKeys, nil)
		p.ownLink(t, false)
		for _, k := range givenKeys(t, under("server.", serverKeys...)) {
			p.key(k.name, k, t.find(k.name), nil)
		}
	}
	if err := p.variantTables(); err != nil {
		return "", err
	}
	return strings.TrimPrefix(p.String(), "\n"), nil
}

type printer struct {
	*resolver
	strings.Builder
	comments bool
	// stored prints programs as variants.
	stored bool
	// heading is printed with its table's first key, if there are no comments.
	heading string
}

func (p *printer) section(header, doc string) {
	p.heading = ""
	if p.comments || strings.HasPrefix(header, "[[") {
		p.line("", "")
		p.line(header, doc)
	} else {
		p.heading = "\n" + header + "\n"
	}
}

func (p *printer) line(text, doc string) {
	if p.comments && doc != "" {
		text = fmt.Sprintf("%-30s # %s", text, printable(doc))
	}
	p.WriteString(p.heading + text + "\n")
	p.heading = ""
}

func (p *printer) comment(text, doc string) {
	if p.comments {
		p.line("# "+text, doc)
	}
}

// key prints a key as set, or else as a comment with the value that it has, if any.
func (p *printer) key(name string, k key, given *setting, inherited any) {
	if given != nil {
		p.line(name+" = "+k.kind.literal(given.value), k.doc)
	} else if inherited != nil {
		p.comment(name+" = "+k.kind.literal(inherited), k.doc)
	} else {
		p.comment(name+" =", k.doc)
	}
}

// keys prints the keys that stand directly under a prefix. inherited, if not nil, replaces their defaults.
func (p *printer) keys(t table, prefix string, keys []key, inherited func(key) any) {
	for _, k := range keys {
		if name, ok := strings.CutPrefix(k.name, prefix); ok && !strings.Contains(name, ".") {
			if inherited != nil {
				k.fallback = inherited(k)
			}
			p.key(name, k, t.find(k.name), k.fallback)
		}
	}
}

func (p *printer) general() {
	p.keys(p.top, "", generalKeys, nil)
	if len(p.tables[players]) == 0 {
		p.keys(p.top, "", []key{playersKey}, nil)
	}
	p.keys(p.top, "", under("", machineKeys...), nil)
	p.budgets("", "")
}

func (p *printer) gameTable() {
	p.keys(p.top, "game.", topSchema.keys, nil)
	for _, k := range p.gameKeys {
		name, given := strings.TrimPrefix(k.name, "game."), p.top.find(k.name)
		if given != nil {
			given = &setting{value: p.plan.GameSettings[name]}
		}
		p.key(name, k, given, k.fallback)
	}
}

// inheritedLink returns the value that a table's link key has from the layers
// below, or nil if it has none or the directions differ.
func inheritedLink(t table, below ...table) func(key) any {
	chosen := t.without(func(path string) bool {
		return path != "link.preset" && !slices.Contains(namesOf(under("link.", starterKeys...)), path)
	})
	base := linkOf(append(below, chosen)...)
	return func(k key) any {
		i := linkKeyIndex(strings.TrimPrefix(k.name, "link."))
		if i < 0 || base.up.value(i) != base.down.value(i) {
			return nil
		}
		if _, ok := base.up.value(i).(*derived); ok {
			return nil
		}
		return base.up.value(i)
	}
}

// bothWays returns the keys for both directions, with only the spelling of the delay that the table uses.
func bothWays(t table) []key {
	unused := "link.rtt"
	if t.find(unused) != nil {
		unused = "link.delay"
	}
	return slices.DeleteFunc(slices.Clone(bothWayKeys), func(k key) bool { return k.name == unused })
}

func givenKeys(t table, keys []key) []key {
	return slices.DeleteFunc(slices.Clone(keys), func(k key) bool { return t.find(k.name) == nil })
}

func (p *printer) linkTables() {
	p.keys(p.top, "link.", bothWays(p.top), inheritedLink(p.top))
	for _, side := range [][2]string{{"link.up", "Player to server only"}, {"link.down", "Server to player only"}} {
		given := givenKeys(p.top, under(side[0]+".", oneWayKeys...))
		header := "[" + side[0] + "]"
		if len(given) == 0 {
			header = "# " + header
		}
		p.section(header, side[1]+": any key of [link] but preset and rtt.")
		p.keys(p.top, side[0]+".", given, nil)
	}
}

// ownLink prints a listed table's link keys, and if it inherits, those that [link] or its preset gives.
func (p *printer) ownLink(t table, inherits bool) {
	inherited, spelt := inheritedLink(t, p.top), namesOf(bothWays(t))
	for _, k := range wholeLinkKeys {
		given, value := t.find(k.name), inherited(k)
		if given != nil || inherits && slices.Contains(spelt, k.name) && value != nil && value != k.fallback {
			p.key(k.name, k, given, value)
		}
	}
}

func (p *printer) playerTables() {
	if len(p.tables[players]) == 0 {
		return
	}
	for i, t := range p.Scenario.playerTables() {
		p.section("[[player]]", "")
		p.keys(t, "", playerKeys, nil)
		for _, k := range machineKeys {
			p.key(k.name, k.key, t.find(k.name), p.valueOr(p.top.find(k.name), k.fallback))
		}
		p.budgets(nameOf(players, i, t), "")
		p.ownLink(t, true)
	}
}

func (p *printer) variantTables() error {
	if len(p.tables[variants]) == 0 {
		p.section("# [[variant]]", "With none listed, there is one for each model.")
		p.keys(table{}, "", variantKeys, nil)
		return nil
	}
	for i, t := range p.variantsKept {
		if t.isProgram() && !p.stored {
			continue
		}
		v := p.plan.Variants[i]
		p.section("[[variant]]", "")
		p.key("name", variantKeys[0], t.find("name"), v.Name)
		p.key("model", variantKeys[1], t.find("model"), string(v.Model))
		p.budgets("", v.Name)
		for _, k := range netcodeKeys {
			if k.models.has(v.Model) {
				value, err := p.netcodeValue(k.key, &v, t)
				if err != nil {
					return err
				}
				p.key(k.name, k.key, t.find(k.name), value)
			}
		}
	}
	return nil
}
