package scenario

import (
	"slices"
	"strings"
)

// use notes that a setting, which may be nil, reaches the plan.
func (r *resolver) use(s *setting) *setting {
	if s != nil && s.from != nil && s.from.flag != "" {
		r.used[s.from] = true
	}
	return s
}

// checkFlags refuses a flag that never reached the plan.
func (r *resolver) checkFlags() error {
	for _, from := range r.shorthands {
		if !r.used[from] {
			return from.errorf("this has no effect, because other flags replace all that it sets; remove one of them")
		}
	}
	for _, t := range slices.Concat(append(r.tables[:], []table{r.top})...) {
		for _, s := range t.settings {
			if s.from != nil && s.from.flag != "" && !r.used[s.from] {
				return s.from.errorf("this has no effect, because %s", whyUnused(s))
			}
		}
	}
	return nil
}

func whyUnused(s *setting) string {
	switch head, _, _ := strings.Cut(s.from.key, "."); {
	case strings.HasPrefix(s.path, "netcode."):
		return "each variant sets its own or has a model that it does not apply to; set variant.NAME." +
			strings.TrimPrefix(s.path, "netcode.") + ", or choose other variants"
	case head == "variant":
		return "that variant is left out with this many players; remove the flag"
	case head == "path":
		return `no variant has route = "direct", or later settings replace it; set the route, or remove the flag`
	case s.path == "link.preset":
		return "other link keys replace all that the preset sets; use --link, which replaces whole links, or --vary link=PRESETS"
	case isLinkPath(s.path):
		return "a later layer (a direction, player, path or event) replaces it wherever packets go; " +
			"set it there, or use a shorthand such as --rtt, which replaces its key everywhere"
	}
	return "every player sets their own; set player.NAME." + s.path
}
