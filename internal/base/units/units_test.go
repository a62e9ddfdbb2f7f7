package units

import (
	"strings"
	"testing"
	"time"
)

func check[T comparable](t *testing.T, parse func(string) (T, error), good map[string]T, bad map[string]string) {
	t.Helper()
	for text, want := range good {
		if got, err := parse(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range bad {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestTimesNeedTheirUnit(t *testing.T) {
	check(t, ParseTime,
		map[string]time.Duration{"0": 0, "120 ms": 120e6, "0.1ms": 1e5, "1m30s": 90e9, "5 min": 300e9},
		map[string]string{"120": `"120ms"`, "1 2ms": "not a time", "": "not a time", "9999999999h": "not a time"})
}

func TestBareSharesAreAmbiguous(t *testing.T) {
	check(t, ParseShare,
		map[string]float64{"0": 0, "2 %": 0.02, "7%": 0.07, "100%": 1, "0.001%": 1e-5},
		map[string]string{"2": `"2%"`, "0.02": `"2%" or "0.02%"`, "NaN%": "not a percentage", "1,5%": "not a percentage"})
}

func TestRatesAreBitsAndSizesAreBytes(t *testing.T) {
	check(t, ParseRate,
		map[string]int64{"0": 0, "1 Mbit/s": 1e6, "1.5Mbps": 1.5e6, "750kbit": 750e3},
		map[string]string{"1000": "unit", "1MB/s": "unit", "1mbps": "unit", "0.1bit": "unit"})
	check(t, ParseSize, map[string]int64{"64kB": 64000, "64 KiB": 65536}, map[string]string{"64": "unit", "64kb": "unit"})
}

func readsBack[T comparable](t *testing.T, value T, parse func(string) (T, error), format func(T) string) {
	t.Helper()
	if again, err := parse(format(value)); err != nil || again != value {
		t.Errorf("%v is written %q and read as %v, %v", value, format(value), again, err)
	}
}

func FuzzWhatIsWrittenReadsBack(f *testing.F) {
	for _, seed := range []string{"23h59m59.999999999s", "1ns", "7%", "33.3333333333%", "1234567bit", "1.5MiB"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if span, err := ParseTime(text); err == nil && span.Abs() <= 48*time.Hour {
			readsBack(t, span, ParseTime, FormatTime)
		}
		if share, err := ParseShare(text); err == nil && share >= 0 && share <= 1 {
			readsBack(t, share, ParseShare, FormatShare)
		}
		if rate, err := ParseRate(text); err == nil {
			readsBack(t, rate, ParseRate, FormatRate)
		}
		if size, err := ParseSize(text); err == nil {
			readsBack(t, size, ParseSize, FormatSize)
		}
	})
}
