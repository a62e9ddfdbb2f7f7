package runreport

import (
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

func explained() (*plan.Plan, *result.Results) {
	p, r := reporttest.Sample(2, plan.Naive, plan.Lockstep)
	p.Budgets = []plan.Budget{
		{Text: "rtt_ms <= 100", Figure: "rtt_ms", Limit: 100, Variant: "lockstep"},
		{Text: "stall_pct <= 5", Figure: "stall_pct", Limit: 5, Group: "eu"},
	}
	naive, lockstep := &r.Variants[0], &r.Variants[1]
	naive.Budgets = []result.Verdict{{Why: "needs peers"}}
	naive.Groups = []result.Subject{{Name: "eu", Metrics: naive.Metrics}, {Name: "us", Metrics: result.Metrics{"hit_agreement_pct": {Number: 87.5}}}}
	naive.Stages = map[string][]result.Stage{"input_delay_ms": {{Name: "uplink", MeanMS: 20}, {Name: "snapshot_wait", MeanMS: 30}}}
	naive.Spikes = []result.Spike{{Kind: "freeze_ms", Value: 250, AtSeconds: 10.5, Player: "p2", Cause: "<a lost packet>"}}
	naive.Server = &result.ServerLoad{OutKbps: 4321}
	lockstep.Budgets = []result.Verdict{{Value: new(100.004), Player: "p2", Met: new(false)}, {Value: new(1.0), Player: "p1", Met: new(true)}}
	for i, share := range []float64{90, 4, 2, 2, 1, 1} {
		lockstep.Stalls = append(lockstep.Stalls, result.Stall{WaitedFor: string(rune('a' + i)), SharePct: share})
	}
	lockstep.StallOrigins = []result.StallOrigin{{From: "server", To: "a", SharePct: 90}, {Machine: "b", SharePct: 10}}
	return p, r
}

func TestTerminalShowsGroupsStallsAndBudgets(t *testing.T) {
	const want = `
Groups
                round    input   remote    hits  hit behind    ticks      up    down    down
                 trip    delay    delay  agreed       cover  stalled    mean    mean    peak
variant  group     ms  mean ms  mean ms       %     mean ms        %  kbit/s  kbit/s  kbit/s
naive    eu       1.0     50.0     50.0     1.0        50.0        -     1.0     1.0     1.0
naive    us         -        -        -    87.5           -        -       -       -       -

Stalls
variant   ticks stalled  because of                                      began at
lockstep          1.00%  a 90.0%, b 4.0%, c 2.0%, d 2.0%, 2 others 2.0%
    server to a 90.0%, b's machine 10.0%

Budgets: 1 met, 1 missed
verdict  budget                 variant   worst player       value
MISSED   rtt_ms <= 100          lockstep  p2            100.004 ms
-        stall_pct <= 5 for eu  naive     -                      -  needs peers
met      stall_pct <= 5 for eu  lockstep  p1                 1.0 %
`
	var got strings.Builder
	p, r := explained()
	if err := Print(&got, p, r); err != nil || !strings.HasSuffix(got.String(), want) {
		t.Errorf("got %v and\n%s\nwant it to end in\n%s", err, &got, want)
	}
}

func TestPageAndChartSayWhy(t *testing.T) {
	p, r := explained()
	files := written(t, t.TempDir(), p, r)
	for name, wanted := range map[string][]string{
		"report.html": {"1 met, 1 missed", ">87.5<", "a 90.0%", ">4321.0<", "<td>20.0</td><td>30.0</td><td>50.0</td>", ">250.0 ms<", ">10.50 s<", "&lt;a lost packet&gt;"},
		"stages.svg":  {">uplink 20<", ">snapshot wait 30<"},
	} {
		for _, want := range wanted {
			if !strings.Contains(files[name], want) {
				t.Errorf("%s lacks %s", name, want)
			}
		}
	}
}
