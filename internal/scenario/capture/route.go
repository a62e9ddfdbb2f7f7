package capture

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

// The formats that measure every hop on the way to a host.
const (
	MTR         = "mtr"
	WinMTR      = "winmtr"
	PingPlotter = "pingplotter"
)

// hop is a router on a route, or the host at its end.
type hop struct {
	number  int
	name    string
	answers bool
	figures figures // of a summary
}

// route is one report's hops, nearest first.
type route struct {
	target string // empty if the report does not name it
	hops   []hop
}

type routes []route

// add starts a new route where the hops' numbers start again.
func (rs *routes) add(target string, h hop) {
	n := len(*rs)
	if n == 0 || (*rs)[n-1].target != target || h.number <= (*rs)[n-1].last().number {
		*rs = append(*rs, route{target: target})
	}
	r := &(*rs)[len(*rs)-1]
	r.hops = append(r.hops, h)
}

func (r route) last() hop { return r.hops[len(r.hops)-1] }

func (h hop) String() string { return fmt.Sprintf("hop %d, %.80q", h.number, h.name) }

// isCalled matches a hop's number, name or address.
func (h hop) isCalled(host string) bool {
	names := strings.FieldsFunc(strings.ToLower(h.name), func(r rune) bool { return strings.ContainsRune(" ()[]", r) })
	return host == strconv.Itoa(h.number) || slices.Contains(names, strings.ToLower(host))
}

// routeFormat names the format of a file that lists hops, and is empty for any other.
func routeFormat(head string) string {
	head = strings.ReplaceAll(head, "\u00a0", " ") // as a copy from a web page has it
	switch {
	case pingPlotterHosts.MatchString(head) && pingPlotterSamples.MatchString(head):
		return PingPlotter
	case winMTRRow.MatchString(head):
		return WinMTR
	case mtrJSON.MatchString(head) || mtrCSV.MatchString(head) || mtrHeader.MatchString(head) || strings.Contains(head, "Mtr_Version"):
		return MTR
	}
	return ""
}

// readRoute reads one hop of a file that lists them.
func (c *Capture) readRoute(r io.Reader, o Options) error {
	column, unit := o.Table.Columns[sheet.RTT], o.Table.Units[sheet.RTT]
	if column != "" && (c.Format == PingPlotter || mtrTitle(column) != "Avg") || unit != "" && unit != "ms" {
		return fmt.Errorf("%s has its own columns, in milliseconds: leave out --column and --unit, and choose a hop with --host", c.Format)
	}
	var all strings.Builder
	_, err := io.Copy(&all, r)
	if err != nil {
		return err
	}
	text := all.String()
	if endsInsideANumber(text) {
		return errors.New("its last line is cut short: copy the whole file")
	}
	if c.Format == PingPlotter {
		return c.readPingPlotter(text, o)
	}
	if o.Interval != 0 {
		return errors.New("--interval is for single probes, and a summary has none")
	}
	return c.readSummary(text, o.Host)
}

var lastNumber = regexp.MustCompile(`\d(\.\d*)?$`)

// endsInsideANumber says whether a last line lacks its end, and decimals that the line above has.
func endsInsideANumber(text string) bool {
	start := strings.LastIndexByte(text, '\n') + 1
	before := strings.TrimSpace(text[:start])
	last := lastNumber.FindString(text[start:])
	above := lastNumber.FindString(before[strings.LastIndexByte(before, '\n')+1:])
	return last != "" && len(last) < len(above)
}

// chooseHop takes the hop that host names, or else the last that answers.
func (c *Capture) chooseHop(all routes, host string) (hop, error) {
	r, err := all.choose(host)
	if err != nil {
		return hop{}, err
	}
	named, answering := -1, -1
	for i, h := range r.hops {
		if h.answers {
			answering = i
		}
		if h.isCalled(host) && (h.answers || named < 0) {
			named = i
		}
	}
	switch {
	case named >= 0 && !r.hops[named].answers:
		return hop{}, fmt.Errorf("%s, never answered: choose another with --host", r.hops[named])
	case answering < 0:
		return hop{}, errors.New("none of its hops answered, so there is no link to describe: measure a host that answers")
	case named >= 0 && named < len(r.hops)-1:
		c.warn("This is %s, not the route's end. A router may delay or drop its own replies and still pass traffic well.", r.hops[named])
		return r.hops[named], nil
	case answering < len(r.hops)-1:
		c.warn("This is %s, the last that answers. Later hops are silent, up to hop %d, so the host may be farther, and this loss may be a router's alone.", r.hops[answering], r.last().number)
	default:
		c.note("This is %s, the last of the route.", r.last())
	}
	return r.hops[answering], nil
}

// choose returns the only route that leads to or through a host.
func (rs routes) choose(host string) (route, error) {
	if len(rs) == 0 {
		return route{}, errors.New("it lists no hops: copy the whole report unchanged, with its headings")
	}
	found := slices.DeleteFunc(slices.Clone(rs), func(r route) bool {
		return host != "" && !strings.EqualFold(r.target, host) && !slices.ContainsFunc(r.hops, func(h hop) bool { return h.isCalled(host) })
	})
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0:
		return route{}, fmt.Errorf("no hop is %q: give --host a hop's name, address or number, such as %s", host, rs[0].last())
	case host != "":
		return route{}, fmt.Errorf("%d of its reports have %q: keep only one in the file", len(found), host)
	}
	return route{}, fmt.Errorf("it holds %d reports, of which the first ends at %s: %w", len(rs), rs[0].last(), ErrChooseHost)
}
