package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/argv"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

const (
	// commandPath is in no schema, so no text can set it and none prints it.
	commandPath = "command"
	// maxProgramPlayers is the most that the judge of drawn positions takes.
	maxProgramPlayers = 64
)

var errProgramInFile = errors.New("a scenario cannot start a program; remove this variant, and add --netcode NAME=COMMAND, or --peer-netcode, to the command line")

// AddProgram adds a program to the variants, or to one for each model if none is listed.
// The command keeps its placeholders.
func (s *Scenario) AddProgram(name string, command []string) error {
	return s.addProgram(name, plan.Program, command)
}

// AddPeerProgram is AddProgram for a program with no server.
func (s *Scenario) AddPeerProgram(name string, command []string) error {
	return s.addProgram(name, plan.PeerProgram, command)
}

func (s *Scenario) addProgram(name string, model plan.Model, command []string) error {
	tables := s.variantTables()
	switch {
	case slices.Contains(tableNames(variants, tables), name) || slices.Contains(plan.Models, plan.Model(name)):
		return fmt.Errorf("a variant or model is already named %q; choose another name", name)
	case strings.Contains(name, ",") || name != strings.TrimSpace(name):
		return fmt.Errorf("--variants could not name %q; leave out commas, and spaces at its ends", name)
	case len(tables) == lists[variants].limit:
		return fmt.Errorf("past the limit of %d variants; remove some", len(tables))
	}
	if err := checkName(name); err != nil {
		return err
	}
	s.tables[variants] = append(slices.Clip(tables), programTable(name, model, command, &origin{flag: programFlag(model), value: name}))
	s.programsAdded = append(slices.Clip(s.programsAdded), name)
	return nil
}

// AllowForProgram accepts the budgets and params that only a program can use, though none has been added.
func (s *Scenario) AllowForProgram() { s.programMayJoin = true }

// programFlag returns the name of the flag that adds a program of a model.
func programFlag(model plan.Model) string {
	if model.Peer() {
		return "peer-netcode"
	}
	return "netcode"
}

func programTable(name string, model plan.Model, command []string, from *origin) table {
	t := named(name).with(&setting{path: "model", value: string(model)}).with(&setting{path: commandPath, value: command})
	t.from = from
	return t
}

func (t table) isProgram() bool {
	model := t.find("model")
	return model != nil && plan.Model(model.value.(string)).Traits().Outside
}

// Stored is TOML for netlab's own use. It keeps the programs' places among the variants, without their commands.
func (s *Scenario) Stored() (string, error) {
	text, err := s.print(printer{comments: true, stored: true})
	return s.storedSeating() + text, err
}

// ParseStored reads what Stored wrote. Its programs have no command, so it can start none.
func ParseStored(name string, text []byte, games ...game.Definition) (*Scenario, error) {
	s, err := parse(reader{file: name, stored: true}, text, games)
	if err != nil {
		return nil, err
	}
	return s.seatedAsStored(text)
}

// TakeCommands gives each program the command that it has in a plan.
func (s *Scenario) TakeCommands(p *plan.Plan) {
	s.tables[variants] = slices.Clone(s.tables[variants])
	names := tableNames(variants, s.tables[variants])
	for _, v := range p.Variants {
		if i := slices.Index(names, v.Name); i >= 0 && v.Command != nil {
			s.tables[variants][i] = s.tables[variants][i].with(&setting{path: commandPath, value: v.Command})
		}
	}
}

// programs completes the variants that are programs, once the params are known.
func (r *resolver) programs() error {
	r.params()
	for _, name := range r.programsAdded {
		if !slices.ContainsFunc(r.variantsKept, func(t table) bool { return t.find(commandPath) != nil && t.find("name").value == name }) {
			r.warnf("%s does not play, because --variants does not name it.", name)
		}
	}
	for i, t := range r.variantsKept {
		v, command := &r.plan.Variants[i], t.find(commandPath)
		if !t.isProgram() {
			if command != nil {
				return t.place("model").errorf("%q is a program, and takes no other model; remove the flag", v.Name)
			}
			continue
		}
		if count := len(r.plan.Players); count > maxProgramPlayers {
			return r.countPlace().errorf("a program has a limit of %d players, and the scenario has %d; use fewer", maxProgramPlayers, count)
		}
		if v.Merged && r.commands != nil {
			return r.netcodeSetting(t, "route").from.errorf(`netlab cannot merge a real game's packets; give it the route "relay" or "direct", as in --set route=relay`)
		}
		if v.Merged {
			return r.netcodeSetting(t, "route").from.errorf(`%q is a program, whose messages netlab cannot merge; give it the route "relay" or "direct", as in --set variant.%s.route=relay`, v.Name, v.Name)
		}
		v.Transport, v.Real = plan.UDP, r.commands
		if command != nil {
			v.Command = command.value.([]string)
		}
		// A program that netlab steps is told the rate. A real game has its own, which only the user can give.
		if v.Command != nil || r.netcodeSetting(t, "tick_rate") != nil {
			v.KnownTickRate = v.TickRate
		}
		if _, err := argv.Fill(v.Command, r.plan.Placeholders(plan.Server)); err != nil {
			return t.from.errorf("%w; a command takes {player}, and {param.KEY} for a key that [param], --set or --vary gives", err)
		}
		if given := r.top.find("netcode.transport"); given != nil && given.value != string(plan.UDP) && v.Command != nil {
			r.warnf("transport does not apply to %s: a program's messages go over plain UDP.", v.Name)
		}
	}
	return nil
}

// programFlags says, in a comment, which flags bring back the programs that a file cannot hold.
func (p *printer) programFlags() {
	var flags, names []string
	for i, t := range p.variantsKept {
		v := p.plan.Variants[i]
		names = append(names, v.Name)
		if v.Command == nil {
			continue
		}
		flags = append(flags, "--"+programFlag(v.Model), v.Name+"="+argv.Join(v.Command...))
		for _, k := range netcodeKeys {
			if own := t.find(k.name); own != nil {
				flags = append(flags, "--set", "variant."+v.Name+"."+k.name+"="+strings.Trim(k.kind.literal(own.value), `"`))
			}
		}
		if own := t.find(budgetsKey.name); own != nil {
			var texts []string
			for _, b := range own.value.([]plan.Budget) {
				texts = append(texts, b.Text)
			}
			flags = append(flags, "--set", "variant."+v.Name+".budgets="+strings.Join(texts, ","))
		}
	}
	var command string
	switch {
	case p.commands != nil:
		command = "playtest FILE " + argv.Join(p.realGameFlags()...)
	case flags != nil:
		command = "run FILE " + argv.Join(append(flags, "--variants", strings.Join(names, ","))...)
	default:
		return
	}
	p.line("# A file cannot start a program. Save this one, and run:", "")
	p.line("# netlab "+printable(command), "")
}
