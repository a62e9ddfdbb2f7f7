package web

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// serve runs a server on loopback until the test ends, and returns its address.
func serve(t *testing.T, s *Server) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go s.Serve(t.Context(), listener)
	return "http://" + listener.Addr().String()
}

func dial(t *testing.T, address string) *websocket.Conn {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), address+"/live", nil)
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { conn.CloseNow() })
	return conn
}

// closing reads until the server closes the connection, and returns why and after how many frames.
func closing(t *testing.T, conn *websocket.Conn) (status websocket.StatusCode, frames int) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for ; ; frames++ {
		if _, _, err := conn.Read(ctx); ctx.Err() != nil {
			t.Fatal("the connection stays open")
		} else if err != nil {
			return websocket.CloseStatus(err), frames
		}
	}
}

func awaitLabs(t *testing.T, s *Server, open int) {
	t.Helper()
	for end := time.Now().Add(time.Minute); len(s.labs) != open; time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("%d labs are open, want %d", len(s.labs), open)
		}
	}
}

func TestAForeignHostOrOriginIsRefusedOnEveryPath(t *testing.T) {
	s := must(New(scenarioOf(standing)))
	answer := func(path, host, origin string) *httptest.ResponseRecorder {
		r, w := httptest.NewRequest("GET", path, nil), httptest.NewRecorder()
		r.Host = host
		if origin != "" {
			r.Header.Set("Origin", origin)
		}
		s.ServeHTTP(w, r)
		return w
	}
	for _, path := range []string{"/", "/live", "/scenario.toml", "/lessons/", "/assets/scene.js"} {
		for _, c := range [][2]string{
			{"other.example:8060", ""}, {"localhost.example", ""}, {"192.0.2.1:8060", ""}, {"", ""},
			{"localhost:8060", "http://other.example"}, {"localhost:8060", "http://localhost:3000"}, {"localhost:8060", "null"},
		} {
			if code := answer(path, c[0], c[1]).Code; code != http.StatusForbidden {
				t.Errorf("%s with Host %q and Origin %q: status %d", path, c[0], c[1], code)
			}
		}
	}
	for _, host := range []string{"localhost:8060", "127.0.0.1:9000", "[::1]:8060"} {
		w := answer("/", host, "http://"+host)
		if policy := w.Header().Get("Content-Security-Policy"); w.Code != http.StatusOK || !strings.Contains(policy, "default-src 'self'") {
			t.Errorf("Host %q: status %d and the policy %q", host, w.Code, policy)
		}
	}
}

func TestADownloadTakesOnlyTheControlsKeys(t *testing.T) {
	response := must(http.Get(serve(t, must(New(scenarioOf(standing)))) + "/scenario.toml?link.trace=ping.txt"))
	defer response.Body.Close()
	if text := string(must(io.ReadAll(response.Body))); response.StatusCode != http.StatusBadRequest || !strings.Contains(text, `no setting "link.trace"`) {
		t.Errorf("status %d: %s", response.StatusCode, text)
	}
}

func TestALabPastTheLimitIsToldToWaitUntilOneCloses(t *testing.T) {
	s := must(New(scenarioOf(standing)))
	address := serve(t, s)
	var last *websocket.Conn
	for range maxLabs {
		last = dial(t, address)
	}
	awaitLabs(t, s, maxLabs)
	if status, _ := closing(t, dial(t, address)); status != websocket.StatusTryAgainLater {
		t.Errorf("one lab too many was closed with %v", status)
	}
	last.CloseNow()
	awaitLabs(t, s, maxLabs-1)
	var m message
	if err := wsjson.Read(t.Context(), dial(t, address), &m); err != nil || len(m.Frame.Views) != 5 {
		t.Errorf("the freed place gave %v", err)
	}
}

func TestAPageThatStopsReadingIsFreedAndHoldsUpNoOther(t *testing.T) {
	s := must(New(scenarioOf(standing)))
	s.patience = 2 * time.Second
	address := serve(t, s)
	stuck, lively := dial(t, address), dial(t, address)
	awaitLabs(t, s, 2)
	for frames := 1; len(s.labs) == 2 || frames < 2*maxUnread; frames++ {
		if _, _, err := lively.Read(t.Context()); err != nil {
			t.Fatal(err)
		}
		wsjson.Write(t.Context(), lively, request{Do: "read", Frames: frames})
	}
	if _, frames := closing(t, stuck); frames > maxUnread {
		t.Errorf("%d frames piled up for the page that read none", frames)
	}
}

func TestAMessageTooLongOrBrokenOrTooManyEndsTheLab(t *testing.T) {
	s := must(New(scenarioOf(standing)))
	address := serve(t, s)
	for _, c := range []struct {
		text  string
		times int
		want  websocket.StatusCode
	}{
		{`{"do":"` + strings.Repeat("a", maxMessageBytes) + `"}`, 1, websocket.StatusMessageTooBig},
		{`{"do":`, 1, websocket.StatusInvalidFramePayloadData},
		{`{"do":"read"}`, 20 * messagesPerSecond, websocket.StatusPolicyViolation},
	} {
		conn := dial(t, address)
		go func() {
			for range c.times {
				conn.Write(t.Context(), websocket.MessageText, []byte(c.text))
			}
		}()
		if status, _ := closing(t, conn); status != c.want {
			t.Errorf("closed with %v, want %v", status, c.want)
		}
		awaitLabs(t, s, 0)
	}
}
