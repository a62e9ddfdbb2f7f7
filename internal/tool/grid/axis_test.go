package grid

import (
	"slices"
	"strings"
	"testing"
)

func TestValuesAreExactInTheirOwnUnit(t *testing.T) {
	for _, c := range []struct {
		list, values, unit string
		numbers            []float64
	}{
		{"0%..0.3%:0.1%", "0% 0.1% 0.2% 0.3%", "%", []float64{0, 0.1, 0.2, 0.3}},
		{"0 .. 100 ms : 50 ms", "0ms 50ms 100ms", "ms", []float64{0, 50, 100}},
		{"0.5s..1s:0.5s,2ms", "0.5s 1s 2ms", "ms", []float64{500, 1000, 2}},
		{"1Mbit, 500kbit/s", "1Mbit 500kbit/s", "kbit/s", []float64{1000, 500}},
		{"-1.5..1:1.5", "-1.5 0", "", []float64{-1.5, 0}},
		{"010..10:5", "10", "", []float64{10}},
		{"auto,0..20:10", "auto 0 10 20", "", nil},
	} {
		a, err := ParseAxis("k=" + c.list)
		if err != nil || strings.Join(a.Values, " ") != c.values || a.Unit != c.unit || !slices.Equal(a.Numbers, c.numbers) {
			t.Errorf("%s gives %+v, %v", c.list, a, err)
		}
	}
}

func TestABadListIsRefusedWithItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"k": "KEY=VALUES", "=1": "KEY=VALUES", "k=": "empty", "k=1,,2": "empty", "k=1..2": "no step", "k=1..2:0": "empty",
		"k=2..1:1": "backwards", "k=1ms..2%:1ms": "mixes units", "k=1..9ms:1ms": "mixes units", "k=a..b:c": "not a number",
		"k=1s,1000ms": "twice", "k=1..3:1,2": "twice", "k=0..9999999999:1": "10000000000 values",
	} {
		if _, err := ParseAxis(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}

func FuzzParseAxis(f *testing.F) {
	for _, text := range []string{"k=0ms..1ms:0.25ms", "k=a,b,1..3:1", "k=-1..+1:.5", "k=1%,nan"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := ParseAxis(text)
		if err != nil {
			return
		}
		again, err := ParseAxis(a.Key + "=" + strings.Join(a.Values, ","))
		if err != nil || !slices.Equal(again.Values, a.Values) || a.Numbers != nil && len(a.Numbers) != len(a.Values) {
			t.Errorf("%+v reads back as %+v, %v", a, again, err)
		}
	})
}
