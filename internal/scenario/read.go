package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/netlab/netlab/internal/base/spell"
)

// A reader walks a file's syntax tree, which unlike decoded values knows each key's line.
type reader struct {
	*Scenario
	file string
	text []byte
	// line is the number of the line that holds the byte at offset.
	line, offset int
	// stored allows programs, as Stored prints them.
	stored bool
}

func (r *reader) read(raw []byte) error {
	if len(raw) > maxFileBytes {
		return fmt.Errorf("%s: the file is past the limit of 1 MiB for a scenario; shorten it", printable(r.file))
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return fmt.Errorf("%s: the file is not text, or is UTF-16 with no byte-order mark; save it as UTF-8", printable(r.file))
	}
	r.text, r.line = text, 1
	var parser unstable.Parser
	parser.Reset(text)
	for header := ""; parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			err = r.keyValue(header, node)
		case unstable.Table, unstable.ArrayTable:
			from := r.origin("", node)
			header, err = from.key+".", r.open(from, node.Kind == unstable.ArrayTable)
		}
		if err != nil {
			return err
		}
	}
	// The decoder places syntax errors, and knows the rules that the tree does not enforce.
	return r.syntaxError(toml.Unmarshal(text, new(map[string]any)))
}

func (r *reader) syntaxError(err error) error {
	if err == nil {
		return nil
	}
	cause := printable(strings.TrimPrefix(err.Error(), "toml: "))
	decode, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: not valid TOML: %s", printable(r.file), cause)
	}
	from := &origin{file: r.file}
	from.line, _ = decode.Position()
	lines := strings.Split(string(r.text), "\n")
	line := lines[max(0, min(from.line, len(lines))-1)]
	name, value, assigns := strings.Cut(line, "=")
	from.key = fmt.Sprintf("%.30s", strings.TrimSpace(name))
	if strings.ContainsAny(line, "\u00a0“”") {
		return from.errorf("not valid TOML: %s; retype the no-break spaces or curly quotes on this line as plain ones", cause)
	}
	value, _, _ = strings.Cut(value, "#")
	value = strings.TrimSpace(value)
	if assigns && value != "" && !strings.ContainsAny(value, `"'[{`) {
		return from.errorf("not valid TOML: %s; if the value is text or has a unit, write %.60q", cause, value)
	}
	return from.errorf("not valid TOML: %s", cause)
}

// origin returns the place and whole dotted key of a header or a key-value.
func (r *reader) origin(prefix string, node *unstable.Node) *origin {
	var parts []string
	for it := node.Key(); it.Next(); {
		if at := int(it.Node().Raw.Offset); at > r.offset {
			r.line, r.offset = r.line+bytes.Count(r.text[r.offset:at], []byte("\n")), at
		}
		parts = append(parts, string(it.Node().Data))
	}
	return &origin{file: r.file, line: r.line, key: prefix + strings.Join(parts, ".")}
}

// target returns the table that a key falls in, and the key's path inside it.
func (r *reader) target(from *origin) (*table, *schema, string, error) {
	head, rest, _ := strings.Cut(from.key, ".")
	l, ok := listNamed(head)
	if !ok {
		return &r.top, topSchema, from.key, nil
	}
	if rest == "" || len(r.tables[l]) == 0 {
		return nil, nil, "", from.errorf("start each %s with [[%[1]s]], in double brackets", head)
	}
	return &r.tables[l][len(r.tables[l])-1], lists[l].schema, rest, nil
}

// open checks a table's name, and adds the table if it is one of a list.
func (r *reader) open(from *origin, listed bool) error {
	if l, ok := listNamed(from.key); ok && listed {
		if len(r.tables[l]) == lists[l].limit {
			return from.errorf("past the limit of %d [[%s]] tables; remove some", lists[l].limit, from.key)
		}
		r.tables[l] = append(r.tables[l], table{from: from})
		return nil
	}
	_, in, path, err := r.target(from)
	if err != nil {
		return err
	}
	valid := in.tableNames()
	if in == topSchema {
		for _, l := range lists {
			valid = append(valid, l.name)
		}
		valid = append(valid, paramTable)
	}
	if err := spell.Check("table", path, valid); err != nil || !listed {
		return from.wrap(cmp.Or(notModelled(path), err))
	}
	return from.errorf("there is only one such table; write [%s], in single brackets", from.key)
}

func (r *reader) keyValue(prefix string, node *unstable.Node) error {
	from, value := r.origin(prefix, node), node.Value()
	if value.Kind == unstable.InlineTable {
		return r.inline(from, value, false)
	}
	if isParam(from.key) {
		text, err := paramText(value)
		if err != nil {
			return from.wrap(err)
		}
		return r.add(from, text)
	}
	if _, ok := listNamed(from.key); ok && value.Kind == unstable.Array {
		for it := value.Children(); it.Next(); {
			if it.Node().Kind != unstable.InlineTable {
				return from.errorf("write each %s as a [[%[1]s]] table", from.key)
			}
			if err := r.inline(from, it.Node(), true); err != nil {
				return err
			}
		}
		return nil
	}
	if _, in, path, err := r.target(from); err == nil && value.Kind == unstable.Array && (in.byPath[path] != nil || isGameSetting(path)) {
		if path != "between" && path != budgetsKey.name {
			return from.errorf("this key takes one value, not a list")
		}
		for it := value.Children(); it.Next(); {
			if it.Node().Kind != unstable.String {
				return from.errorf("this list takes only text; put each item in quotes")
			}
		}
	}
	return r.add(from, valueText(value))
}

// add checks a key's value, and puts it in the table that the key falls in.
func (r *reader) add(from *origin, text string) error {
	t, in, path, err := r.target(from)
	if err != nil {
		return err
	}
	s, err := r.newSetting(in, path, text, from)
	if r.stored && errors.Is(err, errProgramInFile) {
		s, err = &setting{path, text, from}, nil
	}
	if err != nil {
		return err
	}
	for _, earlier := range t.settings {
		if sameSetting(earlier.path, path) {
			return from.errorf("%s on line %d is the same setting; keep one of the two", earlier.path, earlier.from.line)
		}
	}
	t.settings = append(t.settings, s)
	return nil
}

func (r *reader) inline(from *origin, node *unstable.Node, listed bool) error {
	err := r.open(from, listed)
	for it := node.Children(); err == nil && it.Next(); {
		err = r.keyValue(from.key+".", it.Node())
	}
	return err
}

// valueText returns a value as --set would be given it.
func valueText(node *unstable.Node) string {
	text := strings.ReplaceAll(string(node.Data), "\r\n", "\n")
	switch node.Kind {
	case unstable.Integer:
		if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			return strconv.FormatInt(n, 10)
		}
	case unstable.Float:
		return strings.ReplaceAll(text, "_", "")
	case unstable.Array:
		var items []string
		for it := node.Children(); it.Next(); {
			items = append(items, string(it.Node().Data))
		}
		return strings.Join(items, "\n")
	}
	return text
}
