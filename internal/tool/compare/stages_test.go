package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// staged returns results whose remote delay has stages, given as "name=ms".
func staged(model string, total float64, stages ...string) string {
	for i, stage := range stages {
		name, ms, _ := strings.Cut(stage, "=")
		stages[i] = fmt.Sprintf(`{"stage":%q,"mean_ms":%s}`, name, ms)
	}
	const form = `{"name":"a","model":%q,"metrics":{%s},"stages":{"remote_delay_ms":[%s]}}`
	return document(twoOnLAN, fmt.Sprintf(form, model, spread("remote_delay_ms", total), strings.Join(stages, ",")))
}

func TestStagesAreComparedOnlyWhereTheyMeanTheSame(t *testing.T) {
	playtest := staged("program", 220, "uplink=50", "to_screen=170")
	logs := staged("program", 220, "to_authority=50", "to_screen=170")
	builtIn := staged("naive", 150, "uplink=50", "interpolation=100")
	for _, c := range []struct {
		name, before, after string
		want                []string
		noted               bool
	}{
		{"two playtests", playtest, staged("program", 130, "uplink=50", "to_authority=10", "to_screen=70"), []string{"uplink 0", "to_authority 10", "to_screen -100"}, false},
		{"two sets of logs", logs, logs, []string{"to_authority 0", "to_screen 0"}, false},
		{"two built-ins", builtIn, staged("lockstep", 60, "input_delay=60"), []string{"uplink -50", "interpolation -100", "input_delay 60"}, false},
		{"a program and a built-in", builtIn, playtest, nil, true},
		{"a playtest and logs", playtest, logs, nil, true},
		{"a delay with no stages", logs, staged("program", 220), nil, false},
	} {
		result, err := compared(t, "", c.before, c.after)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range result.Pairs[0].Stages {
			got = append(got, fmt.Sprint(s.Stage, " ", *s.By))
		}
		noted := strings.Contains(strings.Join(result.Notes, " "), "stages are not compared")
		if !slices.Equal(got, c.want) || noted != c.noted {
			t.Errorf("%s: got %q and the notes %q", c.name, got, result.Notes)
		}
	}
}

func TestAStageThatWouldOverflowIsRefused(t *testing.T) {
	if _, err := decode(strings.NewReader(staged("program", 1, "to_screen=1e308"))); err == nil || !strings.Contains(err.Error(), "to_screen") {
		t.Errorf("got %v", err)
	}
}
