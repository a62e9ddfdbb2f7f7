package telemetry

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"
)

// FuzzCursor sets the cursor against the standard library: both must take the same texts for JSON, and read the same
// names and the same bits from them.
func FuzzCursor(f *testing.F) {
	numbers := `0 -0 -0.0 7 -12.5 0.1 0.3 123456789.012345 0.000000000000001 1798218000.016 9007199254740993
		0.30000000000000004 9.999999999999999 92233720368547758080.5 1e3 -1.5E-2 1e999 01 -01 1. .5 - +1 1.e2 1e 0x10 1_0 1.5.2 NaN`
	for _, number := range strings.Fields(numbers) {
		f.Add(`"a":` + number + `}`)
	}
	for _, rest := range []string{
		`}`, " \t\"a\"\r:\n1 , \"b\" : [2, {}] } more", `"\u0041\"":null,"é":"x"}`, "\"\xff\":1}", "\"\t\":1}", `"a":1,}`, `,"a":1}`,
		`"a" 1}`, `"a":1 "b":2}`, `"a":}`, `1:2}`, `"a":nul}`, `"a":1`, `"a`, "\"a\":\x001}",
		`"warped":["a",]}`, `"warped":["a" "b"]}`, `"draw":{"a":[1,2,]}}`, `"draw":{"a":[1 2]}}`, `"draw":{"a":nil}}`,
	} {
		f.Add(rest)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		text := "{" + rest
		var want map[string]json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(text))
		unsound := decoder.Decode(&want)
		if _, err := Parse([]byte(Mark + text)); unsound != nil && err == nil || unsound == nil && errors.Is(err, ErrNotOneObject) {
			t.Fatalf("%q gave the parser %v, and the library %v", text, err, unsound)
		}
		c, got := cursor{text: []byte(text)}, map[string]float64{}
		err := c.object(func(name []byte) error {
			got[string(name)], _ = c.number()
			return nil
		})
		if (err == nil) != (unsound == nil) || err == nil && (len(got) != len(want) || c.at != int(decoder.InputOffset())) {
			t.Fatalf("%q gave %v up to byte %d, %v; want %s, %v", text, got, c.at, err, want, unsound)
		}
		for name, value := range want {
			n, err := json.Number(value).Float64()
			if err != nil && !math.IsInf(n, 0) {
				n = math.NaN()
			}
			if math.Float64bits(got[name]) != math.Float64bits(n) {
				t.Errorf("%q gave %v for %q, want %v", text, got[name], name, n)
			}
		}
	})
}
