package debug

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Run executes lines until quit or the end of the input. A person is prompted, and
// hears of a wrong line through warn. For a script, a wrong line is the error.
// A person must ask twice to leave with unsaved edits. A script holds its own edits.
func (s *Session) Run(ctx context.Context, in io.Reader, to io.Writer, person bool, warn func(string)) error {
	out := bufio.NewWriter(to)
	if person {
		fmt.Fprintf(out, "%s, %s, as %s ran it. Type help for the commands.\n", s.header.Game.Name, s.header.Variant, s.header.Machine)
		s.showTick(out)
	} else {
		in = transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	}
	scanner := bufio.NewScanner(in)
	askedToLeave := false
	for number := 1; ; number++ {
		if person {
			fmt.Fprintf(out, "%d> ", s.tick)
		}
		if err := out.Flush(); err != nil {
			return err
		}
		// A read cannot be interrupted, so it has a goroutine that nothing waits for.
		scanned := make(chan bool, 1)
		go func() { scanned <- scanner.Scan() }()
		line := "quit" // which is what the end of the input means
		select {
		case <-ctx.Done():
			return ctx.Err()
		case more := <-scanned:
			switch {
			case more:
				line = scanner.Text()
			case scanner.Err() != nil:
				return atLine(number, scanner.Err())
			default:
				scanner = bufio.NewScanner(in) // a terminal reads on after Ctrl-D
			}
		}
		quit, err := s.Execute(ctx, line, out)
		switch {
		case quit && person && s.hasUnsavedEdits() && !askedToLeave:
			warn("your edits are not saved; type save FILE to keep them, or quit again to drop them")
		case quit:
			return nil
		case err != nil && (!person || ctx.Err() != nil):
			return atLine(number, err)
		case err != nil:
			warn(err.Error())
		}
		askedToLeave = quit
	}
}

func atLine(number int, err error) error {
	if err == bufio.ErrTooLong {
		err = fmt.Errorf("it is longer than %d bytes", bufio.MaxScanTokenSize)
	}
	return fmt.Errorf("line %d: %w", number, err)
}
