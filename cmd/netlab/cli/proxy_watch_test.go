package cli

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/tool/proxy"
)

func TestTheLiveLineTellsOverflowsFromLosses(t *testing.T) {
	c := proxy.Counts{Elapsed: 2 * time.Second, Clients: 1, Up: proxy.Flow{Sent: 90, Lost: 1, Overflowed: 30}, Down: proxy.Flow{Sent: 59, Lost: 2}}
	if got := countsLine(c); got != "2s  clients 1  up/down 90/59  lost 1/2  overflowed 30/0" {
		t.Error(got)
	}
}

func TestOnlyAServerThatWasReachedAndNeverAnsweredGetsAHint(t *testing.T) {
	reached := proxy.Flow{Sent: 9, Delivered: 9}
	for c, want := range map[proxy.Counts]string{
		{Up: reached}:                                     "connect tokens",
		{Up: reached, ServerUnreachable: 8}:               "Nothing listens",
		{Up: proxy.Flow{Sent: 9, Lost: 9}}:                "",
		{Up: reached, Down: proxy.Flow{Sent: 1, Lost: 1}}: "",
	} {
		if got := silenceHint(c); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}

func TestTheBannerNamesOnlyAScenarioThatWasGivenAndControlNeedsAFreePort(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for arg, want := range map[string]string{
		"--rtt=80ms":                         "p2; interrupt",
		"compare":                            `in "compare"; interrupt`,
		"--control=0":                        "control page and API at http://127.0.0.1:",
		"--control=" + taken.Addr().String(): "choose another port with --control",
	} {
		_, stderr := netlab(t.Context(), io.Discard, "proxy", arg, "--players=2", "--duration=1ms", "--listen=0", "--to", silentServer(t).LocalAddr().String())
		if !strings.Contains(stderr, want) {
			t.Errorf("%s gave %s", arg, stderr)
		}
	}
}
