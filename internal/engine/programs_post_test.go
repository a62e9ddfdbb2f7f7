package engine

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// playPeers plays three peers for a second, on links of 50 ms each way.
func playPeers(t *testing.T, route string, kind ...string) (*tally.Tally, error) {
	p := planOf(t, "warmup = '0s'\nduration = '1s'\nplayers = 3\nclock.phase = '0s'\nlink.rtt = '100ms'\n[[variant]]\nmodel = 'rollback'\nroute = '"+route+"'")
	v := &p.Variants[0]
	v.Name, v.Model, v.Command = "mine", plan.PeerProgram, append([]string{os.Args[0], "be"}, kind...)
	v.OwnInputDelays = map[int]int{2: plan.Auto}
	played, err := Play(t.Context(), &Job{Plan: p, Seed: 1, Progress: func(time.Duration) {}}, nil)
	if err != nil {
		return nil, err
	}
	return played.Tally, nil
}

func TestAPeersMessageCrossesTheRoutesLinksAndCostsItsBytes(t *testing.T) {
	for route, want := range map[string]struct {
		frame int
		// up is the packets and bytes that p1 sends.
		up [2]int64
	}{
		"relay":  {6, [2]int64{2, 28 + 3 + 28 + 4}},
		"direct": {3, [2]int64{3, 28 + 3 + 2*(28+4)}},
	} {
		dir := t.TempDir()
		figures, err := playPeers(t, route, "greets", dir)
		if err != nil {
			t.Fatal(err)
		}
		for name, texts := range map[string][]string{"p1": nil, "p2": {"p1: both"}, "p3": {"p1: one", "p1: both"}} {
			hello, frames := logsOf(t, dir, name)
			var got []string
			for i, frame := range frames {
				for _, m := range frame.Messages {
					got = append(got, m.From+": "+*m.Text)
					if i != want.frame {
						t.Errorf("%s: %s gets a message in frame %d, want %d", route, name, i, want.frame)
					}
				}
			}
			delay := map[string]string{"p1": "2", "p2": "2", "p3": `"auto"`}[name]
			settings := `"route":"` + route + `","input_delay_ticks":` + delay + `,"max_prediction":7,"time_sync":true}`
			if !slices.Equal(got, texts) || !strings.HasSuffix(hello, settings) {
				t.Errorf("%s: %s gets %q after %s, want %q after %s", route, name, got, hello, texts, settings)
			}
		}
		p1, p3 := &figures.Players[0], &figures.Players[2]
		if up := [2]int64{p1[metric.UpPPS].Sum, p1[metric.UpKbps].Sum}; up != want.up || p3[metric.DownKbps].Sum != 28+3+28+4 {
			t.Errorf("%s: p1 sends %d packets and bytes, and p3 gets %d bytes; want %d and 63", route, up, p3[metric.DownKbps].Sum, want.up)
		}
		if _, err := os.Stat(dir + "/server"); err == nil {
			t.Errorf("%s: a server was started", route)
		}
	}
}

func TestAPeerSendsOnlyToTheOthers(t *testing.T) {
	for to, want := range map[string]string{"server": "peers have none", "p2": "itself", "p4": "they are p1, p2, p3"} {
		_, err := playPeers(t, "relay", "greets and prints", `netlab: {"send": [{"to": "`+to+`", "text": ""}]}`)
		wantFault(t, err, want, "p2, frame 5")
	}
}
