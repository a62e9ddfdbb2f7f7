package argv

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestOnlyQuotesAndSpacesAreSpecial(t *testing.T) {
	got, err := Split(Join(os.Args[0]) + `  'a b' "c'd" e\ f '' $HOME * > x;y`)
	if want := []string{os.Args[0], "a b", "c'd", "e f", "", "$HOME", "*", ">", "x;y"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestABadCommandIsRefusedWithItsCause(t *testing.T) {
	for command, want := range map[string]string{
		" ": "empty", "node 'mine.js": "close the quotes", "./{param.bot}": "placeholder", "./no-such-program x": `cannot run "./no-such-program"`,
	} {
		if _, err := Split(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", command, err, want)
		}
	}
}

func TestAValueStaysInItsWordAndIsNotFilledAgain(t *testing.T) {
	values := map[string]string{"player": "p1", "param.a": "two words; {player}"}
	got, err := Fill([]string{"--{player}={param.a}", "if(x){y}"}, values)
	if want := []string{"--p1=two words; {player}", "if(x){y}"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	for _, word := range []string{"{param.b}", "{port}"} {
		if _, err := Fill([]string{word}, values); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%s has no value, and gave %v", word, err)
		}
	}
}

func FuzzJoinedWordsSplitAlike(f *testing.F) {
	f.Add("a 'b'", `{param.x}\`)
	f.Fuzz(func(t *testing.T, a, b string) {
		want := []string{os.Args[0], strings.ToValidUTF8(a, "?"), strings.ToValidUTF8(b, "?")}
		if got, err := Split(Join(want...)); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	})
}
