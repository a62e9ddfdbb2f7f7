package script

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestParseReadsEveryCommand(t *testing.T) {
	want := Script{
		{Verb: "wait", For: time.Second},
		{Verb: "move", X: math.Sqrt2 / 2, Y: -math.Sqrt2 / 2, For: 250 * time.Millisecond},
		{Verb: "move", X: 3, For: time.Minute},
		{Verb: "goto", X: 100, Y: -50.5},
		{Verb: "stop"},
	}
	for _, text := range []string{
		"wait 1s; move up-right 250ms; move 3,0 1m; goto 100,-50.5; stop",
		"\r\n  wait 1s\r\n\tmove  up-right 0.25s;;\r\nmove 3, 0 60s\ngoto 1e2, -50.5\nstop;\n",
	} {
		if got, err := Parse(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

var mistakes = map[string]string{
	"wait 1s; mvoe left 1s": `command 2, "mvoe left 1s": unknown command "mvoe"; did you mean "move"?`,
	"move rihgt 1s":         `did you mean "right"?`,
	"move left":             "write move DIRECTION TIME",
	"wait 5":                "with its unit",
	"wait 0s":               "from 1ms to 48h",
	"wait 49h":              "from 1ms to 48h",
	"goto 5":                "not two numbers",
	"goto 1,2,3":            "not two numbers",
	"goto NaN,0":            "not two numbers",
	"move 0,Inf 1s":         "not two numbers",
	"attack 1s":             "write attack alone",
	"attack; skill":         "add a wait, or stop",
	"stop now":              "write stop alone",
	"stop; wait 1s":         "nothing runs after stop",
}

func TestAMistakeNamesItsCommandAndTheFix(t *testing.T) {
	for text, want := range mistakes {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// FuzzParse checks that whatever parses reads back the same, and plays without a hang.
func FuzzParse(f *testing.F) {
	f.Add("wait 1s; move right 1s\ngoto 0, 0; goto -1e6,1e-300; move 0.5,-3 2ms; attack; skill; stop")
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse(text)
		if err != nil {
			return
		}
		var written []string
		for _, step := range s {
			written = append(written, map[string]string{
				"move": fmt.Sprintf("move %v,%v %v", step.X, step.Y, step.For),
				"goto": fmt.Sprintf("goto %v,%v", step.X, step.Y),
				"wait": fmt.Sprint("wait ", step.For),
				"stop": "stop", "attack": "attack", "skill": "skill",
			}[step.Verb])
		}
		if again, err := Parse(strings.Join(written, ";")); err != nil || !slices.Equal(again, s) {
			t.Fatalf("%v read back as %v, %v", s, again, err)
		}
		for _, h := range play(s, 3*len(s)) {
			if h.span < 0 || h.span > longest {
				t.Fatalf("held for %v", h.span)
			}
		}
	})
}
