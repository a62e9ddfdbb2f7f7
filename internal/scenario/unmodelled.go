package scenario

import (
	"fmt"
	"slices"
	"strings"
)

// unmodelled has what people look for and netlab lacks, by the words that a key for it would hold.
var unmodelled = []struct{ words, what, instead string }{
	{"cpu gpu compute", "the time that a player's machine takes to compute", "a hitch in an [[event]] freezes one, and server.tick_time slows the server"},
	{"corrupt corruption corrupted", "corrupted packets", "a checksum drops them, so add them to link.loss"},
	{"nat firewall", "NAT or firewalls", "every machine can reach every other"},
	{"mtu fragmentation", "a link's MTU", "every link carries packets of 1,200 bytes"},
	{"migration", "a server that moves to another machine", "server.host puts it on one player's for the whole match"},
	{"encrypt encryption compress compression", "your engine's wire format", "packet_overhead and entity_size give packets your sizes"},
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
