package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/tool/proxy"
)

// answerPatience is how long after the first packet a silent server is worth a hint.
const answerPatience = 3 * time.Second

// watchProxy keeps one line of a terminal up to date until stop is called, and hints once if the server never answers.
func watchProxy(w io.Writer, relay *proxy.Proxy) (stop func()) {
	draw := func(string) {}
	if isTerminal(w) {
		const widest = 79 // a line that wraps cannot be drawn over
		draw = func(line string) { fmt.Fprintf(w, "\r%-*.*s\r", widest, widest, line) }
	}
	hinted := false
	hint := func(c proxy.Counts) {
		if text := silenceHint(c); text != "" && !hinted {
			hinted = true
			draw("")
			say(w, "hint: %s", text)
		}
	}
	var watcher sync.WaitGroup
	done := make(chan struct{})
	watcher.Go(func() {
		for tick := time.Tick(250 * time.Millisecond); ; {
			select {
			case <-tick:
				c := relay.Counts()
				if c.Elapsed >= answerPatience {
					hint(c)
				}
				draw(countsLine(c))
			case <-done:
				draw("")
				hint(relay.Counts())
				return
			}
		}
	})
	return func() {
		close(done)
		watcher.Wait()
	}
}

// silenceHint says what to check if packets have gone up and none has come back, and is otherwise empty.
func silenceHint(c proxy.Counts) string {
	const symptom = "Packets go up and none have come down. "
	switch {
	case c.Up.Delivered == 0 || c.Down.Sent > 0:
		return ""
	case c.ServerUnreachable > 0:
		return symptom + "Nothing listens at --to; start the server, or check its port."
	}
	return symptom + "If the game uses connect tokens, the token and the server's public address must both be that of --listen. " +
		"A server that answers from another address or port than --to is not heard."
}

func countsLine(c proxy.Counts) string {
	if c.Elapsed == 0 && c.Refused == 0 {
		return "waiting for the first packet"
	}
	parts := []string{fmt.Sprintf("%v  clients %d  up/down %d/%d  lost %d/%d",
		c.Elapsed.Truncate(time.Second), c.Clients, c.Up.Sent, c.Down.Sent, c.Up.Lost, c.Down.Lost)}
	if c.Up.Overflowed+c.Down.Overflowed > 0 {
		parts = append(parts, fmt.Sprintf("overflowed %d/%d", c.Up.Overflowed, c.Down.Overflowed))
	}
	if c.Refused > 0 {
		parts = append(parts, fmt.Sprint("refused ", c.Refused))
	}
	return strings.Join(parts, "  ")
}
