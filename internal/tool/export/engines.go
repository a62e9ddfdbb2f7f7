package export

import (
	"fmt"
	"math"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// Names and units follow these. Unity acts on both directions in ApplyMode.AllPackets, which Netcode for GameObjects sets.
//   - https://docs.unity3d.com/Packages/com.unity.multiplayer.tools@2.1/api/Unity.Multiplayer.Tools.NetworkSimulator.Runtime.INetworkSimulatorPreset.html
//   - https://docs.unrealengine.com/5.0/en-US/using-network-emulation-in-unreal-engine/
//   - https://github.com/jagt/clumsy
//
// Unreal gets no duplicates, since its PktDup excludes PktLag. clumsy gets no rate, since its limit drops packets and has no queue.

// simpleDirection is a direction as the engines' emulators and clumsy see one, in ms and per cent.
type simpleDirection struct{ delay, jitter, loss, duplicate float64 }

func (s *writer) simplify(c link.Config) simpleDirection {
	s.noteIf(c.Burst > 0 && c.Loss > 0 && c.Loss < 1 || c.Chain != link.GilbertElliott{} || c.LossTrace != nil,
		"Losses that come in runs become independent, at their mean share.")
	s.noteIf(c.MeanRate() > 0, "The rate limit and its queue are left out.")
	s.noteIf(c.Reorder > 0, "Packets that skip the delay are left out.")
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	return simpleDirection{ms(c.Delay), ms(c.Jitter), 100 * c.MeanLoss(), 100 * c.Duplicate}
}

func delayVaries(c link.Config) bool { return c.Jitter > 0 || c.DelayTrace != nil }

// keepsOrder is true of an ordered link, and of netem's queue behind a rate.
func keepsOrder(c link.Config) bool { return c.Ordered || c.Limit > 0 && c.Rate > 0 }

// bothWays returns one setting that gives the round trip its delay, spread and loss.
func (s *writer) bothWays(up, down simpleDirection) simpleDirection {
	if up == down {
		return up
	}
	s.notef("The directions differ. Both get one setting, which keeps the delay and loss of the round trip.")
	return simpleDirection{
		(up.delay + down.delay) / 2, math.Hypot(up.jitter, down.jitter) / math.Sqrt2,
		100 - math.Sqrt((100-up.loss)*(100-down.loss)), (up.duplicate + down.duplicate) / 2,
	}
}

// engineDirections is for an emulator with uniform jitter and no duplicates.
func (s *writer) engineDirections(r Request) (up, down simpleDirection) {
	up, down = s.simplify(s.evenJitter(r.Up.Base)), s.simplify(s.evenJitter(r.Down.Base))
	s.noteIf(up.duplicate+down.duplicate > 0, "Duplicates are left out.")
	up.duplicate, down.duplicate = 0, 0
	return up, down
}

func writeUnity(s *writer, r Request) {
	b := s.bothWays(s.engineDirections(r))
	for _, c := range []link.Config{r.Up.Base, r.Down.Base} {
		s.noteIf(delayVaries(c) && keepsOrder(c), "Keeping packets in order is left out.")
	}
	s.explain("A preset for the Network Simulator of Unity Multiplayer Tools. Use it on the client")
	s.explain("alone: it acts on each packet sent and on each received.")
	s.linef("var preset = new NetworkSimulatorPreset\n{\n    Name = \"netlab\",")
	field := func(name string, value float64) { s.linef("    %s = %s,", name, s.rounded(name, value, 0)) }
	field("PacketDelayMs", b.delay)
	field("PacketJitterMs", b.jitter)
	field("PacketLossInterval", 0)
	field("PacketLossPercent", b.loss)
	s.linef("};")
	s.limitUnityRate(math.RoundToEven(b.delay)+math.RoundToEven(b.jitter), max(r.UpRate, r.DownRate))
}

// limitUnityRate says, or refuses, where the game would send more during the longest delay than Unity can hold.
func (s *writer) limitUnityRate(longestMS float64, packetRate int) {
	const held = 300 // each way: the maxPacketCount in UnityTransport.cs of Netcode for GameObjects
	if longestMS == 0 {
		return
	}
	most := int(held * 1000 / longestMS)
	s.explain(fmt.Sprintf("Unity holds %d packets each way, and passes on any more with no delay. So these settings", held))
	s.explain(fmt.Sprintf("are right for up to %d packets a second each way, fragments included.", most))
	if packetRate > most {
		s.refusal = fmt.Errorf("with a delay of up to %g ms, Unity has room for %d packets a second, and would pass the rest of the game's %d with no delay; "+
			"use `netlab proxy` for this link, or give --packet-rate if your game sends fewer", longestMS, most, packetRate)
	}
}

func writeUnreal(s *writer, r Request) {
	up, down := s.engineDirections(r)
	for _, c := range []link.Config{r.Up.Base, r.Down.Base} {
		s.noteIf(delayVaries(c) && !keepsOrder(c),
			"No packet overtakes another, so jitter raises the mean delay of packets that are close together. Set ordered = true to simulate that.")
	}
	if math.RoundToEven(up.delay) == 0 && math.RoundToEven(up.jitter) > 0 {
		s.notef("PktLag is raised from %.4g to 1, because at 0 Unreal ignores PktLagVariance.", up.delay)
		up.delay = 1
	}
	s.noteIf(down.jitter > down.delay, "Incoming jitter is wider than the delay, and is narrowed to it.")
	down.jitter = min(down.jitter, down.delay)
	s.explain("Arguments for the Unreal client alone. PktLag and PktLoss are up, and PktIncoming is down.")
	arg := func(name string, value float64) string { return "-" + name + "=" + s.rounded(name, value, 0) }
	s.linef("%s %s %s %s %s %s", arg("PktLag", up.delay), arg("PktLagVariance", up.jitter), arg("PktLoss", up.loss),
		arg("PktIncomingLagMin", down.delay-down.jitter), arg("PktIncomingLagMax", down.delay+down.jitter), arg("PktIncomingLoss", down.loss))
}

func writeClumsy(s *writer, r Request) {
	const longestLag = 3000 // ms
	steady := func(c link.Config) simpleDirection {
		s.noteIf(delayVaries(c), "There is one fixed lag, so jitter is left out.")
		return s.simplify(c)
	}
	up, down := steady(r.Up.Base), steady(r.Down.Base)
	command := "clumsy.exe --filter udp"
	// Each of clumsy's functions has one amount, and a switch for each direction.
	function := func(name, amount string, places int, of func(simpleDirection) float64) {
		value := max(of(up), of(down))
		if value == 0 {
			return
		}
		if of(up) > 0 && of(down) > 0 && of(up) != of(down) {
			value = of(s.bothWays(up, down))
		}
		if amount == "chance" {
			value = clumsyChance(value)
			s.explain("The " + name + " chance is set for clumsy 0.3, which acts up to 1.22 times as often as its setting says.")
		}
		state := map[bool]string{true: "on", false: "off"}
		flag := " --" + name
		command += flag + " on" + flag + "-outbound " + state[of(up) > 0] + flag + "-inbound " + state[of(down) > 0] +
			flag + "-" + amount + " " + s.rounded(name+"-"+amount, value, places)
	}
	function("lag", "time", 0, func(b simpleDirection) float64 { return b.delay })
	function("drop", "chance", 2, func(b simpleDirection) float64 { return b.loss })
	function("duplicate", "chance", 2, func(b simpleDirection) float64 { return b.duplicate })
	s.noteIf(max(up.delay, down.delay) > 0,
		"A held packet leaves only when another comes or a 40 ms clock ticks, so each lag is up to 40 ms longer than set, and varies.")
	s.noteIf(max(up.delay, down.delay) > longestLag, "Some versions cut a lag to 3000 ms.")
	s.explain("Run as administrator on the machine of the player, with the server on another. Outbound is up.")
	s.explain("The filter takes all UDP. Narrow it to the port of the game.")
	s.linef("%s", command)
}

// clumsyChance returns the setting at which clumsy 0.3 acts on a share of packets, both in per cent.
// It takes one of 32,768 random values modulo 10,000, so the lowest 2,768 remainders come up four times and the rest three.
func clumsyChance(percent float64) float64 {
	const values, favoured = 32768, 2768
	hits := percent / 100 * values
	return max(hits/4, (hits-favoured)/3) / 100
}
