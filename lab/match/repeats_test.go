package match_test

import (
	"fmt"
	"reflect"
	"testing"
)

func TestARepeatingEventPlaysAsItsCopiesDo(t *testing.T) {
	each(t, []string{`link.loss = "100%"`, "hitch = true"}, func(t *testing.T, trouble string) {
		const top = "duration = \"10s\"\n[link]\nrtt = \"60ms\"\n"
		event := func(at int) string {
			return fmt.Sprintf("[[event]]\nat = \"%ds\"\nfor = \"400ms\"\nplayer = \"p2\"\n%s\n", at, trouble)
		}
		for _, model := range []string{"reconciled", "lockstep"} {
			once := play(t, model, top+event(1))
			copies := play(t, model, top+event(1)+event(4)+event(7)+event(10)+event(13))
			repeated := play(t, model, top+event(1)+`every = "3s"`)
			if !reflect.DeepEqual(repeated.Metrics, copies.Metrics) || reflect.DeepEqual(repeated.Metrics, once.Metrics) {
				t.Errorf("%s: repeated %v\ncopied %v\nonce %v", model, repeated.Metrics, copies.Metrics, once.Metrics)
			}
		}
	})
}
