package soak

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// hurried draws a setup and the commands of a short flurry for p1, many of them closer together than a tick.
func hurried(t *rapid.T) (setup, []string) {
	s := ordinary(t, allModels...)
	s.top["warmup"], s.top["duration"] = time.Duration(0), 4*time.Second
	s.setAll("script", "stop")
	if oneOf(t, "hitch", false, true) {
		s.events = []keys{{"at": time.Second, "for": span(t, "hitch", 1, 200), "player": "p1", "hitch": true}}
	}
	var commands []string
	for range between(t, "commands", 1, 6) {
		command := oneOf(t, "command", "move right", "move up", "wait", "move left", "move down")
		commands = append(commands, fmt.Sprint(command, " ", oneOf(t, "held", 2*ms, ms, 5*ms, 12*ms, 30*ms, 110*ms)))
	}
	return s, commands
}

func scripted(s setup, commands []string) setup {
	c := s.clone()
	c.players[0]["script"] = "wait 1s; " + strings.Join(commands, "; ") + "; wait 1s; stop"
	return c
}

// A move reached an input if the match goes otherwise with another direction in its place.
func TestOracleR1APressChangesAnInputOrIsUnseen(t *testing.T) {
	always(t, func(t *rapid.T) {
		s, commands := hurried(t)
		whole := play(t, scripted(s, commands))
		var erased []string
		for i, command := range commands {
			words := strings.Fields(command)
			repeats := i > 0 && strings.Fields(commands[i-1])[1] == words[1]
			if words[0] != "move" || repeats {
				continue
			}
			// The same press lasts through the commands that repeat it.
			other := slices.Clone(commands)
			for j := i; j < len(other) && strings.Fields(other[j])[1] == words[1]; j++ {
				other[j] = strings.Replace(other[j], words[1], "up-left", 1)
			}
			if playUnshown(t, scripted(s, other)).Matches[0].Hash == whole.Matches[0].Hash {
				erased = append(erased, command)
			}
		}
		m := whole.Players[0].Metrics
		unseenPct, _ := m.Get("presses_unseen_pct")
		unseen := math.Round(figure(t, m, "input_delay_ms.n") * unseenPct / (100 - unseenPct))
		if float64(len(erased)) > unseen {
			t.Fatalf("%q reached no input, but %g presses are unseen", erased, unseen)
		}
	})
}

func TestOracleR1TakingOutAShotChangesTheHash(t *testing.T) {
	always(t, func(t *rapid.T) {
		s, commands := hurried(t)
		actions := []string{"attack", "skill"}
		for _, action := range actions {
			commands = slices.Insert(commands, between(t, action, 0, len(commands)), action)
		}
		whole := play(t, scripted(s, commands)).Matches[0].Hash
		for _, action := range actions {
			without := slices.DeleteFunc(slices.Clone(commands), func(command string) bool { return command == action })
			if playUnshown(t, scripted(s, without)).Matches[0].Hash == whole {
				t.Fatalf("the hash is the same without the %s", action)
			}
		}
	})
}
