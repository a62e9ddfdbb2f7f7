package scenario

import "testing"

func TestAScriptOfSeveralLinesReadsAlikeWithWindowsLineEnds(t *testing.T) {
	unix := must(Parse("s", []byte("script = '''\nwait 1s\nattack\n'''\n")))
	windows := must(Parse("s", []byte("script = '''\r\nwait 1s\r\nattack\r\n'''\r\n")))
	equal(t, "the scenario as shown", must(windows.TOML()), must(unix.TOML()))
}
