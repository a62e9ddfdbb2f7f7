package compare

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	released = "../../dev/promise/testdata/format1"
	twoOnLAN = `{"duration":"2s","warmup":"2s","seed":1,"seeds":1,"game":{"name":"arena"},"players":[{"count":2,"link":{"up":{"delay":"1ms"}}}]}`
)

func variant(name, metrics string) string {
	return fmt.Sprintf(`{"name":%q,"model":"naive","metrics":{%s}}`, name, metrics)
}

func spread(name string, v float64) string {
	return fmt.Sprintf(`%q:{"n":4,"mean":%v,"min":%[2]v,"p50":%[2]v,"p95":%[2]v,"p99":%[2]v,"max":%[2]v}`, name, v)
}

func document(scenario string, variants ...string) string {
	return `{"format":1,"scenario":` + scenario + `,"variants":[` + strings.Join(variants, ",") + `]}`
}

// compared takes rules with ";" between them.
func compared(t *testing.T, rules string, documents ...string) (*Comparison, error) {
	t.Helper()
	var all []*Results
	for i, text := range documents {
		r, err := decode(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		r.Path = fmt.Sprint("run", i)
		all = append(all, r)
	}
	var parsed []Rule
	for text := range strings.FieldsFuncSeq(rules, func(r rune) bool { return r == ';' }) {
		rule, err := ParseRule(text)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, rule)
	}
	return New(all, parsed)
}

func TestVerdicts(t *testing.T) {
	delay := func(ms, unseen float64) string {
		return spread("remote_delay_ms", ms) + fmt.Sprint(`,"remote_unseen_pct":`, unseen)
	}
	for _, c := range []struct{ name, before, after, rules, want, why string }{
		{"at the limit", `"up_kbps":1`, `"up_kbps":1.1`, "up_kbps +10%", "passed", ""},
		{"at the limit in units", `"up_kbps":1`, `"up_kbps":1.1`, "up_kbps +0.1kbit/s", "passed", ""},
		{"just beyond", `"up_kbps":1`, `"up_kbps":1.100001`, "up_kbps +10%", "failed", ""},
		{"the other way", `"up_kbps":100`, `"up_kbps":50`, "up_kbps +10%", "passed", ""},
		{"a fall", `"game_speed":1`, `"game_speed":0.98`, "game_speed -1%", "failed", ""},
		{"a rise from below 0", `"up_kbps":-10`, `"up_kbps":-5`, "up_kbps +40%", "failed", ""},
		{"units are not percent", delay(200, 0), delay(215, 0), "remote_delay_ms.p95 +10ms", "failed", ""},
		{"percent is not units", delay(200, 0), delay(215, 0), "remote_delay_ms.p95 +10%", "passed", ""},
		{"percent of a share", `"frozen_pct":2`, `"frozen_pct":3`, "frozen_pct +5%", "failed", "for points"},
		{"points of a share", `"frozen_pct":2`, `"frozen_pct":3`, "frozen_pct +5", "passed", ""},
		{"0 stays 0", `"frozen_pct":0`, `"frozen_pct":0`, "frozen_pct +0%", "passed", ""},
		{"up from 0", `"frozen_pct":0`, `"frozen_pct":0.01`, "frozen_pct +500%", "failed", "from 0"},
		{"up from 0 under a rule on falls", `"frozen_pct":0`, `"frozen_pct":1`, "frozen_pct -5%", "passed", ""},
		{"figure gone", delay(200, 0), ``, "remote_delay_ms.p95 +10%", "failed", "lack it"},
		{"samples gone", delay(200, 0), `"remote_delay_ms":{"n":0}`, "remote_delay_ms.p95 -10%", "failed", "lack it"},
		{"quicker but unseen", delay(200, 0), delay(150, 30), "remote_delay_ms.p95 +10%", "failed", "rose from 0 to 30"},
		{"a little more unseen", delay(200, 2), delay(150, 2.5), "remote_delay_ms.p95 +10%", "passed", "rose from 2 to 2.5"},
		{"unseen as before", delay(200, 30), delay(150, 30), "remote_delay_ms.p95 +10%", "passed", ""},
		{"unseen under its own rule", delay(200, 0), delay(150, 4), "remote_delay_ms.p95 +10%;remote_unseen_pct +5", "passed", "rose"},
		{"unseen under a rule on its fall", delay(200, 0), delay(150, 30), "remote_delay_ms.p95 +10%;remote_unseen_pct -5", "failed", "rose from 0 to 30"},
		{"closer but missing", spread("remote_error", 9), spread("remote_error", 1) + `,"missing_pct":50`, "remote_error.mean +1", "failed", "not drawn"},
		{"no result has it", ``, ``, "stall_pct +1", "refused", "none of the results has stall_pct"},
		{"only the later has it", ``, `"stall_pct":9`, "stall_pct +1", "refused", "the baseline, run0, has no stall_pct"},
		{"wrong unit", ``, ``, "rtt_ms +1s", "refused", `is "ms", not "s"`},
		{"two units", ``, ``, "rtt_ms +1ms%", "refused", "a number and %"},
		{"no statistic", ``, ``, "own_error +1%", "refused", "add a statistic"},
		{"no sign", ``, ``, "rtt_ms 10%", "refused", "with its sign"},
		{"misspelt", ``, ``, "rtt_m +1", "refused", `did you mean "rtt_ms"`},
	} {
		result, err := compared(t, c.rules, document(twoOnLAN, variant("a", c.before)), document(twoOnLAN, variant("b", c.after)))
		got, why := "refused", fmt.Sprint(err)
		if err == nil {
			got, why = "passed", result.Verdicts[0].Why
			if len(result.Failed()) > 0 {
				got = "failed"
			}
		}
		if got != c.want || !strings.Contains(why, c.why) || c.why == "" && why != "" {
			t.Errorf("%s: %s (%s), want %s (%s)", c.name, got, why, c.want, c.why)
		}
	}
}

