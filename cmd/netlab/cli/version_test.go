package cli

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionIsThatOfNetlabsOwnCode(t *testing.T) {
	const own = "mod\texample.com/mylab\tv9.0.0\t\n"
	for situation, c := range map[string]struct{ build, want string }{
		"installed":             {"mod\t" + module + "\tv1.2.3\t\n", "v1.2.3"},
		"in a user's program":   {own + "dep\t" + module + "\tv1.2.3\t\n", "v1.2.3"},
		"replaced by a folder":  {own + "dep\t" + module + "\tv1.2.3\n=>\t../netlab\t(devel)\t\n", "(devel)"},
		"copied into a program": {own, ""},
	} {
		info, err := debug.ParseBuildInfo(c.build)
		if err != nil {
			t.Fatal(err)
		}
		if got := versionIn(info); got != c.want {
			t.Errorf("%s: got %q, want %q", situation, got, c.want)
		}
	}
}
