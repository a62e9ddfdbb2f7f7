package junit

import "testing"

func TestEachOutcomeHasItsElementAndTextStaysText(t *testing.T) {
	got, err := Marshal("duel", []Case{{"a", "x <= 1", Passed, "0.5"}, {"b\x00", "x <= 1", Failed, `"2"`}, {"c", "y", Skipped, ""}, {"d", "y", Broken, "busy"}})
	const want = `<?xml version="1.0" encoding="UTF-8"?>
<!-- written by netlab -->
<testsuites name="duel" tests="4" failures="1" errors="1">
  <testsuite name="duel" tests="4" failures="1" errors="1" skipped="1">
    <testcase classname="a" name="x &lt;= 1">
      <system-out>0.5</system-out>
    </testcase>
    <testcase classname="b` + "\ufffd" + `" name="x &lt;= 1">
      <failure message="&#34;2&#34;">&#34;2&#34;</failure>
    </testcase>
    <testcase classname="c" name="y">
      <skipped></skipped>
    </testcase>
    <testcase classname="d" name="y">
      <error message="busy">busy</error>
    </testcase>
  </testsuite>
</testsuites>
`
	if err != nil || string(got) != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}
