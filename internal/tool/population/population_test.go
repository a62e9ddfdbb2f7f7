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
