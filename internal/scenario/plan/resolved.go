package plan

import "fmt"

// Table is one table of a resolved scenario. Its entries keep the order in which they were added.
type Table []Entry

// Entry is a key of a [Table] and its value.
type Entry struct {
	Key   string
	Value Value
}

// Value is a [Literal], a [Table] or [Tables].
type Value interface{ appendJSON([]byte) []byte }

// Literal is a setting's value as a file spells it, in a form that is both TOML and JSON.
type Literal string

// Tables is a list of tables, such as the players.
type Tables []Table

// Add appends an entry. The key must need no escapes in JSON.
func (t *Table) Add(key string, value Value) { *t = append(*t, Entry{key, value}) }

// Pick returns the entries that have these keys, in the order of the keys.
func (t Table) Pick(keys ...string) (picked Table) {
	for _, key := range keys {
		if value := t.find(key); value != nil {
			picked.Add(key, value)
		}
	}
	return picked
}

// Pick returns each table with only the entries that have these keys.
func (ts Tables) Pick(keys ...string) (picked Tables) {
	for _, t := range ts {
		picked = append(picked, t.Pick(keys...))
	}
	return picked
}

// List returns the tables under a key, or nil if it has none.
func (t Table) List(key string) Tables {
	tables, _ := t.find(key).(Tables)
	return tables
}

func (t Table) find(key string) Value {
	for _, entry := range t {
		if entry.Key == key {
			return entry.Value
		}
	}
	return nil
}

// JSON returns the table as results.json holds it, without the indentation.
func (t Table) JSON() []byte { return t.appendJSON(nil) }

func (l Literal) appendJSON(text []byte) []byte { return append(text, l...) }

func (t Table) appendJSON(text []byte) []byte {
	text = append(text, '{')
	for i, entry := range t {
		if i > 0 {
			text = append(text, ',')
		}
		text = entry.Value.appendJSON(fmt.Appendf(text, `"%s":`, entry.Key))
	}
	return append(text, '}')
}

func (ts Tables) appendJSON(text []byte) []byte {
	text = append(text, '[')
	for i, t := range ts {
		if i > 0 {
			text = append(text, ',')
		}
		text = t.appendJSON(text)
	}
	return append(text, ']')
}
