package scenario

import (
	"fmt"
	"slices"
	"strings"
)

// An origin is the place that an error names: a key on a file's line, a flag, or a key alone.
type origin struct {
	file string
	line int
	// flag is the flag's name, or empty in a file.
	flag       string
	key, value string
}

func (o *origin) String() string {
	switch {
	case o.flag == "" && o.line == 0:
		return printable(o.key)
	case o.flag == "":
		return fmt.Sprintf("%s:%d: %s", printable(o.file), o.line, printable(o.key))
	case o.flag == "set" || o.flag == "vary":
		return "--" + o.flag + " " + printable(o.key+"="+o.value)
	}
	return "--" + printable(o.flag+" "+o.value)
}

func (o *origin) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%v: %w", o, err)
}

func (o *origin) errorf(format string, args ...any) error {
	return o.wrap(fmt.Errorf(format, args...))
}

// A setting is a value that was given for a key. It never changes.
type setting struct {
	path  string
	value any
	// from is nil in the settings that make an implied table.
	from *origin
}

// A table is the top of a scenario or one [[table]], with the tables inside it
// flattened to dotted paths. Changing one copies its settings, so clones share them.
type table struct {
	settings []*setting
	// from is nil if the table is implied.
	from *origin
}

func (t table) find(path string) *setting {
	for _, s := range t.settings {
		if s.path == path {
			return s
		}
	}
	return nil
}

func (t table) without(drop func(path string) bool) table {
	kept := append(make([]*setting, 0, len(t.settings)+1), t.settings...)
	t.settings = slices.DeleteFunc(kept, func(s *setting) bool { return drop(s.path) })
	return t
}

func (t table) only(keep func(path string) bool) table {
	return t.without(func(path string) bool { return !keep(path) })
}

func (t table) with(s *setting) table {
	t = t.without(func(path string) bool { return sameSetting(path, s.path) })
	t.settings = append(t.settings, s)
	return t
}

// sameSetting knows that rtt and delay are two spellings of one setting, as are preset and netem.
func sameSetting(a, b string) bool {
	isDelay := func(path string) bool { return path == "link.rtt" || path == "link.delay" }
	isStart := func(path string) bool { return path == "link.preset" || path == "link.netem" }
	return a == b || isDelay(a) && isDelay(b) || isStart(a) && isStart(b)
}

func isLinkPath(path string) bool { return strings.HasPrefix(path, "link.") }

func (t table) hasLink() bool {
	return slices.ContainsFunc(t.settings, func(s *setting) bool { return isLinkPath(s.path) })
}

// named returns an implied table.
func named(name string) table { return table{}.with(&setting{path: "name", value: name}) }

// nameOf returns the name of a list's i-th table, given or by default, or "".
func nameOf(l list, i int, t table) string {
	if s := t.find("name"); s != nil {
		return s.value.(string)
	}
	if s := t.find("model"); s != nil {
		return s.value.(string)
	}
	if s := t.find("between"); s != nil {
		ends := s.value.([2]string)
		return ends[0] + "-" + ends[1]
	}
	if l == events {
		return fmt.Sprint("event", i+1)
	}
	return ""
}

func tableNames(l list, tables []table) []string {
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = nameOf(l, i, t)
	}
	return names
}

// place returns where the first of the paths was set, or else where the table starts.
func (t table) place(paths ...string) *origin {
	for _, path := range paths {
		if s := t.find(path); s != nil && s.from != nil {
			return s.from
		}
	}
	return t.from
}
