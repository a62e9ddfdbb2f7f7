package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
)

// lenient keeps the errors that would have failed a test.
type lenient struct {
	testing.TB
	errors []string
}

func (l *lenient) Errorf(format string, args ...any) {
	l.errors = append(l.errors, fmt.Sprintf(format, args...))
}

func TestAFaultyPageFailsItsTest(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><img src="/missing.png">
			<button onclick="console.log('fine'); console.error('logged'); this.textContent = 'done'; throw Error('thrown')">go</button>`)
	}))
	defer server.Close()

	var test lenient
	t.Run("page", func(t *testing.T) {
		test.TB = t
		p := Open(&test, server.URL)
		p.Click("button")
		p.Wait(`document.querySelector("button").textContent === "done"`)
		if text, width := p.Text("button"), Eval[int](p, "innerWidth"); text != "done" || width != 1366 {
			t.Errorf("the button says %q in a window %d wide", text, width)
		}
	})
	if test.Skipped() {
		t.SkipNow()
	}
	want := []string{"missing.png", "logged", "thrown"}
	if len(test.errors) != len(want) {
		t.Fatalf("got %q, want errors about %q", test.errors, want)
	}
	for i, word := range want {
		if !strings.Contains(test.errors[i], word) {
			t.Errorf("%q does not mention %q", test.errors[i], word)
		}
	}
}

// The events are made up, so that nothing is sent.
func TestOnlyRequestsBeyondThisMachineAreFaults(t *testing.T) {
	for address, want := range map[string]bool{
		"file:///report.html": false, "data:text/plain,100%": false, "blob:null/1": false,
		"http://127.0.0.1:80/": false, "ws://[::1]/lab": false, "http://localhost/": false,
		"https://example.invalid/font.woff": true, "http://127.0.0.1.invalid/": true, "ws://192.0.2.1/": true,
	} {
		for _, event := range []any{
			&network.EventRequestWillBeSent{Request: &network.Request{URL: address}},
			&network.EventWebSocketCreated{URL: address},
		} {
			if fault := faultIn(event); (fault != "") != want {
				t.Errorf("%T to %s: fault %q", event, address, fault)
			}
		}
	}
}
