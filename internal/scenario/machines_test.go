package scenario

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

func second(n float64) link.Time { return link.Time(n * float64(time.Second)) }

func TestKeysThatAreUnsetStayOutOfTheResults(t *testing.T) {
	resolved := string(planOf(t, `[[event]] | for = "1s" | link.preset = "unity/fiber"`).Resolved.JSON())
	for _, key := range strings.Fields("timeout rejoin packet_overhead entity_size cross_traffic device join_at leave_at hold random rebind server") {
		equal(t, key, strings.Contains(resolved, `"`+key+`"`), false)
	}
	equal(t, "input delays, which are the two peers'", strings.Count(resolved, "input_delay_ticks"), 2)
}

func TestPlayersJoinAndLeaveFromTheEndOfTheWarmUp(t *testing.T) {
	p := planOf(t, `device.input = "8ms" | [[player]] | name = "a" | [[player]] | name = "b" | count = 2 | join_at = "10s" | leave_at = "25s" | `+
		`device.display = "20ms" | [[variant]] | model = "naive"`)
	first, last := p.Players[0], p.Players[2]
	equal(t, "presence", []link.Time{first.JoinAt, first.LeaveAt, last.JoinAt, last.LeaveAt}, []link.Time{0, 0, second(12), second(27)})
	equal(t, "devices", []time.Duration{first.InputLag, first.DisplayLag, last.InputLag, last.DisplayLag}, []time.Duration{8 * ms, 0, 8 * ms, 20 * ms})
}

func TestEventsChangeTheServerAndNoPlayer(t *testing.T) {
	p := planOf(t, `[server] | tick_time = "4ms" | upload = "5Mbit" | host = "p2" | [[variant]] | model = "naive" | `+
		`[[event]] | at = "1s" | for = "2s" | server.tick_time = "25ms" | [[event]] | at = "2s" | for = "2s" | server.cross_traffic = "1Mbit" | `+
		`[[event]] | at = "9s" | for = "1s" | player = "server" | hitch = true`)
	with := func(tick time.Duration, cross int64) plan.ServerSettings {
		return plan.ServerSettings{TickTime: tick, Upload: link.Config{Rate: 5e6, Queue: 64000, CrossTraffic: cross}}
	}
	equal(t, "server", p.Server, plan.ServerMachine{
		ServerSettings: with(4*ms, 0), Host: new(1), Hitches: []plan.Period{{From: second(11), To: second(12)}},
		Changes: []plan.ServerChange{
			{At: second(3), ServerSettings: with(25*ms, 0)}, {At: second(4), ServerSettings: with(25*ms, 1e6)},
			{At: second(5), ServerSettings: with(4*ms, 1e6)}, {At: second(6), ServerSettings: with(4*ms, 0)},
		},
	})
	equal(t, "a player's hitches", p.Players[0].Hitches, nil)
}

func TestCrossTrafficWithNoBottleneckGetsAWarning(t *testing.T) {
	equal(t, "warnings", planOf(t, `link.cross_traffic = "1Mbit" | server.cross_traffic = "1Mbit"`).Warnings, []string{
		"cross_traffic has no effect on a link with no rate; set rate too.", "server.cross_traffic has no effect with no server.upload; set that too.",
	})
}

func TestAHoldOutlastsALaterPreset(t *testing.T) {
	p := planOf(t, `[[event]] | for = "2s" | player = "p1" | hold = true | [[event]] | at = "1s" | for = "2s" | link.preset = "unity/fiber"`)
	var holds []bool
	for _, change := range p.Players[0].Link.Down.Changes {
		holds = append(holds, change.Config.Hold)
	}
	equal(t, "holds", holds, []bool{true, true, false, false})
	equal(t, "the other player's changes", len(p.Players[1].Link.Up.Changes), 2)
}

func TestOracleS9ARandomEventStartsAsOftenAsItsMeanSays(t *testing.T) {
	const text = `duration = "1h" | [[event]] | for = "300ms" | every = "5s" | random = true | hitch = true | hold = true`
	p := planOf(t, text)
	for seed := range uint64(10) {
		drawn := p.ForSeed(seed)
		starts := slices.Collect(drawn.Events[0].Starts(time.Hour))
		long := 0
		for i, start := range starts {
			from := link.Time(p.Warmup + start)
			if drawn.Players[1].Hitches[i].From != from || drawn.Players[0].Link.Up.Changes[2*i].At != from {
				t.Fatalf("seed %d: start %d is not in the hitches and the links", seed, i)
			}
			if i > 0 && start-starts[i-1] > 5*time.Second {
				long++
			}
		}
		// A share of 1/e of exponential gaps is longer than their mean.
		if n := len(starts); n < 640 || n > 800 || long < n*30/100 || long > n*44/100 {
			t.Errorf("seed %d has %d starts, and %d gaps above the mean", seed, n, long)
		}
	}
	equal(t, "seed 5's link, drawn again", p.ForSeed(5).Players, planOf(t, text, "--seed 5").Players)
	equal(t, "another seed's is the same", slices.Equal(p.ForSeed(5).Players[0].Hitches, p.Players[0].Hitches), false)
}

func TestOnlyAUDPClientCanRebind(t *testing.T) {
	command := []string{"game"}
	for want, game := range map[string]plan.RealGame{
		"":               {Server: command, Client: command},
		"TCP connection": {Server: command, Client: command, TCP: true},
		"is the host":    {Host: command, Client: command},
		"peers know":     {Peer: command},
	} {
		s := must(build(`[[event]] | at = "1s" | every = "20s" | player = "p1" | rebind = true`))
		must(s.ForRealGame("game", game))
		p, err := s.Plan()
		if want == "" {
			equal(t, "rebinds", [][]link.Time{p.Players[0].Rebinds, p.Players[1].Rebinds}, [][]link.Time{{second(3), second(23)}, nil})
		} else if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestACommandThatPlaysNoVariantTakesWhatOneWouldRefuse(t *testing.T) {
	for _, text := range []string{`server.tick_time = "4ms"`, `[[event]] | rebind = true`} {
		s := must(build(text))
		_, refusal := s.Plan()
		s.PlayNoVariant()
		_, err := s.Plan()
		equal(t, text, [2]bool{refusal != nil, err != nil}, [2]bool{true, false})
	}
}
