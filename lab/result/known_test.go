package result

import "testing"

func TestAResultSaysWhatIsKnownOfIt(t *testing.T) {
	type known struct{ delay, speed, packets, stages, commonUnits bool }
	timed := Metrics{"input_delay_ms": {Spread: &Spread{N: 1, Mean: 5}}}
	untimed := Metrics{"input_delay_ms": {Spread: &Spread{}}}
	staged := map[string][]Stage{"input_delay_ms": {{Name: "to_screen", MeanMS: 5}}}
	for name, c := range map[string]struct {
		v    Variant
		want known
	}{
		"a built-in netcode with no samples": {Variant{Model: "naive", Metrics: untimed}, known{true, true, true, true, true}},
		"logs with no press timed":           {Variant{Model: "program", Metrics: untimed, Stages: staged}, known{}},
		"logs on separate clocks":            {Variant{Model: "program", Metrics: timed}, known{delay: true}},
		"logs on one clock":                  {Variant{Model: "program", Metrics: timed, Stages: staged}, known{delay: true, stages: true}},
		"a game that stands still":           {Variant{Model: "program", Metrics: Metrics{"game_speed": {}}}, known{speed: true}},
		"a playtest":                         {Variant{Model: "program", Links: []Link{{}}}, known{packets: true}},
	} {
		got := known{c.v.Knows("input_delay_ms"), c.v.Knows("game_speed"), c.v.KnowsPackets(), c.v.KnowsStages(), !c.v.OwnUnits()}
		if got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
