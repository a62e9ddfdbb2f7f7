package browsertest

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// faults collects what a page must never do.
type faults struct {
	mu   sync.Mutex
	list []string
}

func (f *faults) note(event any) {
	if fault := faultIn(event); fault != "" {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.list = append(f.list, fault)
	}
}

func (f *faults) all() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.list)
}

// faultIn describes an event of the browser's, or is empty if the event is harmless.
func faultIn(event any) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		if thrown := e.ExceptionDetails.Exception; thrown != nil && thrown.Description != "" {
			return "exception: " + thrown.Description
		}
		return "exception: " + e.ExceptionDetails.Text
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			text := "console error:"
			for _, arg := range e.Args {
				text += fmt.Sprintf(" %s%s", arg.Value, arg.Description)
			}
			return text
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			return fmt.Sprintf("console error: %s %s", e.Entry.Text, e.Entry.URL)
		}
	case *network.EventRequestWillBeSent:
		return foreign(e.Request.URL)
	case *network.EventWebSocketCreated:
		return foreign(e.URL)
	}
	return ""
}

func foreign(address string) string {
	u, err := url.Parse(address)
	if err == nil && (slices.Contains([]string{"file", "data", "blob"}, u.Scheme) ||
		u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()) {
		return ""
	}
	return "request beyond this machine: " + address
}
