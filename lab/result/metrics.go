package result

import (
	"encoding/json"
	"strings"
)

// Metrics holds measures by name. One that does not apply, or a number with
// nothing to be worked out from, is absent.
type Metrics map[string]Value

// Get looks up a number such as "down_kbps", or a statistic of a spread such as
// "input_delay_ms.p95". It reports false if there is no such figure.
func (m Metrics) Get(name string) (float64, bool) {
	measure, statistic, _ := strings.Cut(name, ".")
	v, ok := m[measure]
	if !ok || v.Spread == nil {
		return v.Number, ok && statistic == ""
	}
	s := v.Spread
	figure, ok := map[string]float64{
		"n": float64(s.N), "mean": s.Mean, "min": s.Min, "p50": s.P50, "p95": s.P95, "p99": s.P99, "max": s.Max,
	}[statistic]
	return figure, ok && (s.N > 0 || statistic == "n")
}

// Value is a spread, or else a number.
type Value struct {
	// Number is the value if Spread is nil.
	Number float64
	// Spread is set for a measure that is a distribution.
	Spread *Spread
}

// MarshalJSON writes the spread or the number.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Spread != nil {
		return json.Marshal(v.Spread)
	}
	return json.Marshal(v.Number)
}

// UnmarshalJSON reads a spread or a number.
func (v *Value) UnmarshalJSON(data []byte) error {
	if len(data) > 0 && data[0] == '{' {
		return json.Unmarshal(data, &v.Spread)
	}
	return json.Unmarshal(data, &v.Number)
}

// Spread summarises a distribution. Percentiles are within 1%; the rest are exact.
type Spread struct {
	// N is the number of samples.
	N int64 `json:"n"`
	// Mean, Min, Max and the 50th, 95th and 99th percentiles are in the measure's unit.
	Mean float64 `json:"mean"`
	Min  float64 `json:"min"`
	P50  float64 `json:"p50"`
	P95  float64 `json:"p95"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

// MarshalJSON leaves out the figures of an empty spread.
func (s Spread) MarshalJSON() ([]byte, error) {
	if s.N == 0 {
		return []byte(`{"n":0}`), nil
	}
	type figures Spread
	return json.Marshal(figures(s))
}
