package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/export"
	"github.com/netlab/netlab/lab/game"
)

type exportFlags struct{ to, player, device, packetRate, packetSize once }

func newExport(games []game.Definition) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [SCENARIO] --to netem|unity|unreal|clumsy",
		Short: "Print a scenario's link as settings for another emulator",
		Long: `Print a player's link as tc commands, or as settings for Unity's network
simulator, Unreal's network emulation or clumsy. Comments say what the target
cannot express. Nothing is run.

SCENARIO is a TOML file or a built-in's name; without one, "compare" is used.`,
		Example: `  netlab export bad-wifi --to netem --dev wlan0
  netlab export --rtt 120ms --loss 2% --to unreal`,
	}
	var f exportFlags
	cmd.Flags().Var(&f.to, "to", "write for this `TARGET`: netem, unity, unreal or clumsy")
	cmd.Flags().Var(&f.player, "player", "take the link of the player or group of this `NAME`, where links differ")
	cmd.Flags().Var(&f.device, "dev", "netem: the network `INTERFACE` (default eth0)")
	cmd.Flags().Var(&f.packetRate, "packet-rate", "netem, unity: the game sends `N` packets a second each way (default: the first variant's rates)")
	cmd.Flags().Var(&f.packetSize, "packet-size", "netem: count the queue in packets of `BYTES`, headers included (default 100)")
	input := addScenarioFlags(cmd, games)
	input.playsNoVariant = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		target, err := f.target()
		if err != nil {
			return badInput{err}
		}
		_, p, err := input.load(cmd, args)
		if err != nil {
			return err
		}
		request, err := f.request(p)
		if err != nil {
			return badInput{err}
		}
		text, err := target.Text(request)
		if err != nil {
			return badInput{err}
		}
		if len(p.Paths) > 0 {
			say(cmd.ErrOrStderr(), "warning: This is the link to the server. The paths of a direct route are not exported.")
		}
		if keys := machineKeysOf(p, p.Players); keys != "" {
			say(cmd.ErrOrStderr(), "warning: This is only a player's link. It leaves out %s.", keys)
		}
		for _, flag := range f.idleFlags(input, args, target, text) {
			say(cmd.ErrOrStderr(), "warning: %s does nothing here: the settings for %s are the same without it.", flag, target.Name)
		}
		_, err = io.WriteString(cmd.OutOrStdout(), text)
		return err
	}
	return cmd
}

func (f *exportFlags) target() (export.Target, error) {
	for _, t := range export.Targets {
		if t.Name != f.to.text {
			continue
		}
		if t.Name != "netem" && (f.device.given || f.packetSize.given) {
			return t, errors.New("--dev and --packet-size are for netem alone; remove them")
		}
		if t.Name != "netem" && t.Name != "unity" && f.packetRate.given {
			return t, errors.New("--packet-rate is for netem and unity alone; remove it")
		}
		return t, nil
	}
	if !f.to.given {
		return export.Target{}, fmt.Errorf("export needs a target; add --to and one of %s", strings.Join(exportTargets(), ", "))
	}
	return export.Target{}, fmt.Errorf("--to: %w", spell.Check("target", f.to.text, exportTargets()))
}

func (f *exportFlags) request(p *plan.Plan) (export.Request, error) {
	player, err := f.soleLink(p.Players)
	r := export.Request{Link: player.Link, OtherEvents: len(player.Hitches)+len(player.Rebinds) > 0, Device: "eth0", PacketSize: 100}
	r.UpRate, r.DownRate = packetRates(p.Variants[0], player, p.Players)
	if f.device.given {
		r.Device = f.device.text
	}
	count := func(name string, flag once, into ...*int) error {
		if !flag.given {
			return nil
		}
		n, err := strconv.Atoi(flag.text)
		if err != nil || n < 1 || n > 1_000_000 {
			return fmt.Errorf("--%s %q is not a whole number from 1 to 1000000; give one", name, flag.text)
		}
		for _, field := range into {
			*field = n
		}
		return nil
	}
	return r, cmp.Or(err, export.CheckDevice(r.Device),
		count("packet-rate", f.packetRate, &r.UpRate, &r.DownRate), count("packet-size", f.packetSize, &r.PacketSize))
}

// packetRates returns the packets a second on a player's link, leaving out fragments.
func packetRates(v plan.Variant, player plan.Player, all []plan.Player) (up, down int) {
	sends := func(p plan.Player) int { return min(v.TickRate, p.FrameRate, cmp.Or(v.InputRate, v.TickRate)) }
	switch {
	case v.Merged:
		return sends(player), v.TickRate
	case !v.Model.Peer():
		return sends(player), v.SnapshotRate
	}
	for _, other := range all {
		if other.Name != player.Name {
			down += sends(other)
		}
	}
	return sends(player), down
}

// soleLink returns one of the players that --player selects. Their links must be alike.
func (f *exportFlags) soleLink(all []plan.Player) (plan.Player, error) {
	chosen, err := choosePlayers(all, f.player)
	if err != nil {
		return plan.Player{}, fmt.Errorf("--player: %w", err)
	}
	sole := chosen[0]
	for _, other := range chosen {
		if other.Link.Up.Base != sole.Link.Up.Base || other.Link.Down.Base != sole.Link.Down.Base {
			return sole, fmt.Errorf("the links of %q and %q differ; choose a player or group with --player", chosen[0].Name, other.Name)
		}
		// Prefer a player with events, so that the output warns that events are not exported.
		if len(other.Link.Up.Changes)+len(other.Link.Down.Changes)+len(other.Hitches)+len(other.Rebinds) > 0 {
			sole = other
		}
	}
	return sole, nil
}

func exportTargets() (names []string) {
	for _, target := range export.Targets {
		names = append(names, target.Name)
	}
	return names
}
