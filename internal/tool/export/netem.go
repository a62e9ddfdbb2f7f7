package export

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"time"

	"github.com/netlab/netlab/internal/scenario/netem"
	"github.com/netlab/netlab/lab/link"
)

var deviceName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,14}$`)

// CheckDevice refuses a name that is no interface's, or that a shell would act on.
func CheckDevice(name string) error {
	if !deviceName.MatchString(name) {
		return fmt.Errorf("%q is not an interface's name; give up to 15 letters, digits, dots, dashes and underscores, such as eth0", name)
	}
	return nil
}

func writeNetem(s *writer, r Request) {
	remove := func(device, place string) { s.linef("tc qdisc del dev %s %s 2>/dev/null || true", device, place) }
	qdisc := func(device string, c link.Config, packetRate int) {
		// Replacing alone would keep an earlier netem's rate and distribution.
		remove(device, "root")
		s.linef("tc qdisc replace dev %s root netem %s", device, netem.Format(s.asNetem(c, packetRate, r.PacketSize)))
		s.noteIf(c.MeanRate() > 0 && c.Overhead == 0 && device != "lo", "The -14 after a rate leaves out Ethernet's header. Remove it on a device that has none, such as a VPN's tunnel.")
	}
	if r.Device == "lo" {
		s.explain("Run as root. Packets cross lo once each way, so one line serves both directions.")
		qdisc(r.Device, r.Up.Base, r.UpRate)
		s.explain("To undo: tc qdisc del dev lo root")
		s.noteIf(r.Up.Base != r.Down.Base, "The directions differ. On lo both get the settings of up.")
		s.noteIf(r.Up.Base.MeanRate() > 0 || r.Up.Base.Burst > 0 || r.Up.Base.Chain != link.GilbertElliott{},
			"On lo, all packets of both directions share one rate and one run of losses.")
		return
	}
	const incoming = "netlab0"
	s.explain("Run as root on the machine of the player. It affects all traffic on " + r.Device + ", and replaces its qdiscs.")
	s.explain("Up, from the player to the server:")
	qdisc(r.Device, r.Up.Base, r.UpRate)
	s.explain("Down. netem acts only on what leaves a device, so what arrives is sent through a second one:")
	// The device is kept, because another interface may still send its traffic there.
	s.linef("ip link show %[1]s >/dev/null 2>&1 || ip link add %[1]s up type ifb", incoming)
	remove(r.Device, "ingress")
	s.linef("tc qdisc add dev %s handle ffff: ingress", r.Device)
	s.linef("tc filter add dev %s parent ffff: protocol all u32 match u32 0 0 action mirred egress redirect dev %s", r.Device, incoming)
	qdisc(incoming, r.Down.Base, r.DownRate)
	s.explain("To undo:")
	s.explain("  tc qdisc del dev " + r.Device + " root")
	s.explain("  tc qdisc del dev " + r.Device + " ingress")
	s.explain("  ip link del " + incoming)
}

// asNetem returns the nearest link that netem has.
func (s *writer) asNetem(c link.Config, packetRate, packetSize int) link.Config {
	const (
		ample   = 1_000_000       // packets: a limit that a game never reaches
		instant = 100_000_000_000 // bits a second: a rate that only keeps packets in order

		longestDelay = 274 * time.Second       // tc counts 64 ns ticks in 32 bits
		widestJitter = 2147 * time.Millisecond // Linux counts nanoseconds in 31 bits
	)
	if c.DelayTrace != nil {
		c = s.evenJitter(c)
	}
	switch {
	case c.Jitter == 0:
	case c.JitterShape == link.Normal:
		c.JitterShape = link.NetemNormal
	case c.JitterShape == link.Pareto:
		// netem's table has the same curve, scaled by 4/3 where the link's is by 1/√¾.
		c.JitterShape, c.Jitter = link.NetemPareto, time.Duration(float64(c.Jitter)*math.Sqrt(0.75)).Round(time.Microsecond)
		s.notef("The pareto tail is cut at four times the jitter given here, which shortens the latest 1.1%% of packets.")
	}
	s.cut("delay", &c.Delay, longestDelay)
	s.cut("jitter", &c.Jitter, widestJitter)
	s.netemLoss(&c, packetRate)
	if c.RateTrace != nil {
		c.Rate, c.RateTrace = c.MeanRate(), nil
		s.notef("The rate trace becomes its mean rate, with no stalls.")
	} else if c.Limit > 0 && (!c.Ordered || c.Rate > 0) {
		return c // it queues as netem does already
	}
	s.noteIf(c.Limit == 0 && c.Duplicate > 0 && c.MeanLoss() > 0, "A packet that is both lost and duplicated arrives once, so slightly fewer are lost.")
	s.noteIf(c.Rate > 0 && c.Jitter > 0 && !c.Ordered, "With a rate, no packet overtakes another, so jitter raises the mean delay of packets that are close together.")
	if c.Rate > 0 && c.Limit == 0 {
		travelling := c.Delay.Seconds() * float64(c.Rate) / 8
		c.Limit = int(max(1, min((float64(cmp.Or(c.Queue, link.DefaultQueue))+travelling)/float64(packetSize), 1e9)))
		s.notef("The queue is counted in packets, and is right for those of %d bytes. Set that with --packet-size.", packetSize)
	}
	if c.Ordered && c.Jitter > 0 {
		c.Rate = cmp.Or(c.Rate, instant)
	}
	c.Limit = cmp.Or(c.Limit, ample)
	return c
}

func (s *writer) cut(name string, span *time.Duration, most time.Duration) {
	if *span > most {
		s.notef("The %s is cut from %gs to %gs, the most that netem takes.", name, span.Seconds(), most.Seconds())
		*span = most
	}
}

func (s *writer) netemLoss(c *link.Config, packetRate int) {
	if c.LossTrace != nil {
		c.Loss, c.LossTrace = fiveDigits(c.MeanLoss()), nil
		s.notef("The losses of the trace become independent, at their mean share.")
	} else if c.Burst > 0 && c.Loss > 0 && c.Loss < 1 {
		// The chance that the state, good or bad, is drawn afresh between one packet and the next.
		fresh := -math.Expm1(-1 / (float64(packetRate) * c.Burst.Seconds() * (1 - c.Loss)))
		c.Chain = link.GilbertElliott{Enter: fiveDigits(fresh * c.Loss), Leave: fiveDigits(fresh * (1 - c.Loss)), BadLoss: 1}
		c.Loss = 0
		s.notef("Bursts are counted in packets, not time. %s is right for %d packets a second. Set that with --packet-rate.", netem.FormatChain(c.Chain), packetRate)
	}
}

func fiveDigits(share float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(share, 'g', 5, 64), 64)
	return rounded
}
