package scenario

import (
	"strings"
	"testing"
)

func TestAPlayersInputDelayNeedsAPeerVariant(t *testing.T) {
	const text = "[[player]]\nname = \"a\"\ninput_delay_ticks = 3\n[[variant]]\nmodel = \"naive\"\n"
	equal(t, "warnings", planOf(t, text).Warnings, []string{"A player's input_delay_ticks has no effect, since it applies to peer models only."})
	s := must(Parse("test.toml", []byte(text)))
	equal(t, "set", s.Set("player.a.input_delay_ticks", "4"), nil)
	if _, err := s.Plan(); err == nil || !strings.Contains(err.Error(), "peer models only") {
		t.Errorf("got %v", err)
	}
}
