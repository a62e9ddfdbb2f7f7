package population

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func between(low, ok, high float64) Share { return Share{Players: 1, OK: &ok, Low: &low, High: &high} }

func limitOf(millis, letIn float64, content Share) Limit {
	return Limit{Millis: millis, Admission: newAdmission(letIn, content)}
}

func limited(name string, content Share, limits ...Limit) Variant {
	v := Variant{Name: name, Share: content, Limits: limits}
	v.markWorthSetting()
	return v
}

func TestServedIsOfAllThePlayers(t *testing.T) {
	a := newAdmission(80, between(50, 75, 90))
	if s := a.ServedShare(); *a.Served != 60 || *s.Low != 40 || *s.High != 72 {
		t.Errorf("three quarters of 80%% are %v%%, from %v to %v", *a.Served, *s.Low, *s.High)
	}
	if nobody, unknown := newAdmission(0, Share{}), newAdmission(1, Share{}); *nobody.Served != 0 || unknown.Served != nil {
		t.Errorf("with nobody let in %v are served, and with nobody judged %v", *nobody.Served, unknown.Served)
	}
}

func TestALimitIsWorthSettingIfItClearlyServesMore(t *testing.T) {
	all := between(95, 100, 100)
	for name, c := range map[string]struct {
		limits          []Limit
		worth, tooClose float64
	}{
		"just clear":                   {[]Limit{limitOf(50, 50, between(90.02, 96, 100))}, 50, 0},
		"the intervals meet":           {[]Limit{limitOf(50, 50, between(90, 96, 100))}, 0, 50},
		"as many as with none":         {[]Limit{limitOf(50, 40, all)}, 0, 0},
		"all content, but few let in":  {[]Limit{limitOf(20, 30, all)}, 0, 0},
		"the one that serves most":     {[]Limit{limitOf(50, 60, all), limitOf(80, 70, all), limitOf(99, 90, between(65, 70, 75))}, 80, 0},
		"the looser of two equals":     {[]Limit{limitOf(50, 60, all), limitOf(80, 80, between(70, 75, 80))}, 80, 0},
		"a clear gain before a chance": {[]Limit{limitOf(50, 50, all), limitOf(80, 80, between(40, 75, 90))}, 50, 0},
		"it shuts out nobody":          {[]Limit{limitOf(900, 100, between(50, 55, 60))}, 0, 0},
		"nobody was judged":            {[]Limit{limitOf(50, 50, Share{})}, 0, 0},
	} {
		v := limited("", between(35, 40, 45), c.limits...)
		worth, _ := v.LimitWorthSetting()
		tooClose, _ := v.LimitTooCloseToCall()
		if worth.Millis != c.worth || tooClose.Millis != c.tooClose {
			t.Errorf("%s: %v is worth setting and %v too close, want %v and %v", name, worth.Millis, tooClose.Millis, c.worth, c.tooClose)
		}
	}
}

func TestStoredSharesOfAStalledGameNameNoLimit(t *testing.T) {
	v := Variant{Share: between(35, 40, 45), Stalled: 1, Limits: []Limit{limitOf(50, 70, between(95, 100, 100))}}
	v.markWorthSetting()
	if _, tooClose := v.LimitTooCloseToCall(); tooClose || v.Limits[0].WorthSetting {
		t.Errorf("got %+v", v.Limits[0])
	}
}

func TestALimitCanPutAnotherVariantAhead(t *testing.T) {
	for letIn, overtaken := range map[float64]bool{60: false, 60.1: true} {
		r := Results{Points: []Point{{Variants: []Variant{
			limited("best", between(45, 50, 55), limitOf(50, 60, between(95, 100, 100))),
			limited("weak", between(5, 10, 15), limitOf(50, 30, between(95, 100, 100))),
			limited("peers", between(15, 20, 25), limitOf(50, letIn, between(95, 100, 100))),
			limited("no gain", between(15, 20, 25), limitOf(50, 20, between(95, 100, 100))),
		}}}}
		if c, _ := r.Choose(); c.Best.Name != "best" || len(c.Limited) != 2 || c.Limited[0].Name != "peers" || c.Overtaken != overtaken {
			t.Errorf("with %v%% served: %+v", letIn, c)
		}
	}
}

func TestALimitsEffectsOnEachGroup(t *testing.T) {
	var v Variant
	var l Limit
	for i, letIn := range []float64{100, 45.01, 45, 35, 34.99, 0} {
		v.Groups = append(v.Groups, Group{Share: between(35, 40, 45)})
		l.Groups = append(l.Groups, LimitGroup{fmt.Sprint(letIn), newAdmission(letIn, between(100, 100, 100))})
		v.Groups[i].Name = l.Groups[i].Name
	}
	names := func(groups []GroupChange) (names []string) {
		for _, g := range groups {
			names = append(names, g.Name)
		}
		return names
	}
	e := v.EffectsOf(l)
	if got := fmt.Sprint(names(e.ShutOut), names(e.Gain), names(e.Lose)); got != "[0 34.99 35 45 45.01] [100 45.01] [0 34.99]" {
		t.Errorf("shut out, gaining and losing: %s", got)
	}
}

func TestAGroupIsLetInByWeight(t *testing.T) {
	const file = "where,rtt,weight\nus,200,3\neu,30,6\nasia,250,5\nus,50,1\neu,60,2\n"
	all := pool(must(Reading{By: []string{"where"}}.Read(t.Context(), strings.NewReader(file))).all)
	if got := all.groupsWithin(all.upTo(50), 3); !slices.Equal(got, []float64{25, 75, 0}) {
		t.Errorf("50 ms lets in %v%% of us, eu and asia", got)
	}
}

func TestTheWorstGroupIsClearlyBelowAnother(t *testing.T) {
	good := between(80, 85, 90)
	for want, shares := range map[string][]Share{
		"1 against []":  {good, between(60, 70, 79.99), {}},
		"none":          {good, between(60, 70, 80), {}},
		"2 against [1]": {good, between(50, 60, 70), between(40, 50, 60)},
		"1 against [2]": {good, between(50, 60, 70), between(0, 0, 85)}, // the last was seldom drawn
	} {
		var v Variant
		for i, s := range shares {
			v.Groups = append(v.Groups, Group{GroupSize{Name: fmt.Sprint(i)}, s})
		}
		got := "none"
		if worst, found := v.WorstGroup(); found {
			var rivals []string
			for _, g := range worst.Rivals {
				rivals = append(rivals, g.Name)
			}
			got = fmt.Sprint(worst.Name, " against ", rivals)
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheAdvisedMatchesGrowAsTheGainShrinks(t *testing.T) {
	c := Candidate{Variant: Variant{Share: between(60, 70, 80)}, Matches: 100}
	for served, want := range map[float64]int{80: 800, 75: 3200, 71: 0} {
		if got := c.MatchesToSettle(limitOf(50, 100, between(served-10, served, served+10))); got != want {
			t.Errorf("for %v%%: %d matches, want %d", served, got, want)
		}
	}
}
