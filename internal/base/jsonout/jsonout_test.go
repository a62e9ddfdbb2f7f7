package jsonout

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
)

func TestTheBytesAreThoseOfTheStandardEncoder(t *testing.T) {
	value := struct {
		Raw     json.RawMessage
		Numbers []float64
		Sets    []map[string]string
		Left    *int `json:",omitempty"`
	}{
		Raw: json.RawMessage(`{"b": {"a": []}, "c": "\u003c"}`), Numbers: []float64{1e-7, 1e21, 0.1},
		Sets: []map[string]string{nil, {}, {"z": "a <= 1 & \u2028", "a": ""}},
	}
	for indent, write := range map[string]func(io.Writer, any) error{
		"": func(w io.Writer, value any) error { return Line(w, value) }, "  ": Indented,
	} {
		var got, want strings.Builder
		standard := json.NewEncoder(&want)
		standard.SetIndent("", indent)
		standard.SetEscapeHTML(false)
		if write(&got, value) != nil || standard.Encode(value) != nil || got.String() != want.String() {
			t.Errorf("got %s, want %s", &got, &want)
		}
	}
}
