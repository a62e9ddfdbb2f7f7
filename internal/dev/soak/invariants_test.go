package soak

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/replay"
)

func packetsAreConserved(v *match.Variant) error {
	for _, l := range v.Links {
		if l.Sent+l.Duplicated != l.Delivered+l.Lost+l.Overflowed+l.InFlight || l.InFlight < 0 {
			return fmt.Errorf("packets are not conserved: %+v", l)
		}
	}
	return nil
}

// meanStay returns how long a player was in the game at a time, within the measured time. Each end of a stay may cut a tick or a packet.
func meanStay(p *plan.Plan, v *match.Variant, player int) time.Duration {
	settings, metrics, end := p.Players[player], v.Players[player].Metrics, link.Time(p.Warmup+p.Duration)
	wanted := min(end, cmp.Or(settings.LeaveAt, end)).Sub(max(settings.JoinAt, link.Time(p.Warmup)))
	absent, _ := metrics.Get("absent_pct")
	stays, _ := metrics.Get("drops")
	return max(1, time.Duration(float64(wanted)*(1-absent/100)/(stays+1)))
}

// Ticks are due by the true time, so only a fast clock, steering, or ticks left over from the warm-up can pass a speed of 1.
func topSpeed(p *plan.Plan, v *match.Variant, player int) float64 {
	rate := 1 + float64(p.Players[player].DriftPPM)/1e6
	leftOver := 2/float64(p.Variants[0].TickRate) + 2/float64(p.Players[player].FrameRate) // in seconds
	if p.Variants[0].Buffered {
		rate, leftOver = 1.1*rate, leftOver+0.25
	}
	// Ticks fall due from the first frame, which may come late in the measured time.
	played := max(p.Warmup+p.Duration-latestStart(p, player), time.Second/time.Duration(p.Variants[0].TickRate))
	return rate * (1 + leftOver/min(meanStay(p, v, player), played).Seconds())
}

// Unless its phase is set, a clock starts within a tick or a frame, plus the gap between two packets.
func latestStart(p *plan.Plan, player int) time.Duration {
	if phase := p.Players[player].Phase; phase != nil {
		return *phase
	}
	v := p.Variants[0]
	slowest := min(v.TickRate, p.Players[player].FrameRate)
	if v.InputRate > 0 {
		return time.Second/time.Duration(v.InputRate) + time.Second/time.Duration(slowest)
	}
	return time.Second / time.Duration(slowest)
}

func noGameOutrunsItsClock(v *match.Variant, p *plan.Plan) error {
	for i, player := range v.Players {
		if speed, _ := player.Metrics.Get("game_speed"); speed > topSpeed(p, v, i) {
			return fmt.Errorf("game_speed of %s is %g, and its clock allows %g", player.Name, speed, topSpeed(p, v, i))
		}
	}
	return nil
}

func figuresArePossible(v *match.Variant) error {
	for _, player := range v.Players {
		for name, value := range player.Metrics {
			s := value.Spread
			id, _ := metric.Find(name)
			if value.Number < 0 && !metric.All[id].Signed || strings.HasSuffix(name, "_pct") && value.Number > 100 ||
				s != nil && !(0 <= s.Min && s.Min <= s.P50 && s.P50 <= s.P95 && s.P95 <= s.P99 && s.P99 <= s.Max && s.Min <= s.Mean && s.Mean <= s.Max) {
				return fmt.Errorf("%s of %s is impossible: %g %+v", name, player.Name, value.Number, s)
			}
		}
	}
	for delay, stages := range v.Stages {
		rest, _ := v.Metrics.Get(delay + ".mean")
		for _, stage := range stages {
			if rest -= stage.MeanMS; stage.MeanMS < 0 {
				return fmt.Errorf("a stage of %s is negative: %+v", delay, stages)
			}
		}
		if math.Abs(rest) > 1e-4 {
			return fmt.Errorf("the stages of %s miss its mean by %g", delay, rest)
		}
	}
	return nil
}

func buffersKeepTheirBounds(v *match.Variant, p *plan.Plan) error {
	var input, display time.Duration
	for _, player := range p.Players {
		input, display = max(input, player.InputLag), max(display, player.DisplayLag)
	}
	settings, longestDelay := p.Variants[0], millis(10*time.Second+input+display)
	tick := 1000 / float64(settings.TickRate)
	held := 2 * float64(settings.TicksPerPacket()-1) // the inputs of a packet, and the room for a lost one
	for name, bound := range map[string]float64{
		"pending_inputs.max":      20 * float64(settings.TickRate), // ten seconds, rounded up to a power of two
		"server_buffer_ticks.max": float64(max(0, settings.InputBufferTicks)) + held + 4 + 450/tick,
		"rollback_depth.max":      float64(settings.MaxPrediction),
		"rewind_ms.max":           float64(settings.MaxRewind.Milliseconds()),
		"input_delay_ms.max":      longestDelay,
		"remote_delay_ms.max":     longestDelay,
	} {
		if got, _ := v.Metrics.Get(name); got > bound {
			return fmt.Errorf("%s is %g, past its bound of %g", name, got, bound)
		}
	}
	return nil
}

