package gamegen

import (
	"fmt"
	"time"
)

// Case is a game with a name.
type Case struct {
	Name string // such as "extrap-car"
	Game
}

// Cases returns a range of movement, hands, drawing and links. All have two players, and print input numbers.
func Cases() []Case {
	return []Case{
		vary("stopgo", hands(StopAndGo)),
		vary("stopgo-naive", hands(StopAndGo), naive, newestOnly),
		vary("stopgo-quake", hands(StopAndGo), body(Quake)),
		vary("stopgo-coarse", hands(StopAndGo), body(Quake), quantum(1)),
		vary("stopgo-smooth", hands(StopAndGo), remote(Snap), smooth(100*ms)),
		vary("stopgo-extrap", hands(StopAndGo), remote(Extrapolate)),
		vary("stopgo-far", hands(StopAndGo), naive, rtt(500*ms), buffer(300*ms)),
		vary("stopgo-outage", hands(StopAndGo), outage(700*ms)),

		vary("human"),
		vary("lan", rtt(20*ms), buffer(35*ms), rates(60, 60, 60)),
		vary("far", rtt(500*ms)),
		vary("rough", rough),
		vary("held", newestOnly, rough),
		vary("naive", naive, newestOnly),
		vary("naive-far", naive, rtt(400*ms), rough),
		vary("input-lag", inputLag(4)),
		vary("overwrite", func(g *Game) { g.Own = Overwrite }),
		vary("outage", outage(600*ms)),
		vary("hitch", func(g *Game) { g.Hitch = 250 * ms }),
		vary("ramp", func(g *Game) { g.Ramp = 300 * ms }),
		vary("very-late", buffer(2500*ms)),
		vary("slow-ticks", rates(10, 10, 144), buffer(200*ms)),
		vary("slow-frames", rates(128, 64, 30), buffer(40*ms)),
		vary("fast-frames", rates(30, 30, 240)),
		vary("few-snaps", rates(60, 10, 60), buffer(200*ms)),
		vary("coarse", quantum(4)),

		vary("quake", body(Quake)),
		vary("quake-3d", body(Quake), jumps, quantum(0.125), rough),
		vary("quake-naive", body(Quake), naive, newestOnly),
		vary("car", body(Car)),
		vary("car-rough", body(Car), quantum(0.125), rough),
		vary("grid", body(Grid), remote(Snap)),
		vary("walls", func(g *Game) { g.Wall = 60 }),
		vary("bob", func(g *Game) { g.Bob = 3 }),
		vary("respawn", func(g *Game) { g.Lifetime = 4 * time.Second }),

		vary("taps", hands(Taps)),
		vary("taps-naive", hands(Taps), naive, rtt(400*ms)),
		vary("circle", body(Quake), func(g *Game) { g.Hands, g.Period = Circle, time.Second }),
		vary("strafe-naive", strafe(600*ms, 0), naive, rtt(200*ms)),
		vary("strafe-300", strafe(300*ms, 0), rtt(300*ms)),
		vary("strafe-800", strafe(800*ms, 0), body(Quake)),
		vary("strafe-human", strafe(500*ms, 0.2), rough),
		// The path repeats exactly, and its start is not in the logs, so positions cannot tell one round from the next.
		vary("strafe-blind", strafe(400*ms, 0), rtt(500*ms), func(g *Game) { g.Skip = 5 * time.Second }),

		vary("snap", remote(Snap)),
		vary("snap-rough", remote(Snap), naive, newestOnly, rates(60, 10, 60), rough),
		vary("smooth", remote(Snap), smooth(100*ms)),
		vary("smooth-quake", remote(Snap), smooth(50*ms), body(Quake), rough),
		vary("smooth-naive", remote(Snap), smooth(150*ms), naive, newestOnly),
		vary("smooth-strafe", remote(Snap), smooth(100*ms), strafe(500*ms, 0.2)),
		vary("extrap", remote(Extrapolate)),
		vary("extrap-far", remote(Extrapolate), rtt(300*ms), rough),
		vary("extrap-car", remote(Extrapolate), body(Car), rtt(200*ms)),
		vary("extrap-smooth", remote(Extrapolate), smooth(80*ms), body(Quake), rtt(200*ms)),
		vary("rollback", remote(Rollback), rates(60, 60, 60), inputLag(2)),
		vary("rollback-far", remote(Rollback), rates(60, 60, 60), rtt(250*ms), rough),
		vary("rollback-quake", remote(Rollback), rates(60, 60, 60), body(Quake), jumps),
	}
}

// Named returns the game of one of the [Cases]. It panics if there is none.
func Named(name string) Game {
	for _, c := range Cases() {
		if c.Name == name {
			return c.Game
		}
	}
	panic(fmt.Sprintf("gamegen: there is no case %q", name))
}

type change func(*Game)

func vary(name string, changes ...change) Case {
	c := Case{name, Default()}
	for _, apply := range changes {
		apply(&c.Game)
	}
	return c
}

func naive(g *Game)      { g.Own = Naive }
func newestOnly(g *Game) { g.NewestInputOnly = true }
func jumps(g *Game)      { g.Jumps = true }
func rough(g *Game)      { g.Jitter, g.Loss = 15*ms, 0.03 }

func hands(h Hands) change          { return func(g *Game) { g.Hands = h } }
func body(b Body) change            { return func(g *Game) { g.Body = b } }
func remote(r Remote) change        { return func(g *Game) { g.Remote = r } }
func quantum(q float64) change      { return func(g *Game) { g.Quantum = q } }
func inputLag(ticks int) change     { return func(g *Game) { g.InputLag = ticks } }
func rtt(d time.Duration) change    { return func(g *Game) { g.RTT = d } }
func buffer(d time.Duration) change { return func(g *Game) { g.Buffer = d } }
func smooth(d time.Duration) change { return func(g *Game) { g.Smoothing = d } }
func outage(d time.Duration) change { return func(g *Game) { g.Outage = d } }

func rates(ticks, snapshots, frames int) change {
	return func(g *Game) { g.TickRate, g.SnapshotRate, g.FrameRate = ticks, snapshots, frames }
}

func strafe(period time.Duration, wobble float64) change {
	return func(g *Game) { g.Hands, g.Period, g.Wobble = Strafe, period, wobble }
}
