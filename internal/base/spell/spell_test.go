package spell

import (
	"strings"
	"testing"
)

func TestNearestFindsWhatWasMeant(t *testing.T) {
	valid := []string{"jitter_shape", "jitter", "no-report", "rtt", "loss", "unity/4g", "unity/DSL"}
	for typed, want := range map[string]string{
		"jiter":                       "jitter",
		"lsos":                        "loss",
		"banana":                      "",
		"--colour":                    "",
		"jitte":                       "jitter",
		"LOSS":                        "loss",
		"rt":                          "rtt",
		"4g":                          "unity/4g",
		"dsl":                         "unity/DSL",
		"shape":                       "jitter_shape",
		strings.Repeat("loss", 1<<18): "loss",
	} {
		if got := Nearest(typed, valid); got != want {
			t.Errorf("%.20q: got %q, want %q", typed, got, want)
		}
	}
}

func TestCheckListsOnlyAFewChoices(t *testing.T) {
	if err := Check("colour", "red", []string{"green", "red"}); err != nil {
		t.Error(err)
	}
	for valid, want := range map[string]string{
		"":                    `unknown colour "re\x1b"; there are none`,
		"blue green":          `unknown colour "re\x1b"; choose from blue, green`,
		"red":                 `unknown colour "re\x1b"; did you mean "red"?`,
		"green red":           `unknown colour "re\x1b"; did you mean "red"? (one of green, red)`,
		"a b c d f g h i red": `unknown colour "re\x1b"; did you mean "red"?`,
	} {
		if err := Check("colour", "re\x1b", strings.Fields(valid)); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
