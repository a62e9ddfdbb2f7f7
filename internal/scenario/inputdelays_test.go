package scenario

import (
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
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

func TestTheSharedInputDelayIsThePeersWhereThereAreAny(t *testing.T) {
	const shared, alone = "netcode.input_delay_ticks = 3", ` | [[variant]] | model = "reconciled"`
	for _, c := range []struct {
		text, flags string
		want        int
	}{
		{shared, "", 0},
		{shared, "--variants reconciled", 0},
		{shared + alone + ` | [[variant]] | name = "rollback"`, "--variants reconciled", 0},
		{`[[player]] | name = "a" | input_delay_ticks = 3` + alone, "", 0},
		{"", "input_delay_ticks=3", 0},
		{shared + alone, "", 3},
		{"", "input_delay_ticks=3;--variants reconciled", 3},
		{shared, "variant.reconciled.input_delay_ticks=2", 2},
	} {
		p := planOf(t, c.text, strings.FieldsFunc(c.flags, func(r rune) bool { return r == ';' })...)
		i := slices.IndexFunc(p.Variants, func(v plan.Variant) bool { return v.Model == plan.Reconciled })
		equal(t, c.text+" "+c.flags, p.Variants[i].InputDelayTicks, c.want)
	}
}
