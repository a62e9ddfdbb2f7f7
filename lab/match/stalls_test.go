package match_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/match"
)

func TestAStallIsBlamedWhereItBegan(t *testing.T) {
	const (
		four   = "players = 4\n[link]\nrtt = \"40ms\"\n"
		direct = "[netcode]\nroute = \"direct\"\n"
		event  = "[[event]]\nat = \"10s\"\nfor = \"500ms\"\nplayer = \"p2\"\n"
		named  = "[link]\nrtt = \"20ms\"\n[[player]]\nname = \"a\"\ncount = 3\n[[player]]\nname = \"p2\"\n"
		fixed  = "[netcode]\ninput_delay_ticks = 3\ntime_sync = false\n"
	)
	type place struct{ machine, from, to string }
	for name, c := range map[string]struct {
		text string
		want place
	}{
		"dead uplink":      {four + event + `link.up.loss = "100%"`, place{from: "p2", to: "server"}},
		"dead downlink":    {four + event + `link.down.loss = "100%"`, place{from: "server", to: "p2"}},
		"dead for good":    {four + strings.Replace(event, "500ms", "60s", 1) + `link.down.loss = "100%"`, place{from: "server", to: "p2"}},
		"slow spell":       {four + event + `link.down.delay = "400ms"`, place{from: "server", to: "p2"}},
		"hitch":            {four + event + "hitch = true", place{machine: "p2"}},
		"hitch, direct":    {four + direct + event + "hitch = true", place{machine: "p2"}},
		"bursts":           {named + `link.down = { loss = "20%", burst = "300ms" }`, place{from: "server", to: "p2"}},
		"long uplink":      {fixed + named + `link.up.delay = "400ms"`, place{from: "p2", to: "server"}},
		"slow clock":       {fixed + named + "clock.drift_ppm = -50000", place{machine: "p2"}},
		"late start":       {fixed + named + `clock.phase = "4s"`, place{machine: "p2"}},
		"direct, backward": {"players = 2\n" + direct + "[link]\nrtt = \"20ms\"\ndown = { loss = \"20%\", burst = \"300ms\" }", place{from: "p2", to: "p1"}},
	} {
		for _, model := range []string{"lockstep", "rollback"} {
			v := play(t, model, c.text, "seeds", 2)
			if len(v.StallOrigins) == 0 {
				t.Errorf("%s, %s: no stalls", name, model)
				continue
			}
			origin, player := v.StallOrigins[0], v.Stalls[0]
			if (place{origin.Machine, origin.From, origin.To}) != c.want || origin.SharePct < 95 || player.WaitedFor != "p2" {
				t.Errorf("%s, %s: got %+v and %+v", name, model, v.StallOrigins, v.Stalls)
			}
		}
	}
}

func TestOnDirectRoutesThePlayerWhomAnEventStrikesIsBlamed(t *testing.T) {
	const text = "players = 4\nduration = \"6s\"\n[link]\nrtt = \"40ms\"\n[netcode]\nroute = \"direct\"\n" +
		"[[event]]\nat = \"1s\"\nfor = \"3s\"\nplayer = \"p2\"\n"
	for _, way := range []string{"link.down.", "link.up.", "link."} {
		for _, trouble := range []string{`loss = "100%"`, `loss = "80%"`, `delay = "400ms"`} {
			for _, model := range []string{"lockstep", "rollback"} {
				v := play(t, model, text+way+trouble, "seeds", 2)
				if len(v.Stalls) == 0 || v.Stalls[0].WaitedFor != "p2" || v.Stalls[0].SharePct < 95 {
					t.Errorf("%s%s, %s: got %+v", way, trouble, model, v.Stalls)
				}
			}
		}
	}
}

func TestPeersInStepShareTheStallsOfEqualLinks(t *testing.T) {
	v := play(t, "lockstep", "[clock]\nphase = \"0ms\"\n", "players", 4, "link.rtt", "100ms", "input_delay_ticks", 2, "seeds", 4)
	var sum float64
	for _, s := range v.Stalls {
		sum += s.SharePct
	}
	if len(v.Stalls) != 4 || v.Stalls[0].SharePct > 25+binomial(0.25, 4*4*300) || sum < 99.999 || sum > 100.001 {
		t.Errorf("got %+v", v.Stalls)
	}
}

func TestLatenessIsAgainstTheLinkInForce(t *testing.T) {
	m, err := match.New(scenario(t, "", "link.rtt", "20ms"), "naive", 1, match.Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(m.Advance(10*time.Second), m.SetLinks(scenario(t, "", "link.rtt", "200ms"))); err != nil {
		t.Fatal(err)
	}
	v, err := m.Finish()
	if err != nil || len(v.Spikes) == 0 {
		t.Fatal(err, v.Spikes)
	}
	for _, s := range v.Spikes {
		if strings.Contains(s.Cause, "and not") {
			t.Errorf("a packet that took the link's delay is blamed: %+v", s)
		}
	}
}

func TestSlowClocksMakeASlowGame(t *testing.T) {
	each(t, models, func(t *testing.T, model string) {
		wantNear(t, play(t, model, "", "clock.drift_ppm", -100_000, "link.rtt", "50ms").Metrics, "game_speed", 0.9, 0.001)
	})
}

func TestAHarmlessLateStartIsNotBlamedForAnothersJitter(t *testing.T) {
	const text = "[link]\nrtt = \"20ms\"\n[netcode]\ninput_delay_ticks = 12\ntime_sync = false\n" +
		"[[player]]\nname = \"late\"\nclock.phase = \"140ms\"\n[[player]]\nname = \"rough\"\nlink.down.jitter = \"80ms\"\n"
	if stalls := play(t, "lockstep", text, "warmup", "0s", "seeds", 4).Stalls; len(stalls) == 0 || stalls[0].WaitedFor != "rough" || stalls[0].SharePct < 90 {
		t.Errorf("got %+v", stalls)
	}
}

func TestStallsThatOnlySlowFramesCauseAreBlamedOnThatMachine(t *testing.T) {
	const text = "frame_rate = 144\nseeds = 3\n[link]\nrtt = \"40ms\"\njitter = \"2ms\"\n[netcode]\ninput_delay_ticks = 3\n" +
		"[[player]]\nname = \"a\"\ncount = 3\n[[player]]\nname = \"b\"\n"
	wantNear(t, play(t, "lockstep", text).Metrics, "stall_pct", 0, 0)
	if origins := play(t, "lockstep", text+"frame_rate = 30").StallOrigins; len(origins) == 0 || origins[0].Machine != "b" || origins[0].SharePct < 90 {
		t.Errorf("got %+v", origins)
	}
}
