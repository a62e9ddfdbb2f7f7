package web

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/lab/link"
)

const threeLinks = `
link.rtt = "40ms"
[[player]]
name = "unused"
[[player]]
name = "near"
[[player]]
name = "far"
link.rtt = "300ms"
link.down.loss = "4%"
`

// controlled returns the control of a running proxy with the links of near and far, and a client on each. The server echoes.
func controlled(t testing.TB) (c *ProxyControl, clients []net.Conn) {
	return controlledBy(t, threeLinks)
}

// controlledBy is controlled for any scenario of three players.
func controlledBy(t testing.TB, text string) (c *ProxyControl, clients []net.Conn) {
	server := must(net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	t.Cleanup(func() { server.Close() })
	go func() {
		for packet := make([]byte, 100); ; {
			n, from, err := server.ReadFrom(packet)
			if err != nil {
				return
			}
			server.WriteTo(packet[:n], from)
		}
	}()
	source := (*scenario.Scenario)(scenarioOf(text))
	players := must(source.Plan()).Players[1:]
	relay := must(proxy.Open(proxy.Config{
		Listen: netip.MustParseAddrPort("127.0.0.1:0"), To: server.LocalAddr().(*net.UDPAddr).AddrPort(),
		Players: players, MaxClients: 2, MaxHeld: 1 << 20, Idle: time.Hour,
	}))
	go relay.Run(t.Context())
	for i := range players {
		client := must(net.Dial("udp", relay.Addr().String()))
		t.Cleanup(func() { client.Close() })
		for relay.Counts().Clients == i {
			client.Write([]byte("hello"))
			time.Sleep(time.Millisecond)
		}
		clients = append(clients, client)
	}
	return must(NewProxyControl(relay, players, source)), clients
}

// ask takes a request such as "POST /api/link", and pairs of a header's name and value.
func ask(c *ProxyControl, request, body string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(request, " ")
	r := httptest.NewRequest(method, "http://127.0.0.1"+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	if host := r.Header.Get("Host"); host != "" {
		r.Host = host
	}
	w := httptest.NewRecorder()
	c.ServeHTTP(w, r)
	return w
}

// delaysAndLosses returns what is set on near's link up and down, and then on far's.
func delaysAndLosses(c *ProxyControl) string {
	var results proxy.Results
	json.Unmarshal(ask(c, "GET /api/results", "").Body.Bytes(), &results)
	var links []string
	for _, l := range results.Links {
		links = append(links, fmt.Sprint(l.Configured.DelayMS, "/", l.Configured.LossPct))
	}
	return strings.Join(links, " ")
}

func TestTheLatestChangeOfAKeyWinsForEveryoneOrOnePlayer(t *testing.T) {
	c, _ := controlled(t)
	for _, step := range [][3]string{
		{"link", `{"player": "near", "set": {"link.up.delay": "5ms", "link.loss": "1%"}}`, "5/1 20/1 150/0 150/4"},
		{"link", `{"set": {"link.rtt": "100ms"}}`, "50/1 50/1 50/0 50/4"},
		{"link", "\ufeff{\"set\": {\"link.loss\": 0, \"link.ordered\": true}}\r\n", "50/0 50/0 50/0 50/0"},
		{"link", `{"player": "far", "set": {"link.preset": "unity/4g", "link.up.loss": "9%"}}`, "50/0 50/0 100/9 100/4"},
		{"link", `{"player": "far", "set": {"link.netem": "delay 7ms"}}`, "50/0 50/0 7/0 7/0"},
		{"outage", ``, "50/0 50/0 7/0 7/0"},
		{"reset", ``, "20/0 20/0 150/0 150/4"},
	} {
		w := ask(c, "POST /api/"+step[0], step[1])
		if got := delaysAndLosses(c); w.Code != http.StatusOK || got != step[2] {
			t.Errorf("%q gave %s and %s", step, w.Body, got)
		}
	}
	if c.relay.InOutage(0) {
		t.Error("the outage outlasted a reset")
	}
	want := `{"players":["near"],"warnings":["burst has no effect on a link with no loss; set loss too."]}` + "\n"
	if got := ask(c, "POST /api/link", `{"player": "near", "set": {"link.burst": "50ms"}}`).Body.String(); got != want {
		t.Error(got)
	}
}

func TestARefusedRequestSaysWhyInJSONAndChangesNothing(t *testing.T) {
	c, _ := controlled(t)
	refused := func(status int, want, request, body string, headers ...string) {
		t.Helper()
		w := ask(c, request, body, headers...)
		var answer ProxyError
		if json.Unmarshal(w.Body.Bytes(), &answer) != nil || w.Code != status || !strings.Contains(answer.Error, want) {
			t.Errorf("%s %.50s gave %d %s", request, body, w.Code, w.Body)
		}
	}
	for body, want := range map[string]string{
		``:                                    "sets no key",
		`link.rtt=1s`:                         "send JSON such as",
		`[]`:                                  "the body cannot be a JSON array",
		`{} {}`:                               "goes on",
		`{"link.rtt": "1s"}`:                  `unknown field "link.rtt"`,
		`{"set": {"link.los": "1%"}}`:         "link.loss",
		`{"set": {"tick_rate": 30}}`:          "only link keys",
		`{"set": {"link.up.trace": "a.txt"}}`: "only at the start",
		`{"set": {"link.loss": "1%", "link.rtt": 100}}`:   "link.rtt: ",
		`{"set": {"link.rtt": "1s", "link.delay": "1s"}}`: "one setting",
		`{"set": {"link.rtt": "1s"}, "player": "unused"}`: `player or group "unused"`,
		`{"set": {"link.rtt": "1s"}, "player": ["near"]}`: "player cannot be a JSON array",
	} {
		refused(http.StatusBadRequest, want, "POST /api/link", body)
	}
	refused(http.StatusBadRequest, "with its unit", "POST /api/outage", `{"for": 2}`)
	refused(http.StatusBadRequest, "with its unit", "POST /api/outage", `{"for": "2h"}`)
	refused(http.StatusBadRequest, "no present client", "POST /api/cut", `{"client": "near"}`)
	refused(http.StatusBadRequest, "no present client", "POST /api/restore", ``)
	refused(http.StatusBadRequest, "no query", "POST /api/outage?for=2s", "")
	refused(http.StatusRequestEntityTooLarge, "4096 bytes", "POST /api/outage", strings.Repeat(" ", maxBodyBytes+1))
	refused(http.StatusNotFound, "POST to", "GET /api/outage", "")
	refused(http.StatusForbidden, "own pages", "POST /api/outage", "", "Origin", "http://localhost:1")
	refused(http.StatusForbidden, "only to localhost", "GET /api/results", "", "Host", "other.invalid")
	if r := c.relay.Results(); r.LinkChanges+r.Outages+r.Cuts > 0 {
		t.Errorf("%+v", r.Own)
	}
}

func FuzzProxyControl(f *testing.F) {
	f.Add(`{"player": "far", "set": {"link.rtt": "200ms", "link.up.rate": "1mbit", "link.ordered": true}}`)
	f.Add(`{"set": {"link.netem": "delay 10ms 2ms loss gemodel 1% rate 1mbit", "link.down.rate_trace": "x"}}`)
	f.Add(`{"set": {"link.preset": "chrome/3g", "link.burst": "1ms", "link.loss": "100%"}}`)
	f.Add(`{"for": "2s"}`)
	c, _ := controlled(f)
	f.Fuzz(func(t *testing.T, body string) {
		for _, route := range []string{"reset", "link", "outage", "cut"} {
			before := c.links.Of
			w := ask(c, "POST /api/"+route, body)
			if !json.Valid(w.Body.Bytes()) || w.Code != http.StatusOK && !reflect.DeepEqual(before, c.links.Of) {
				t.Errorf("%s gave %d %s", route, w.Code, w.Body)
			}
		}
		for _, l := range c.links.Of {
			must(link.New(l.Up.Base, 1, l.Up.Changes...))
			must(link.New(l.Down.Base, 1, l.Down.Changes...))
		}
	})
}
