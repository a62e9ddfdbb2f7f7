package runreport

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

func TestOnlyVariantsWhoseTicksDoNotFitAreNamed(t *testing.T) {
	p := &plan.Plan{Variants: []plan.Variant{{Name: "fits", TickRate: 40}, {Name: "overloaded", TickRate: 41}}}
	if got := (opening{plan: p}).tickTimePoints(); got != nil {
		t.Errorf("a perfect server gets %q", got)
	}
	p.Server.Changes = []plan.ServerChange{{ServerSettings: plan.ServerSettings{TickTime: 25 * time.Millisecond}}}
	got := fmt.Sprint(opening{plan: p}.tickTimePoints())
	if !strings.Contains(got, "40 a second. overloaded needs") {
		t.Errorf("got %s", got)
	}
}

func TestTheHostIsSetBesideTheGuestWhoWaitsLongest(t *testing.T) {
	var v result.Variant
	for i, delay := range []float64{200, 150, 230, 210} {
		metrics := result.Metrics{"remote_delay_ms": {Spread: &result.Spread{N: 9, Mean: delay}}}
		v.Players = append(v.Players, result.Subject{Name: fmt.Sprint("p", i+1), Metrics: metrics})
	}
	o := opening{plan: &plan.Plan{Server: plan.ServerMachine{Host: new(1)}}, results: &result.Results{Variants: []result.Variant{v}}}
	if got := fmt.Sprint(o.hostPoints()); !strings.Contains(got, "host, p2") || !strings.Contains(got, "150 ms, where p3 waits 230") {
		t.Errorf("got %s", got)
	}
}
