package population

import "testing"

func TestARivalsIntervalReachesThatOfTheHighestShare(t *testing.T) {
	variant := func(name string, low, ok, high float64) Variant {
		return Variant{Name: name, Share: Share{Players: 1, OK: &ok, Low: &low, High: &high}}
	}
	r := Results{Points: []Point{
		{Set: map[string]string{"k": "1"}, Variants: []Variant{{Name: "unjudged"}, variant("a", 60, 70, 80), variant("b", 60, 70, 79.99)}},
		{Set: map[string]string{"k": "2"}, Variants: []Variant{variant("a", 80, 90, 95), variant("b", 85, 90, 99)}},
	}}
	choice, found := r.Choose()
	got := choice.Best.Name + choice.Best.Set["k"] + " against"
	for _, rival := range choice.Rivals {
		got += " " + rival.Name + rival.Set["k"]
	}
	if want := "a2 against a1 b2"; !found || got != want || choice.Judged != 4 {
		t.Errorf("got %s among %d, want %s among 4", got, choice.Judged, want)
	}
	r.Points = []Point{{Variants: []Variant{{Name: "unjudged"}}}}
	if _, found := r.Choose(); found {
		t.Error("a variant with no share was chosen")
	}
}
