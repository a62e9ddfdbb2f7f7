package scenario

import "strings"

// An object is JSON whose members keep the order in which they are added.
type object struct{ text []byte }

// add takes a name that needs no escapes, and a value that is already JSON.
func (o *object) add(name, value string) {
	if len(o.text) > 0 {
		o.text = append(o.text, ',')
	}
	o.text = append(append(append(append(o.text, '"'), name...), `":`...), value...)
}

func (o *object) String() string { return "{" + string(o.text) + "}" }

func array(items []string) string { return "[" + strings.Join(items, ",") + "]" }
