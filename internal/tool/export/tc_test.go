package export

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
)

func needTC(t *testing.T) {
	t.Helper()
	_, err := exec.LookPath("tc")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func TestTCParsesEveryNetemLine(t *testing.T) {
	needTC(t)
	// tc looks for the device only after it has read netem's options.
	const absent = "netlab-absent"
	parses := func(options string) (bool, []byte) {
		out, _ := exec.Command("tc", strings.Fields("qdisc replace dev "+absent+" root netem "+options)...).CombinedOutput()
		return strings.TrimSpace(string(out)) == `Cannot find device "`+absent+`"`, out
	}
	if ok, _ := parses("delay 1ms 1ms distribution uniform"); ok {
		t.Fatal("a bad line passes for a good one")
	}
	links := []link.Config{
		{}, {Loss: 1, Duplicate: 1}, {Loss: 1e-9}, {Loss: 0.001, Burst: time.Minute},
		{Rate: 1}, {Rate: 1_234_567, Queue: 1}, {Rate: 1e12, Delay: time.Minute}, {Jitter: ms, Ordered: true},
		{Reorder: 0.25, ReorderGap: 3, Limit: 1}, {Delay: 1, Reorder: 1, Limit: 1}, {Delay: ms, Reorder: 1e-10, ReorderGap: 2, Limit: 1},
	}
	for _, shape := range []link.Shape{link.Uniform, link.Normal, link.Pareto, link.NetemParetoNormal} {
		for _, delay := range []time.Duration{0, 1, 50 * ms, time.Hour} {
			for _, jitter := range []time.Duration{0, 1, 10 * ms, time.Hour} {
				links = append(links, link.Config{Delay: delay, Jitter: jitter, JitterShape: shape})
			}
		}
	}
	for _, c := range links {
		options := regexp.MustCompile(`root netem (.*)`).FindStringSubmatch(exported("netem", absent, c))[1]
		if ok, out := parses(options); !ok {
			t.Errorf("%s: %s", options, out)
		}
	}
}

func TestNetemScriptRunsTwiceAndIsUndone(t *testing.T) {
	needTC(t)
	isolated := func(script string) ([]byte, error) {
		return exec.Command("unshare", "--map-root-user", "--net", "sh", "-ec", script).CombinedOutput()
	}
	const card = "ip link add card0 type ifb\n"
	if out, err := isolated(card + "tc qdisc add dev card0 ingress\ntc filter add dev card0 parent ffff: u32 match u32 0 0 action mirred egress redirect dev lo"); err != nil {
		t.Skipf("needs a network namespace with ifb and mirred: %v: %s", err, out)
	}
	for device, filters := range map[string]int{"card0": 1, "lo": 0} {
		// pfifo stands in, as not every kernel has netem. Unlike replace, add fails if an earlier qdisc is left.
		script := regexp.MustCompile(`replace (dev \S+ root) netem .*`).ReplaceAllString(exported("netem", device, link.Config{Delay: ms}), "add $1 pfifo")
		undo := ""
		for _, line := range regexp.MustCompile(`(?m)^#.* ((?:tc qdisc|ip link) del .*)`).FindAllStringSubmatch(script, -1) {
			undo += line[1] + "\n"
		}
		out, err := isolated(card + script + script + "tc filter show dev card0 parent ffff:\n" + undo + "tc qdisc show\nip link show")
		_, left, _ := strings.Cut(string(out), "1: lo:")
		if err != nil || strings.Count(string(out), "mirred") != filters || strings.Contains(string(out), "qdisc pfifo ") || strings.Contains(left, "netlab0") {
			t.Errorf("%s: %v:\n%s", device, err, out)
		}
	}
}
