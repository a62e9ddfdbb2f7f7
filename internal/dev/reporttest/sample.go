// Package reporttest makes up results for the tests of reports, and reads what a report wrote.
package reporttest

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/result"
)

// Sample makes up a plan and its results, with a variant for each model given.
// Every spread runs evenly from 0 to 100, and every number is 1.
func Sample(players int, models ...plan.Model) (*plan.Plan, *result.Results) {
	way := plan.Schedule{Base: link.Config{Delay: 60 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.07}}
	p := &plan.Plan{
		Title: "Sample", Duration: 30 * time.Second, Seeds: 1,
		Events: []plan.Event{{Name: "outage", At: 10 * time.Second, For: time.Second}},
	}
	for i := range players {
		p.Players = append(p.Players, plan.Player{Name: fmt.Sprint("p", i+1), Link: plan.Link{Up: way, Down: way}})
	}
	r := &result.Results{Format: 1, Scenario: json.RawMessage(`{"seed":1}`)}
	for _, model := range models {
		p.Variants = append(p.Variants, plan.Variant{Name: string(model), Model: model})
		r.Variants = append(r.Variants, sampleVariant(p, model))
	}
	return p, r
}

func sampleVariant(p *plan.Plan, model plan.Model) result.Variant {
	v := result.Variant{
		Name: string(model), Model: string(model), Metrics: result.Metrics{},
		Charts: result.Charts{Percentiles: map[string][]float64{}, Timelines: map[string][]result.Bucket{}},
	}
	spread := result.Spread{N: 1000, Mean: 50, P50: 50, P95: 95, P99: 99, Max: 100}
	for id, m := range metric.All {
		switch {
		case !model.Has(metric.ID(id)), metric.ID(id) == metric.ObjectError, metric.ID(id) == metric.Missing && !model.Traits().Outside:
		case m.Kind == metric.Spread:
			v.Metrics[m.Name] = result.Value{Spread: &spread}
			for i := range 201 {
				v.Charts.Percentiles[m.Name] = append(v.Charts.Percentiles[m.Name], float64(i)/2)
			}
		default:
			v.Metrics[m.Name] = result.Value{Number: 1}
		}
	}
	for _, id := range []metric.ID{
		metric.InputDelay, metric.RemoteDelay, metric.OwnError, metric.RemoteError, metric.GameSpeed, metric.UpKbps, metric.DownKbps,
	} {
		buckets := make([]result.Bucket, 300)
		for i := 1; i < len(buckets); i++ { // the first is a gap
			buckets[i] = result.Bucket{N: 2, Min: 0, Mean: float64(i % 7), Max: 9}
		}
		v.Charts.Timelines[metric.All[id].Name] = buckets
	}
	for _, player := range p.Players {
		v.Players = append(v.Players, result.Subject{Name: player.Name, Metrics: v.Metrics})
		v.Links = append(v.Links,
			result.Link{From: player.Name, To: plan.Server, Sent: 1000, Delivered: 1000, DelayMS: spread},
			result.Link{From: plan.Server, To: player.Name, Sent: 1000, Delivered: 1000, DelayMS: spread})
	}
	return v
}

// StageTimes has the time of each stage, in ms.
type StageTimes = map[metric.Stage]float64

// SplitDelay gives a variant a delay that is the sum of some stages.
func SplitDelay(v *result.Variant, id metric.ID, times StageTimes) {
	if v.Stages == nil {
		v.Stages = map[string][]result.Stage{}
	}
	name, total := metric.All[id].Name, 0.0
	for s := range metric.StageCount {
		if ms := times[s]; ms != 0 {
			v.Stages[name] = append(v.Stages[name], result.Stage{Name: metric.Stages[s].Name, MeanMS: ms})
			total += ms
		}
	}
	v.Metrics[name] = result.Value{Spread: &result.Spread{N: 100, Mean: total, P50: total, P95: total, P99: total, Max: total}}
}

// ProgramWith makes up a program with one delay, whose stages take the times given in ms.
func ProgramWith(id metric.ID, frameWait, uplink, toAuthority, downlink, toScreen float64) result.Variant {
	v := result.Variant{Name: "game", Model: string(plan.Program), Metrics: result.Metrics{}}
	SplitDelay(&v, id, StageTimes{
		metric.FrameWait: frameWait, metric.Uplink: uplink, metric.ToAuthority: toAuthority, metric.Downlink: downlink, metric.ToScreen: toScreen,
	})
	return v
}
