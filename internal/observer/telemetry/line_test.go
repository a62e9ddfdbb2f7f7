package telemetry

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// sound has lines, and what they say as a Writer would put it. That is null for the program's own.
var sound = map[string]string{
	`netlab: {"t": 1798218000.016, "press": "walk"}`:                      `{"t":1798218000.016,"press":true}`,
	`netlab:{"draw": {"a": [ 1.5 , -2e1 ], "b": [1,2,3]}, "input": 17.0}`: `{"draw":{"a":[1.5,-20],"b":[1,2,3]},"input":17}`,
	"[12:00] \x1b[32mnetlab:  {\"me\": 7}\x1b[0m (game.gd:12)\r":          `{"me":"7"}`,
	`netlab: {"truth": {"a": null}, "warped": ["a", 2], "hp": [1]}`:       `{"truth":{"a":null},"warped":["a","2"]}`,
	`netlab: info: netlab: {"inputs": {"a": 0}, "press": false}`:          `{"inputs":{"a":0}}`,
	`netlab: {"t": 1, "press": null}`:                                     `{"t":1}`,
	`netlab: {"tick": 7.0, "shows": 4.5, "draw": {}}`:                     `{"draw":{},"tick":7,"shows":4.5}`,
	`netlab: {"shows": {"a": 3, "b": null}, "tick": null}`:                `{"shows":{"a":3,"b":null}}`,
	`netlab: {"T": 1, "Draw": {"\u0041": [0, 0], "A": [1, 2]}}`:           `{"t":1,"draw":{"A":[1,2]}}`,
	`netlab: {"rolled_back": 3.0}`:                                        `{"rolled_back":3}`,
	`netlab: connected`:                                                   `null`,
	`{"t": 1}`:                                                            `null`,
}

var broken = map[string]string{
	`netlab: {"draw": {"a": [NaN, 0]}}`:           "NaN",
	`netlab: {"draw": {"a": [0, -inf]}}`:          "infinity",
	`netlab: {"draw": {"a": [null, 0]}}`:          "NaN",
	`netlab: {"draw": {"a": [1e999, 0]}}`:         "past the limit",
	`netlab: {"draw": {"a": [1]}}`:                "two or three numbers",
	`netlab: {"draw": {"a": [1,2,3,4]}}`:          "two or three numbers",
	`netlab: {"draw": {"a": [[1,2]]}}`:            "two or three numbers",
	`netlab: {"draw": {"a": ["1","2"]}}`:          "two or three numbers",
	`netlab: {"draw": {"a": "1,2"}}`:              "two or three numbers",
	`netlab: {"draw": {"a": {"x":1,"y":2}}}`:      "two or three numbers",
	`netlab: {"draw": {"a": 7}}`:                  "two or three numbers",
	`netlab: {"t": "1.5"}`:                        `"t" cannot be a JSON string`,
	`netlab: {"input": 1.5}`:                      "whole number",
	`netlab: {"tick": 1.5}`:                       "no tick's number",
	`netlab: {"rolled_back": -1}`:                 `"rolled_back" cannot be -1`,
	`netlab: {"rolled_back": true}`:               `"rolled_back" cannot be true`,
	`netlab: {"shows": "7"}`:                      `"shows" cannot be "7"`,
	`netlab: {"shows": {"a": [7]}}`:               `"shows" cannot be [7]`,
	`netlab: {"draw": [[1, 2]]}`:                  `"draw" cannot be a JSON array`,
	`netlab: {"warped": "a"}`:                     `"warped" cannot be a JSON string`,
	`netlab: {"playtest_window": {"start": "1"}}`: `"playtest_window.start" cannot be a JSON string`,
	`netlab: {"input": 1.5, "draw": {`:            "not one JSON object",
	`netlab: {"me": 1.5}`:                         "a string or an integer",
	`netlab: {'t': 1}`:                            "needs double quotes",
	`netlab: {"me": 'ann'}`:                       "needs double quotes",
	`netlab: {"me": "ann's" 1}`:                   "not one JSON object",
	`netlab: {"t": 1, "draw": {"a": [1.5, 2`:      "not one JSON object",
}

func TestALineSaysWhatItsObjectDoes(t *testing.T) {
	var parser Parser // one for all, so that anything left of an earlier line shows
	for text, want := range sound {
		line, _, err := parser.Next([]byte(text))
		if got, _ := json.Marshal(line); err != nil || string(got) != want {
			t.Errorf("%q gave %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestABrokenLineIsRefusedWithItsCause(t *testing.T) {
	for text, want := range broken {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestShowsIsOneNumberForAllOrOneForEach(t *testing.T) {
	for members, want := range map[string]string{
		`"shows": 0`:                     "0 true 0 true",
		`"shows": {"a": 4.5}`:            "4.5 true 0 false",
		`"shows": {"a": null, "b": 1e3}`: "0 false 1000 true",
		`"tick": 3`:                      "0 false 0 false",
	} {
		line, err := Parse([]byte(Mark + "{" + members + "}"))
		if err != nil {
			t.Fatal(err)
		}
		a, hasA := line.Shows.Of("a")
		b, hasB := line.Shows.Of("b")
		if got := fmt.Sprint(a, hasA, b, hasB); got != want {
			t.Errorf("%s gave %s, want %s", members, got, want)
		}
	}
}

func TestAParserAllocatesNothingForPositions(t *testing.T) {
	text := []byte(`netlab: {"t": 1.5, "input": 3, "draw": {"ann": [1.5, 2], "bob": [3, 4, 5]}, "shows": {"bob": 7}}`)
	var parser Parser
	if n := testing.AllocsPerRun(10, func() { _, _, _ = parser.Next(text) }); n > 0 {
		t.Errorf("a line takes %g allocations", n)
	}
}

func FuzzLines(f *testing.F) {
	var all string
	for text := range sound {
		f.Add(text)
		all += text + "\n"
	}
	for text := range broken {
		f.Add(all + text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := newRig()
		var parser Parser
		for i, text := range strings.Split(text, "\n") {
			line, _, err := parser.Next([]byte(text))
			if err != nil || line == nil {
				continue
			}
			printed, err := json.Marshal(line)
			if _, again := Parse(append([]byte(Mark), printed...)); err != nil || again != nil {
				t.Fatalf("%q printed as %s: %v, %v", text, printed, err, again)
			}
			for repeat := range 4 {
				_ = r.Take((i+repeat)%3, at(4*i+repeat)*30, line) // two clients may claim one key
			}
		}
		r.Finish(at(1 << 28))
	})
}
