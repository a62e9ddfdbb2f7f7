package capture

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

var (
	namesJitter  = regexp.MustCompile(`jitter`)
	namesPlayers = regexp.MustCompile(`^(session|player|user|client)( id| name)?$`)
	namesHosts   = regexp.MustCompile(`^((remote|target|destination) )?(host|hostname|target|destination|dest|dst|server)( name| ip| address| id)?$`)
	namesPlaces  = regexp.MustCompile(`^(region|hop|site|endpoint|url)$`)
	// The address that answers may be a router's, so it counts only where no column names the host.
	namesAddress = regexp.MustCompile(`^(ip|address|addr|ip address|ipv address)$`)
	listsPackets = regexp.MustCompile(`^.*\bProtocol\W.*\bInfo\b`) // Wireshark's header
	domainName   = regexp.MustCompile(`^([\w-]+\.)+[a-zA-Z]{2,}$`)
)

var errPacketList = errors.New("it is a list of packets, such as Wireshark exports, which is not a format that netlab reads: save the output of ping instead")

func isAddress(cell string) bool {
	_, err := netip.ParseAddr(cell)
	return err == nil || domainName.MatchString(cell)
}

// refuseSessions knows a table whose rows are links, not probes.
func (t *table) refuseSessions() error {
	has := func(pattern *regexp.Regexp) bool { return t.column(pattern, -1) >= 0 }
	if !has(namesTrips) {
		return nil
	}
	players := t.column(namesPlayers, -1)
	rowEach := players >= 0 && 2*t.distinct(players) > max(2, len(t.rows))
	ordered := has(namesSequence) || has(namesCounter) || t.times(t.column(namesTrips, -1)).label != ""
	if rowEach || !ordered && has(namesJitter) && has(namesLoss) {
		return errors.New("its rows are sessions, not the probes of one link: give it to netlab population or, if they are probes, name their round trips with --column")
	}
	return nil
}

func (t *table) distinct(column int) int {
	seen := map[string]bool{}
	for _, r := range t.rows {
		if cell := r.cell(column); !noReply.MatchString(cell) && cell != t.header.cell(column) && !namesTotal.MatchString(cell) {
			seen[cell] = true
		}
	}
	return len(seen)
}

// hostColumn keeps apart the hosts, or players or regions, that share a file.
type hostColumn struct {
	index   int // -1 if there is none
	label   string
	asked   string
	names   []string
	current string // a row that names no host belongs to the one above
	unnamed int
	found   bool
}

func (t *table) hosts(trips int, o Options) *hostColumn {
	host := t.column(namesHosts, trips)
	if host < 0 {
		host = t.column(namesAddress, trips)
	}
	if host < 0 && t.header.blank() {
		host = slices.IndexFunc(t.rows[0].cells, isAddress)
	}
	h := &hostColumn{index: -1, asked: o.Host}
	for _, i := range []int{host, t.column(namesPlayers, trips), t.column(namesPlaces, trips)} {
		if i >= 0 && (h.index < 0 || t.distinct(h.index) < 2 && t.distinct(i) > 1) {
			h.index, h.label = i, t.label(i)
		}
	}
	return h
}

// knows tells a player called Max from a row of totals.
func (h *hostColumn) knows(name string) bool {
	return h.index == 0 && (len(h.names) != 1 && strings.EqualFold(name, "max") || strings.EqualFold(name, h.asked))
}

func (h *hostColumn) admits(r row) bool {
	const mostNames = 12
	if h.index < 0 {
		return true
	}
	if name := r.cell(h.index); noReply.MatchString(name) {
		h.unnamed++
	} else {
		h.current = strings.ToLower(name)
		if len(h.names) < mostNames && !slices.Contains(h.names, h.current) {
			h.names = append(h.names, h.current)
		}
	}
	wanted := h.asked == "" || strings.EqualFold(h.asked, h.current)
	h.found = h.found || wanted
	return wanted
}

func (h *hostColumn) check(c *Capture) error {
	switch {
	case h.asked != "" && h.index < 0:
		return errors.New("no column is headed host, target, server or the like: leave out --host")
	case h.asked != "" && !h.found:
		return fmt.Errorf("%s, has no host %q: give --host one of %.50q", h.label, h.asked, h.names)
	case h.asked == "" && len(h.names) > 1:
		return fmt.Errorf("%s, holds several hosts or places, such as %.50q: %w; if each row is a session, use netlab population", h.label, h.names, ErrChooseHost)
	case h.unnamed > 0 && len(h.names) > 1:
		c.warn("%d rows name no host, and each is taken to belong to the host above it.", h.unnamed)
	}
	return nil
}
