package runreport

import (
	"fmt"

	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

func doubtPoints(r *result.Results) (points []string) {
	for _, v := range r.Variants {
		for _, doubt := range v.Doubts {
			points = append(points, "No verdict on "+v.Name+". "+doubt)
		}
	}
	return points
}

// flawPoints tells each variant's gravest flaw as a finding.
func flawPoints(variants ...result.Variant) (points []string) {
	const mostFlaws = 5
	var said sharing
	var flattered []string
	flawed := 0
	for _, v := range variants {
		if len(v.Flaws) == 0 {
			continue
		}
		flawed++
		text := words.GravestFlaw(v.Flaws) + flawDetails(v)
		if verdict.FlawedByChance(&v) {
			text += ". This flaw is so near its limit that it could be chance"
		}
		said.add(text, v.Name)
		if len(verdict.Flattering(v.Flaws)) > 0 {
			flattered = append(flattered, v.Name)
		}
	}
	for _, text := range firstOf(said.texts, mostFlaws) {
		points = append(points, doing(said.names[text], "has", "each have")+" a flaw: "+text+".")
	}
	var rest []string
	for _, text := range said.texts[len(points):] {
		rest = append(rest, said.names[text]...)
	}
	if rest != nil {
		points = append(points, doing(rest, "has", "each have")+" a flaw too.")
	}
	switch {
	case flattered == nil:
	case len(flattered) == flawed:
		points[len(points)-1] += " A flaw flatters a game's other figures."
	default:
		points[len(points)-1] += " In " + words.Listed(flattered) + ", a flaw flatters the other figures."
	}
	return points
}

// flawDetails says whom a game waits for and how long it stands still, if that is its flaw.
func flawDetails(v result.Variant) (details string) {
	if verdict.Desynced(v.Flaws) || v.Flaws[0].Measure != "game_speed" && v.Flaws[0].Measure != "frozen_pct" {
		return ""
	}
	if len(v.Stalls) > 0 && v.Stalls[0].SharePct > 50 {
		details = fmt.Sprintf(", and %.0f%% of the waiting is for %s", v.Stalls[0].SharePct, v.Stalls[0].WaitedFor)
	}
	for _, spike := range v.Spikes {
		if spike.Kind == freezeSymptom.name { // the worst comes first
			return details + ". The longest freeze is " + words.Decimal(spike.Value, 0) + " ms"
		}
	}
	return details
}
