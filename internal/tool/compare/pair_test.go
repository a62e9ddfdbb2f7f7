package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/verdict"
)

// seeded returns results of one variant on seed 1, with some more members.
func seeded(metrics, more string) string {
	return document(twoOnLAN, `{"name":"a","model":"naive","matches":[{"seed":1}],"metrics":{`+metrics+`}`+more+`}`)
}

func onlyPair(t *testing.T, before, after string) Pair {
	t.Helper()
	c, err := compared(t, "", before, after)
	if err != nil {
		t.Fatal(err)
	}
	return c.Pairs[0]
}

func TestWhatAPlayerFeelsComesBeforeItsCauses(t *testing.T) {
	p := onlyPair(t,
		seeded(spread("remote_delay_ms", 200)+`,"stall_pct":0,"down_kbps":50,"up_kbps":90,`+spread("own_error", 1), ""),
		seeded(spread("remote_delay_ms", 220)+`,"stall_pct":40,"down_kbps":100,"up_kbps":45`, ""))
	figures := func(changes []Change) (names []string) {
		for _, c := range changes {
			names = append(names, c.Figure)
		}
		return names
	}
	got := fmt.Sprint(figures(p.Moved(verdict.Worse)), figures(p.Moved(verdict.Better)), figures(p.Lost()))
	if want := "[down_kbps remote_delay_ms.mean stall_pct] [up_kbps] [own_error.mean]"; got != want {
		t.Errorf("worse, better and lost are %s, want %s", got, want)
	}
}

func TestAStageIsNamedForAFifthOfTheChange(t *testing.T) {
	delay := func(up, buffer float64) string {
		const stages = `,"stages":{"remote_delay_ms":[{"stage":"uplink","mean_ms":%v},{"stage":"interpolation","mean_ms":%v}]}`
		return seeded(spread("remote_delay_ms", up+buffer), fmt.Sprintf(stages, up, buffer))
	}
	for up, want := range map[float64][]string{70: {"interpolation", "uplink"}, 69: {"interpolation"}, 10: {"interpolation"}} {
		p := onlyPair(t, delay(50, 100), delay(up, 250-up))
		var got []string
		for _, s := range p.Blamed(p.Moved(verdict.Worse)[0]) {
			got = append(got, s.Stage)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with an uplink of %v: %q, want %q", up, got, want)
		}
	}
}

func TestOnePlayersLossIsFoundBehindAnUnchangedMean(t *testing.T) {
	players := func(p1, p2 float64) string {
		const both = `,"players":[{"name":"p1","metrics":{%s}},{"name":"p2","metrics":{%s}}]`
		return seeded(spread("input_delay_ms", 100), fmt.Sprintf(both, spread("input_delay_ms", p1), spread("input_delay_ms", p2)))
	}
	if got := onlyPair(t, players(100, 100), players(70, 130)).Players; len(got) != 1 || got[0].Player != "p2" || *got[0].By != 30 {
		t.Errorf("the losses are %+v", got)
	}
	otherSeed := strings.Replace(players(70, 130), `[{"seed":1}]`, `[{"seed":2}]`, 1)
	if got := onlyPair(t, players(100, 100), otherSeed).Players; len(got) != 0 {
		t.Errorf("on another seed the losses are %+v", got)
	}
}

func TestBudgetsFlawsAndRecoveriesThatTurned(t *testing.T) {
	const form = `,"budgets":[{"budget":"up_kbps <= 9","met":%v},{"budget":"up_kbps <= 9","met":%v},{"budget":"rtt_ms <= 9","met":false}],` +
		`"flaws":[{"measure":"game_speed"},{"measure":%q}],"events":[{"name":"outage","players_hit":["p1"],"recovery_ms":%s}]`
	p := onlyPair(t, seeded("", fmt.Sprintf(form, true, false, "frozen_pct", "200")), seeded("", fmt.Sprintf(form, false, true, "desync", "null")))
	var got []string
	for _, b := range p.Budgets {
		got = append(got, fmt.Sprint(b.Budget, " ", b.Verdict))
	}
	for _, f := range p.Flaws {
		got = append(got, fmt.Sprint(f.Measure, " ", f.Verdict))
	}
	for _, r := range p.Recoveries {
		got = append(got, fmt.Sprint(r.Event, " ", r.Verdict))
	}
	want := []string{"up_kbps <= 9 worse", "up_kbps <= 9 better", "game_speed alike", "desync worse", "frozen_pct better", "outage worse"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGameThatIsAlwaysFrozenDoesNotRecoverSooner(t *testing.T) {
	sound := seeded("", `,"events":[{"name":"outage","players_hit":["p1"],"recovery_ms":900}]`)
	frozen := seeded("", `,"events":[{"name":"outage","recovery_ms":0}],"flaws":[{"measure":"frozen_pct"}]`)
	for _, p := range []Pair{onlyPair(t, sound, frozen), onlyPair(t, frozen, sound)} {
		if p.Recoveries[0].Verdict != verdict.Alike {
			t.Errorf("the recovery is %+v", p.Recoveries[0])
		}
	}
}

func TestAFlawThatAnEarlyBaselineDidNotListIsNotNew(t *testing.T) {
	const frozen = `,"players":[{"name":"p1","metrics":{"frozen_pct":20}}]`
	p := onlyPair(t, seeded("", frozen), seeded("", frozen+`,"flaws":[{"measure":"frozen_pct"}]`))
	if len(p.Flaws) != 1 || p.Flaws[0].Verdict != verdict.Alike {
		t.Errorf("the flaws are %+v", p.Flaws)
	}
}

func TestAnotherTransportClockOrNetlabIsNoticed(t *testing.T) {
	game := func(more string) string {
		return strings.Replace(seeded("", `,"links":[{}]`+more), "naive", "program", 1)
	}
	by := func(version, results string) string { return `{"netlab":"` + version + `",` + results[1:] }
	over := func(transport string) string {
		return strings.Replace(seeded("", ""), `"game":`, `"variants":[{"name":"a","transport":"`+transport+`"}],"game":`, 1)
	}
	for _, c := range []struct{ before, after, want string }{
		{over("udp"), over("quic-stream"), "transport: udp → quic-stream"},
		{game(`,"clock":"real"`), game(`,"clock":"virtual"`), "clock: real → virtual"},
		{game(""), game(`,"clock":"virtual"`), ""},
		{by("v1", game("")), by("v2", game("")), "version: v1 → v2"},
		{by("v1", game("")), by("v1", game("")), ""},
		{game(""), by("v2", game("")), "version: not recorded → v2"},
		{seeded("", ""), by("v2", game("")), ""},
		{seeded("", ""), seeded("", `,"flaws":[]`), "version: an earlier netlab made run0"},
		{seeded(`"up_kbps":1`, ""), seeded(`"up_kbps":2`, ""), "version: the same scenario gave other figures"},
		{seeded(`"up_kbps":1`, ""), seeded(`"up_kbps":2`, `,"unrepeatable":true`), ""},
	} {
		result, _ := compared(t, "", c.before, c.after)
		got := ""
		for _, d := range result.Differences {
			got += d.Kind + ": " + d.Text
		}
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
