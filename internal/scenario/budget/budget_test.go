package budget

import (
	"math"
	"strings"
	"testing"
)

var limits = map[string]float64{
	"down_kbps <= 256": 256, "down_kbps<=256 kbit/s": 256, " input_delay_ms.p95\t<= 100ms ": 100,
	"hit_agreement_pct >= 99.5 %": 99.5, "game_speed >= .99": 0.99, "correction.n <= 1e3": 1000,
}

func TestValueMayCarryItsMeasuresUnit(t *testing.T) {
	for text, want := range limits {
		if b, err := Parse(text); err != nil || b.Limit != want || b.AtLeast != strings.Contains(text, ">") {
			t.Errorf("%q: got %+v, %v", text, b, err)
		}
	}
}

var mistakes = map[string]string{
	"":                           "MEASURE <= VALUE",
	"down_kbps < 256":            "MEASURE <= VALUE",
	"1 <= down_kbps <= 256":      "MEASURE <= VALUE",
	"down_kpbs <= 256":           `did you mean "down_kbps"`,
	"input_delay.p95 <= 9":       `did you mean "input_delay_ms"`,
	"input_delay_ms.p96 <= 9":    `did you mean "p95"`,
	"input_delay_ms <= 9":        "input_delay_ms.p95",
	"down_kbps.max <= 9":         "write down_kbps alone",
	"input_delay_ms.max <= 0.1s": `is "ms", not "s"`,
	"down_kbps <= 1Mbit":         `not "Mbit"`,
	"game_speed >= 99%":          "no unit",
	"input_delay_ms.n >= 5ms":    "no unit",
	"down_kbps <= 1,000":         "not a number",
	"down_kbps <= -1":            "not a number",
	"peeker_advantage_ms <= --1": "such as 150 or -0.5",
	"down_kbps <= NaN":           "not a number",
	"down_kbps <= 1e999":         "too large",
}

func TestMistakeNamesTheFix(t *testing.T) {
	for text, want := range mistakes {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range limits {
		f.Add(text)
	}
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(b.Text); err != nil || again != b || !(b.Limit >= 0) || math.IsInf(b.Limit, 0) {
			t.Fatalf("%+v read back as %+v, %v", b, again, err)
		}
	})
}
