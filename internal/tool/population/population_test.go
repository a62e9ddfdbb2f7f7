package population

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/sheet"
)

func TestEachColumnBecomesTheLinkThatItMeans(t *testing.T) {
	// 10 ms on a round trip is 7.071 each way, and 90% of 90% get through.
	usual := map[string]string{"link.rtt": "40.500ms", "link.jitter": "7.071ms", "link.jitter_shape": "normal", "link.loss": "10.0000%"}
	for _, c := range []struct {
		text    string
		reading Reading
	}{
		{"rtt,jitter,loss_pct\n40.5,10,19\n", Reading{}},
		{"\ufeffMy players;2026\r\n\r\nPING (MS);Ping Jitter;Packet Loss\r\n;;\r\n40,5;10;19,0%\r\n", Reading{}},
		{"rtt_s,jitter,loss\n0.0405,0.01,0.19\n", Reading{Options: sheet.Options{Units: map[string]string{"loss": "fraction"}}}},
		{"rtt_seconds,jitter_ms_avg,loss_pct\n0.0405,10,19\n", Reading{}},
		{"rtt_ms,jitter,packet_loss_count,packets_sent\n40.5,10,38,200\n", Reading{}},
		{"rtt_ms,jitter,packets_lost,packets\n40.5,10,38,200\n", Reading{}},
		{"rtt_ms,jitter,win_loss_ratio,packet_loss_pct\n40.5,10,1.5,19\n", Reading{}},
		{"rtt_cnt,rtt_avg,rtt_std,fps_std,loss %\n1170,40.5,10,3,19\n", Reading{}},
		{"rtt,jitter,loss\n40.5,7.071,10\n", Reading{JitterAs: "one-way-sd", LossAs: "one-way"}},
		{"a,jitter,one_way_loss\n40.5,11.284,10\n", Reading{JitterAs: "difference", Options: sheet.Options{Columns: map[string]string{"rtt": "A"}}}},
	} {
		s, err := c.reading.Read(t.Context(), strings.NewReader(c.text))
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := s.linkOf(s.all[0]); !maps.Equal(got, usual) || len(s.LeftOut) > 0 {
			t.Errorf("%q gives %v, and leaves out %v", c.text, got, s.LeftOut)
		}
	}
}

func TestDoubtIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"rtt,loss\n40,0.02\n":                "--unit loss=",
		"rtt,loss_count\n40,12\n":            "--column sent=",
		"rtt,loss,packets_sent\n40,12,900\n": "--unit loss=count",
		"rtt,loss\n40,12\n50,300\n":          "--unit loss=count",
		"rtt,win_loss_ratio\n40,1.5\n":       "--column loss=none",
		"rtt_s,jitter\n0.04,3\n":             "--unit jitter=",
		"rtt,weight\n40,5,000\n50,300\n":     "line 2: it has 3 cells",
		"region,rtt\neu,40\nsat,>1000\n":     `line 3: ">1000"`,
		"rtt\n0.04\n0.05\n":                  "--unit rtt=s",
		"rtt_min,rtt_max\n40,50\n":           "--column rtt=",
		"region,score\neu,3\n":               "names a round trip",
		"rtt,region\n40,\"eu\n50,us\n60,a":   "quote is not closed",
	} {
		if _, err := (Reading{}).Read(t.Context(), strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func withColumn(role, name string) Reading {
	return Reading{Options: sheet.Options{Columns: map[string]string{role: name}}}
}

func TestACountThatMayBeAWeightIsAskedAbout(t *testing.T) {
	const rows = "\n35,700\n50,180\n210,120\n"
	check := func(o Reading, text string, total float64) {
		t.Helper()
		if s, err := o.Read(t.Context(), strings.NewReader(text)); err != nil || s.all[len(s.all)-1].weight != total {
			t.Errorf("%q: got %+v, %v; want weights that add up to %v", text, s, err, total)
		}
	}
	for _, heading := range []string{"players", "Active Users", "sessions", "COUNT(*)", "n", "player_count", "share (%)"} {
		_, err := Reading{}.Read(t.Context(), strings.NewReader("rtt,"+heading+rows))
		if err == nil || !strings.Contains(err.Error(), `line 3: "180"`) || !strings.Contains(err.Error(), "--column weight=2") {
			t.Errorf("%s: got %v", heading, err)
		}
		check(withColumn("weight", "2"), "rtt,"+heading+rows, 1000)
		check(withColumn("weight", "none"), "rtt,"+heading+rows, 3)
	}
	for _, heading := range []string{"player", "session_id", "ping_count", "players_in_match"} {
		check(Reading{}, "rtt,"+heading+rows, 3)
	}
	check(Reading{}, "rtt,players\n35,8\n50,8\n", 2)
	check(Reading{}, "rtt,players,weight\n35,8,5\n50,4,2\n", 7)
	check(Reading{By: []string{"players"}}, "rtt,players"+rows, 3)
}

func TestANumberThatMayMarkATimeoutIsAskedAbout(t *testing.T) {
	const measured = "rtt\n45\n41\n48\n40\n49\n42\n47\n43\n46\n44\n"
	for text, refused := range map[string]bool{
		"rtt\n40\n9999\n50\n":                       true,
		"rtt\n40\n999\n600\n":                       true,
		"rtt_s\n0.04\n9.999\n0.05\n":                true,
		"rtt\n40\n12345\n9999\n13456\n50\n60\n70\n": true,
		"rtt\n40\n65535\n50\n":                      true,
		measured + "5000\n":                         true,
		measured + "1500\n1500\n":                   true,
		measured + "5012\n":                         false,
		measured + "1700\n2000\n":                   false,
		"rtt\n40\n999\n1300\n":                      false,
		"rtt\n40\n1000\n50\n":                       false,
		"rtt_us\n4000\n9999\n5000\n":                false,
	} {
		_, err := Reading{}.Read(t.Context(), strings.NewReader(text))
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "--column status=none") {
			t.Errorf("%q: got %v", text, err)
		}
		if s, err := withColumn("status", "none").Read(t.Context(), strings.NewReader(text)); err != nil {
			t.Errorf("%q with the flag: got %+v, %v", text, s, err)
		}
	}
}

func TestUnusableRowsAreCounted(t *testing.T) {
	s, err := Reading{}.Read(t.Context(), strings.NewReader("rtt,weight\nn/a,1\n40,1\n-3,1\n50,0\nTotal,1\n"))
	if err != nil || s.Sessions != 1 || len(s.LeftOut) != 3 || s.LeftOut[0].Rows != 2 || s.LeftOut[0].Lines[0] != 2 {
		t.Fatalf("got %+v, %v", s, err)
	}
}

func TestTheIntervalHoldsWhenAMatchsPlayersShareOneFate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, truth := range []float64{50, 70, 99} {
		held := 0
		for range 1000 {
			var c count
			for range 200 {
				if 100*random.Float64() < truth {
					c.add(8, 8)
				} else {
					c.add(8, 0)
				}
			}
			if s := c.share(); *s.Low <= truth && truth <= *s.High {
				held++
			}
		}
		if held < 930 { // three standard errors under 950
			t.Errorf("at %g%%, %d of 1000 intervals hold it", truth, held)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("title\nrtt;jitter;loss %;weight\n40,5;3;1%;2\n;;\nx;1\n", false)
	f.Add("region,ping (s),one_way_loss,jitter_ms\neu,0.04,2,1\n\"u s\",90ms,0,\nTotal,1,1,1\n", true)
	f.Fuzz(func(t *testing.T, text string, grouped bool) {
		var reading Reading
		if grouped {
			reading.By = []string{"1"}
		}
		s, err := reading.Read(t.Context(), strings.NewReader(text))
		if err != nil {
			return
		}
		if _, err := json.Marshal(s.File); err != nil {
			t.Error(err)
		}
		for _, l := range pool(s.all).draw(rand.New(rand.NewPCG(1, 2)), 3, 1) {
			keys := s.linkOf(l.players[0])
			sc, _ := scenario.Parse("empty", nil)
			for key, value := range keys {
				if err := sc.Set(key, value); err != nil {
					t.Errorf("no scenario takes the link %v: %v", keys, err)
				}
			}
		}
	})
}

func TestATotalIsNoSessionAndASpellingNoGroup(t *testing.T) {
	s, err := Reading{By: []string{"where"}}.Read(t.Context(), strings.NewReader("where,rtt\nR\u00e9union,40\nre\u0301union,50\nTotal,90\n"))
	if err != nil || s.Sessions != 2 || len(s.Groups) != 1 || len(s.LeftOut) != 1 {
		t.Fatalf("got %+v, %v", s, err)
	}
}
