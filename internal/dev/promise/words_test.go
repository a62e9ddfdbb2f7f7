package promise

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/internal/scenario/sheet"
	"github.com/netlab/netlab/internal/tool/export"
	"github.com/netlab/netlab/internal/tool/population"
)

// found returns what a pattern's first group holds at each place in a text.
func found(pattern, text string) (all []string) {
	for _, groups := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, groups[1])
	}
	return all
}

// alternatives returns the words that population offers in place of an unknown one.
func alternatives(wrong population.Reading) []string {
	_, list, _ := strings.Cut(wrong.Check().Error(), "; use ")
	return strings.Split(list, ", ")
}

func TestTheWordsThatCommandsAndRoutesTakeAreAsPromised(t *testing.T) {
	var lines []string
	add := func(where string, words ...string) {
		for _, word := range words {
			lines = append(lines, where+": "+word)
		}
	}
	for _, target := range export.Targets {
		add("export --to", target.Name)
	}
	add("import --format", capture.Ping, capture.IRTT, capture.CSV, capture.Mahimahi, capture.MTR, capture.WinMTR, capture.PingPlotter)
	add("population --jitter-as", alternatives(population.Reading{JitterAs: "?"})...)
	add("population --loss-as", alternatives(population.Reading{LossAs: "?"})...)
	add("population --column", alternatives(population.Reading{Options: sheet.Options{Columns: map[string]string{"?": ""}}})...)
	for _, role := range []string{"rtt", "jitter", "loss"} {
		add("population --unit "+role, alternatives(population.Reading{Options: sheet.Options{Units: map[string]string{role: "?"}}})...)
	}
	add("playtest placeholder", found(`(\{[\w.]+\})`, string(netlab(t, "", "playtest", "--help")))...)
	add("replay debug", found(`(?m)^([a-z]+) `, string(netlab(t, "help\n", "replay", "debug", fixtures+"peer.netlog")))...)
	// The bodies' types have no names.
	for _, handler := range strings.Split(string(must(os.ReadFile(root+"/internal/view/web/proxy_api.go"))), "\nfunc (c *ProxyControl) ")[1:] {
		name, body, _ := strings.Cut(handler, "(")
		route := strings.ToLower(strings.TrimPrefix(name, "set"))
		add("proxy --control POST /api/"+route, found(`json:"(\w+)"`, body)...)
	}
	keep(t, "words.txt", lines, shown)
}
