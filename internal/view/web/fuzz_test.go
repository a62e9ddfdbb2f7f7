package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"sync"
	"testing"
	"time"
)

// FuzzRequests has a lab of one card obey a request for every three bytes: its kind, a control and an amount.
// Mutated JSON would seldom be a request at all, so only the fields that need no spelling come as JSON.
func FuzzRequests(f *testing.F) {
	var origins []func() *origin
	for _, game := range []string{"arena", "duel", "rts", "soccer"} {
		for _, model := range []string{"naive", "reconciled", "lockstep", "rollback"} {
			text := fmt.Sprintf("players = 2\ngame.name = %q\nlink.rtt = '20ms'\n[[variant]]\nmodel = %q", game, model)
			origins = append(origins, sync.OnceValue(func() *origin { return must(newOrigin(scenarioOf(text), nil)) }))
		}
	}
	kinds := []string{"set", "keys", "aim", "bot", "reset", "undo", "redo", "outage", "restart", "unknown"}
	f.Add(uint8(1), []byte{0, 3, 9, 7, 0, 0, 5, 0, 0, 1, 0, 0, 0, 5, 200}, `{"keys":{"x":-9,"skill":true,"attack":true}}`, "link.rtt=80ms")
	f.Add(uint8(11), []byte{0, 1, 0, 2, 0, 0, 6, 0, 0, 3, 0, 0, 8, 0, 0}, `{"value":"NaNms","gesture":1,"keys":{"at":[1e30,-4]}}`, "bug=x")
	f.Fuzz(func(t *testing.T, which uint8, steps []byte, fields, address string) {
		query, _ := url.ParseQuery(address)
		l := newLab(origins[int(which)%len(origins)](), query)
		const mostSteps = 8
		for step := range slices.Chunk(steps[:3*min(len(steps)/3, mostSteps)], 3) {
			var r request
			_ = json.Unmarshal([]byte(fields), &r)
			c := controls[int(step[1])%len(controls)]
			r.Do, r.Key = kinds[int(step[0])%len(kinds)], c.Key
			if step[2] > 0 {
				r.Value = c.valueAt(int(step[2]) - 1)
			}
			l.obey(r, frameSpan*time.Duration(step[1])/256)
			l.play(frameSpan * time.Duration(1+step[0]/32))
			must(json.Marshal(l.message()))
			if err := l.matches[0].failure; err != nil {
				t.Fatal(err)
			}
			if !maps.Equal(l.played, l.history.present) {
				t.Fatalf("the lab took %v, but plays %v", l.history.present, l.played)
			}
		}
	})
}

// valueAt returns one of the values that a page's control can send.
func (c *control) valueAt(place int) string {
	if c.Options != nil {
		return c.Options[place%len(c.Options)]
	}
	if value := c.Min + float64(place)*c.Step; value <= c.Max {
		return fmt.Sprint(value, c.Unit)
	}
	return auto
}
