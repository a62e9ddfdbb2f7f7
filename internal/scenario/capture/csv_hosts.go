package capture

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

var domainName = regexp.MustCompile(`^([\w-]+\.)+[a-zA-Z]{2,}$`)

func isAddress(cell string) bool {
	_, err := netip.ParseAddr(cell)
	return err == nil || domainName.MatchString(cell)
}

func namesPlayers(c *sheet.Column) bool { return namesOne(c, "session player user client") }

// namesOne reports whether a heading is of the name of one of some things.
func namesOne(c *sheet.Column, things string) bool {
	return c.Words.Has(things) && c.Words.Only(things+" remote name ip address id")
}

func distinct(t *sheet.Sheet, c *sheet.Column) int {
	seen := map[string]bool{}
	for _, r := range t.Start {
		if cell := r.Cell(c.Index); !sheet.IsEmpty(cell) && cell != c.Heading {
			seen[cell] = true
		}
	}
	return len(seen)
}

// hostColumn keeps apart the hosts, or players or regions, that share a file.
type hostColumn struct {
	*sheet.Column
	asked   string
	names   []string
	current string // a row that names no host belongs to the one above
	found   bool
}

func (h *hostColumn) find(t *sheet.Sheet, asked string) (err error) {
	hosts := t.Free(func(c *sheet.Column) bool { return namesOne(c, "host hostname target destination dest dst server") })
	if len(hosts) == 0 { // the address that answers may be a router's, so it counts only now
		hosts = t.Free(func(c *sheet.Column) bool {
			return namesOne(c, "ip ipv address addr") || !t.HasHeader() && isAddress(t.Start[0].Cell(c.Index))
		})
	}
	others := t.Free(func(c *sheet.Column) bool { return namesPlayers(c) || namesOne(c, "region hop site endpoint url") })
	all := slices.Concat(hosts[:min(1, len(hosts))], others)
	chosen := max(0, slices.IndexFunc(all, func(c *sheet.Column) bool { return distinct(t, c) > 1 }))
	h.asked = asked
	h.Column, err = t.Find(sheet.Host, func(c *sheet.Column) bool { return len(all) > 0 && c == all[chosen] })
	if err == nil && asked != "" && h.Column == nil {
		return errors.New("no column is headed host, target, server or the like: leave out --host, or give --column host=HEADING")
	}
	return err
}

func (h *hostColumn) admits(r sheet.Row) bool {
	const mostNames = 12
	if h.Column == nil {
		return true
	}
	name := r.Cell(h.Index)
	if known := slices.Contains(h.names, strings.ToLower(name)); known || !sheet.IsEmpty(name) && !sheet.SaysLost(name) {
		h.current = strings.ToLower(name)
		if len(h.names) < mostNames && !known {
			h.names = append(h.names, h.current)
		}
	}
	wanted := h.asked == "" || strings.EqualFold(h.asked, h.current)
	h.found = h.found || wanted
	return wanted
}

func (h *hostColumn) check() error {
	switch {
	case h.asked != "" && !h.found:
		return fmt.Errorf("%s, has no host %q: give --host one of %.50q", h.Label(), h.asked, h.names)
	case h.asked == "" && len(h.names) > 1:
		return fmt.Errorf("%s, holds several hosts or places, such as %.50q: %w; if each row is a session, use netlab population", h.Label(), h.names, ErrChooseHost)
	}
	return nil
}
