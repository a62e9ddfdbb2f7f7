package netem

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/lab/link"
)

// Format writes a link that Parse could have returned, as options that tc takes.
func Format(c link.Config) string {
	words := []string{"limit", strconv.Itoa(c.Limit)}
	add := func(given bool, more ...string) {
		if given {
			words = append(words, more...)
		}
	}
	// tc refuses a distribution or reordering with a time or share that it rounds to zero.
	const leastTime, leastShare = time.Microsecond, 1e-9
	shaped := c.Jitter > 0 && c.JitterShape != "" && c.JitterShape != link.Uniform
	reorders := c.Reorder >= leastShare
	if shaped {
		c.Jitter = max(c.Jitter, leastTime)
	}
	if shaped || reorders {
		c.Delay = max(c.Delay, leastTime)
	}
	add(c.Delay > 0 || c.Jitter > 0, "delay", formatTime(c.Delay))
	add(c.Jitter > 0, formatTime(c.Jitter))
	for name, shape := range distributions {
		add(shaped && shape == c.JitterShape, "distribution", name)
	}
	add(c.Loss > 0, "loss", units.FormatShare(c.Loss))
	add(c.Chain != link.GilbertElliott{}, "loss", FormatChain(c.Chain))
	add(c.Duplicate > 0, "duplicate", units.FormatShare(c.Duplicate))
	add(reorders, "reorder", units.FormatShare(c.Reorder))
	add(reorders && c.ReorderGap > 0, "gap", strconv.Itoa(c.ReorderGap))
	add(c.Rate > 0, "rate", strings.ToLower(units.FormatRate(c.Rate)))
	add(c.Rate > 0 && c.Overhead != ethernetBytes, strconv.Itoa(c.Overhead-ethernetBytes))
	return strings.Join(words, " ")
}

// FormatChain writes what follows "loss" for Gilbert-Elliott.
func FormatChain(g link.GilbertElliott) string {
	share := units.FormatShare
	return fmt.Sprintf("gemodel %s %s %s %s", share(g.Enter), share(g.Leave), share(g.BadLoss), share(g.GoodLoss))
}

func formatTime(span time.Duration) string {
	return strconv.FormatFloat(float64(span)/1e6, 'f', -1, 64) + "ms"
}