// input_rate follows the tick clock. QUIC adds packets and bytes of its own.
func sendersKeepTheirLimits(v *match.Variant, p *plan.Plan) error {
	settings := p.Variants[0]
	if settings.Transport != plan.UDP {
		return nil
	}
	copies := 1.0
	if settings.Direct {
		copies = float64(len(p.Players) - 1)
	}
	if settings.Model.Peer() && p.HasAbsences(settings) {
		copies *= 2 // while peers agree on one who has gone, a notice goes with each packet
	}
	for i, player := range v.Players {
		if host := p.Server.Host; host != nil && *host == i {
			continue // a host's link carries the server's packets
		}
		bytes, _ := player.Metrics.Get("down_payload_kbps")
		packets, _ := player.Metrics.Get("down_pps")
		if size := bytes * 125 / packets; settings.SnapshotBudget > 0 && size > float64(settings.SnapshotBudget)*1.0001 {
			return fmt.Errorf("%s gets packets of %g bytes, past the snapshot budget", player.Name, size)
		}
		// The measured time cuts a packet at each end. A message of over 1,200 bytes is several packets.
		bytes, _ = player.Metrics.Get("up_payload_kbps")
		packets, _ = player.Metrics.Get("up_pps")
		most := copies*(float64(settings.InputRate)*topSpeed(p, v, i)+2/meanStay(p, v, i).Seconds()) + bytes*125/1000
		if settings.InputRate > 0 && packets > most {
			return fmt.Errorf("%s sends %g packets a second, and input_rate allows %g", player.Name, packets, most)
		}
	}
	return nil
}

func verdictsFollowTheFigures(v *match.Variant, p *plan.Plan) error {
	for i, b := range p.BudgetsOf(v.Name) {
		verdict := v.Budgets[i]
		if verdict.Why != "" {
			continue
		}
		var figures []float64
		for j, player := range v.Players {
			if value, ok := player.Metrics.Get(b.Figure); ok && b.Covers(p.Players[j]) {
				figures = append(figures, value)
			}
		}
		worst, met := slices.Max(figures), slices.Max(figures) <= b.Limit
		if b.AtLeast {
			worst, met = slices.Min(figures), slices.Min(figures) >= b.Limit
		}
		if *verdict.Value != worst || *verdict.Met != met {
			return fmt.Errorf("%q has the value %g and met = %v, but the players have %g", b.Text, *verdict.Value, *verdict.Met, figures)
		}
		if verdict.Low != nil && *verdict.Low > worst || verdict.High != nil && *verdict.High < worst {
			return fmt.Errorf("the interval of %q leaves out its value, %g", b.Text, worst)
		}
	}
	return nil
}

func blameAddsUp(v *match.Variant) error {
	var byPlayer, byOrigin int64
	for _, stall := range v.Stalls {
		byPlayer += stall.Ticks
	}
	for _, origin := range v.StallOrigins {
		byOrigin += origin.Ticks
	}
	if byPlayer != byOrigin {
		return fmt.Errorf("%d stalled ticks are blamed on players, and %d on links and machines", byPlayer, byOrigin)
	}
	for _, e := range v.Events {
		for _, hit := range e.Hits {
			if len(hit.Worst) == 0 || e.RecoveryMS != nil && (hit.RecoveryMS == nil || *hit.RecoveryMS < 0 || *hit.RecoveryMS > *e.RecoveryMS) {
				return fmt.Errorf("%s hit %s with no symptom, or was over before they recovered: %+v", e.Name, hit.Player, hit)
			}
		}
	}
	return nil
}

// historiesAgree also checks that the longest log, replayed offline, has the result's hash. A peer's bug is meant to break both.
func historiesAgree(ctx context.Context, v *match.Variant, p *plan.Plan, dir string) error {
	if settings := p.Variants[0]; settings.Model.Peer() && settings.Bug != plan.NoBug {
		return nil
	}
	for _, outcome := range v.Matches {
		if outcome.Desync != nil {
			return fmt.Errorf("desync: %+v", outcome.Desync)
		}
		logs, err := filepath.Glob(logPath(dir, outcome.Seed, "*"))
		if err != nil {
			return err
		}
		// A peer that times out after the measured time is in no figure, so any log may be that of the last who stayed.
		mayGoUnseen, matched := p.Variants[0].Model.Peer() && p.Variants[0].Timeout > 0, false
		var longest replay.Log
		for _, log := range logs {
			verdict, err := replay.Verify(ctx, log, replay.Options{})
			if err != nil || verdict.Difference != nil || verdict.Cut {
				return fmt.Errorf("the log %s does not verify: %+v, error %v", filepath.Base(log), verdict, err)
			}
			matched = matched || verdict.Hash == outcome.Hash
			if verdict.Ticks >= longest.Ticks && stayed(v, p, verdict.Machine) {
				longest = verdict.Log
			}
		}
		if longest.Machine != "" && longest.Hash != outcome.Hash && !(mayGoUnseen && matched) {
			return fmt.Errorf("the result's hash is %s, and the longest log is %+v", outcome.Hash, longest)
		}
	}
	return nil
}

// stayed reports whether a machine's history is the match's. A peer that goes may have confirmed ticks with inputs that nobody else got.
func stayed(v *match.Variant, p *plan.Plan, machine string) bool {
	i := slices.IndexFunc(p.Players, func(player plan.Player) bool { return player.Name == machine })
	if i < 0 {
		return true
	}
	drops, _ := v.Players[i].Metrics.Get("drops")
	return drops == 0 && p.Players[i].LeaveAt == 0
}
