package export

import (
	"math"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// simpleDirection is a direction as the engines' emulators and clumsy see one, in ms and per cent.
type simpleDirection struct{ delay, jitter, loss, duplicate float64 }

func (s *writer) simplify(c link.Config) simpleDirection {
	s.noteIf(c.Burst > 0 && c.Loss > 0 && c.Loss < 1 || c.Chain != link.GilbertElliott{} || c.LossTrace != nil,
		"Losses that come in runs become independent, at their mean share.")
	s.noteIf(c.MeanRate() > 0, "The rate limit and its queue are left out.")
	s.noteIf(c.Reorder > 0, "Packets that skip the delay are left out.")
	s.noteIf(c.Jitter > 0 && (c.Ordered || c.Limit > 0 && c.Rate > 0), "Keeping packets in order is left out.")
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	return simpleDirection{ms(c.Delay), ms(c.Jitter), 100 * c.MeanLoss(), 100 * c.Duplicate}
}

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
	s.explain("A preset for the Network Simulator of Unity Multiplayer Tools. Use it on the client")
	s.explain("alone: it acts on each packet sent and on each received.")
	s.linef("var preset = new NetworkSimulatorPreset\n{\n    Name = \"netlab\",")
	field := func(name string, value float64) { s.linef("    %s = %s,", name, s.rounded(name, value, 0)) }
	field("PacketDelayMs", b.delay)
	field("PacketJitterMs", b.jitter)
	field("PacketLossInterval", 0)
	field("PacketLossPercent", b.loss)
	s.linef("};")
}

func writeUnreal(s *writer, r Request) {
	up, down := s.engineDirections(r)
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
		s.noteIf(c.Jitter > 0 || c.DelayTrace != nil, "Delay does not vary, so jitter is left out.")
		c.Jitter = 0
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
		state := map[bool]string{true: "on", false: "off"}
		flag := " --" + name
		command += flag + " on" + flag + "-outbound " + state[of(up) > 0] + flag + "-inbound " + state[of(down) > 0] +
			flag + "-" + amount + " " + s.rounded(name+"-"+amount, value, places)
	}
	function("lag", "time", 0, func(b simpleDirection) float64 { return b.delay })
	function("drop", "chance", 1, func(b simpleDirection) float64 { return b.loss })
	function("duplicate", "chance", 1, func(b simpleDirection) float64 { return b.duplicate })
	s.noteIf(max(up.delay, down.delay) > longestLag, "Some versions cut a lag to 3000 ms.")
	s.explain("Run as administrator on the machine of the player, with the server on another. Outbound is up.")
	s.explain("The filter takes all UDP. Narrow it to the port of the game.")
	s.linef("%s", command)
}
