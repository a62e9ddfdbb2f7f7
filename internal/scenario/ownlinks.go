package scenario

import "slices"

// HasOwnLinks reports whether the file has link keys that a preset in [link] would not replace.
func (s *Scenario) HasOwnLinks() bool {
	top := s.top.without(func(path string) bool { return sameSetting(path, "link.preset") })
	return slices.ContainsFunc(slices.Concat(s.tables[players], s.tables[paths], []table{top}), func(t table) bool {
		return slices.ContainsFunc(t.settings, isOwnLinkKey)
	})
}

// DropOwnLinks removes the file's link keys, outside events. Those of flags stay, so a preset then acts as --link does.
func (s *Scenario) DropOwnLinks() {
	drop := func(t table) table {
		t.settings = slices.DeleteFunc(slices.Clone(t.settings), isOwnLinkKey)
		return t
	}
	s.top = drop(s.top)
	for _, l := range []list{players, paths} {
		s.tables[l] = slices.Clone(s.tables[l])
		for i, t := range s.tables[l] {
			s.tables[l][i] = drop(t)
		}
	}
}

func isOwnLinkKey(s *setting) bool { return isLinkPath(s.path) && s.from.flag == "" }