func TestVariantsPairByNameAndAlwaysWithTheBaseline(t *testing.T) {
	rate := func(name string, kbps int) string { return variant(name, fmt.Sprint(`"up_kbps":`, kbps)) }
	base := document(twoOnLAN, rate("a", 100), rate("b", 10))
	c, err := compared(t, "up_kbps +10%", base,
		document(twoOnLAN, rate("new", 999), rate("b", 10), rate("a", 108)), document(twoOnLAN, rate("a", 116)))
	if err != nil {
		t.Fatal(err)
	}
	var failed []string
	for _, v := range c.Failed() {
		failed = append(failed, v.Results+" "+v.Variant)
	}
	if want := []string{"run2 a", "run2 b"}; !slices.Equal(failed, want) {
		t.Errorf("failed %q, want %q", failed, want)
	}
	if _, err := compared(t, "up_kbps +10%", base, document(twoOnLAN, rate("c", 1))); !strings.Contains(fmt.Sprint(err), "no variant of run1 (c) pairs") {
		t.Errorf("with no pair: %v", err)
	}
}

func TestConditions(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"count":2,`, `"count":1,"link":{"up":{"delay":"1ms"}}},{"name":"x","count":1,`, ""},
		{`"count":2,`, `"count":1,"link":{"up":{"delay":"9ms"}}},{"count":1,`, "links: up.delay 1ms → 9ms for 1 of 2 players"},
		{`"count":2`, `"count":3`, "players: 2 → 3 players"},
		{`"arena"`, `"duel","rounds":3`, "game: name arena → duel"},
		{`"duration":"2s"`, `"duration":"3s"`, "duration: duration 2s → 3s"},
		{`"seed":1`, `"seed":9007199254740993`, "seeds: seed 1 → 9007199254740993"},
		{`"seed":1`, `"seed":1,"events":[{"at":"1s"}]`, "events: 0 → 1 events"},
	} {
		result, _ := compared(t, "", document(twoOnLAN, variant("a", "")), document(strings.Replace(twoOnLAN, c.old, c.new, 1), variant("a", "")))
		got := ""
		for _, d := range result.Differences {
			got += d.Kind + ": " + d.Text
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestFilesThatAreNoResults(t *testing.T) {
	good := document(twoOnLAN, variant("a", spread("own_error", 1)+`,"rtt_ms":5`))
	for text, want := range map[string]string{
		"": "is empty", good[:40]: "cut short", "title = 1": "not JSON", "[1]": "not netlab's results", `{"format":1}`: "not netlab's results",
		`{"format":2,"variants":3}`: "later netlab", `{"format":1,"points":[]}`: "sweep", good + good: "goes on after",
		strings.Replace(good, `"p95":1,`, "", 1):                     "own_error.p95 is missing",
		strings.Replace(good, `"rtt_ms":5`, `"rtt_ms":null`, 1):      "rtt_ms is not a number",
		strings.Replace(good, `"count":2`, `"count":99999999999`, 1): "count",
		document(twoOnLAN, variant("a", ""), variant("a", "")):       "of its own",
	} {
		if _, err := decode(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := decode(strings.NewReader("\ufeff" + good + "\r\n")); err != nil {
		t.Errorf("with a byte order mark: %v", err)
	}
}

func TestTheReleasesResultsAreRead(t *testing.T) {
	r, err := Read(released)
	if err != nil {
		t.Fatal(err)
	}
	if p95, _ := r.Variants[0].Metrics.Get("remote_delay_ms.p95"); p95 != 235.519 || r.Variants[0].Charts.Timelines != nil {
		t.Errorf("p95 is %v, and the timelines are %v", p95, r.Variants[0].Charts.Timelines)
	}
}

const (
	timelineHeader = "variant,model,from_s,to_s,own_error.n,own_error.min,own_error.mean,own_error.max\n"
	firstSecond    = "'-a,naive,0,1,3,1,1,1\n"
	lastSecond     = "'-a,naive,1,2,1,5,5,5\n"
)

func TestOnlyTheResultsOwnTimelineIsUsed(t *testing.T) {
	for rows, buckets := range map[string]int{
		firstSecond + lastSecond: 2, lastSecond + firstSecond: 0, firstSecond: 0, "": 0,
		firstSecond + "'-a,naive,1,2,1,6,6,6\n": 0, firstSecond + "'-a,naive,1,2,1,5,5,NaN\n": 0,
	} {
		r, _ := decode(strings.NewReader(document(twoOnLAN, variant("-a", spread("own_error", 2)))))
		err := r.readTimelines(strings.NewReader(timelineHeader + rows))
		if got := len(r.Variants[0].Charts.Timelines["own_error"]); got != buckets || (err == nil) != (buckets > 0) {
			t.Errorf("%q: %d buckets and %v, want %d", rows, got, err, buckets)
		}
	}
}

func FuzzResults(f *testing.F) {
	const scenario = `{"duration":"2s","players":[{"name":"a","count":2,"link":{"down":{"loss":"1%"}}}],"events":[{"at":"1s"}],"param":{"a":1}}`
	const full = `{"name":"b","model":"lockstep","metrics":{"game_speed":1},"matches":[{"desync":{"tick":3}}],"notes":["n"],` +
		`"links":[{"from":"a1","to":"server"}],"stages":{"input_delay_ms":[{"stage":"frame_wait","mean_ms":9.483769}]}}`
	f.Add(document(scenario, full, variant("c", spread("input_delay_ms", 2))), "")
	f.Add(document(twoOnLAN, variant("-a", spread("own_error", 2))), timelineHeader+firstSecond+lastSecond)
	f.Add(seeded(spread("own_error", 2)+`,"frozen_pct":200`, `,"measured_s":2,"players":[{"name":"p1","metrics":{"frozen_pct":9},"cases":{"frozen_pct":5}}],`+
		`"budgets":[{"budget":"frozen_pct <= 1","met":false}],"events":[{"name":"e","players_hit":["p1"],"unfinished":1}],"doubts":["d"]`), "")
	f.Fuzz(func(t *testing.T, text, timeline string) {
		r, err := decode(strings.NewReader(text))
		if err != nil {
			return
		}
		_ = r.readTimelines(strings.NewReader(timeline))
		c, err := New([]*Results{r, new(*r)}, nil)
		if err != nil || len(c.Differences) > 0 || len(c.Pairs) != len(r.Variants) {
			t.Fatalf("results differ from themselves: %v, %+v", err, c)
		}
		// Only figures that differ have their intervals worked out.
		other, _ := decode(strings.NewReader(seeded(spread("own_error", 50)+`,"frozen_pct":50`, `,"players":[{"metrics":{"frozen_pct":1}}]`)))
		beside, _ := New([]*Results{other, r}, nil)
		if _, err := json.Marshal([]*Comparison{c, beside}); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzParseRule(f *testing.F) {
	f.Add("remote_delay_ms.p95 +10%")
	f.Add("down_kbps-2.5 kbit/s")
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := ParseRule(text)
		if err != nil {
			return
		}
		again, err := ParseRule(rule.Text)
		if err != nil || again != rule || rule.brokenBy(Change{By: new(0.0), Pct: new(0.0)}) {
			t.Fatalf("%+v reads back as %+v (%v), or fails with no change", rule, again, err)
		}
	})
}

func TestAFlawIsPassedOn(t *testing.T) {
	const frozen = `{"name":"a","metrics":{},"flaws":[{"measure":"frozen_pct","player":"p2","value":12.5,"limit":5}]}`
	c, err := compared(t, "", document(twoOnLAN, variant("a", "")), document(twoOnLAN, frozen))
	if err != nil {
		t.Fatal(err)
	}
	if len(c.Notes) != 1 || !strings.Contains(c.Notes[0], "12.5% of p2's frames are frozen") {
		t.Errorf("the notes are %q", c.Notes)
	}
}
