package scenario

import (
	"fmt"
	"slices"
	"strings"
)

// unmodelled has what people look for and netlab lacks, by the words that a key for it would hold.
var unmodelled = []struct{ words, what, instead string }{
	{"cpu gpu compute", "the time that a machine takes to compute", "a hitch in an [[event]] freezes a machine"},
	{"keyboard mouse display monitor vsync", "the delay of keyboards, drivers and displays", "add yours to every delay"},
	{"cross background bottleneck", "other traffic, or a bottleneck that players share", "link.rate limits each player's own link"},
	{"corrupt corruption corrupted", "corrupted packets", "a checksum drops them, so add them to link.loss"},
	{"nat firewall", "NAT or firewalls", "every machine can reach every other"},
	{"mtu fragmentation", "a link's MTU", "every link carries packets of 1,200 bytes"},
	{"join joins leave leaves disconnect reconnect migration", "joining, leaving or disconnection", "an [[event]] with link.loss = \"100%\" cuts a player off for a time"},
	{"encrypt encryption compress compression", "your engine's wire format", "compare bandwidths with each other"},
}

// notModelled explains an unknown key that asks for something in unmodelled, and is nil for any other.
func notModelled(path string) error {
	words := strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return r == '.' || r == '_' || r == '-' })
	for _, u := range unmodelled {
		if slices.ContainsFunc(strings.Fields(u.words), func(word string) bool { return slices.Contains(words, word) }) {
			return fmt.Errorf("unknown key %q: netlab does not model %s; %s", path, u.what, u.instead)
		}
	}
	return nil
}
