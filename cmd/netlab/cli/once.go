package cli

import "fmt"

// once is a flag's value that refuses a different second one, which would silently undo the first.
type once struct {
	text  string
	given bool
}

func (o *once) Set(text string) error {
	// The same value undoes nothing, and completion parses a command line twice.
	if o.given && text != o.text {
		return fmt.Errorf("it is already given as %q; keep one of the two", o.text)
	}
	o.text, o.given = text, true
	return nil
}

func (o *once) String() string { return o.text }

func (o *once) Type() string { return "string" }
