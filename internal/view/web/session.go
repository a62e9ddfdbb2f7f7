package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/time/rate"
)

const (
	// maxUnread is how many frames a page may lag before it is sent none, so that a slow one still shows the present.
	maxUnread = 20
	// maxCatchUp is how many frames a late lab plays at once. Any more time is skipped.
	maxCatchUp = 6
)

// A request is one message from a page.
type request struct {
	// Do is "read", "keys", "aim", "bot", "set", "reset", "undo", "redo", "outage" or "restart".
	Do string `json:"do"`
	// Frames is how many frames the page has read.
	Frames  int    `json:"frames"`
	Keys    keys   `json:"keys"`
	Key     string `json:"key"`
	Value   string `json:"value"`
	Gesture int    `json:"gesture"`
	// Serial numbers a page's "set" requests.
	Serial int `json:"serial"`
}

// A message to a page has any of its parts, which the page takes in this order.
type message struct {
	MatchInfo *matchInfo `json:"matchInfo,omitempty"`
	Panel     *panel     `json:"panel,omitempty"`
	Notice    string     `json:"notice,omitempty"`
	Frame     *frame     `json:"frame,omitempty"`
}

// A session plays one lab in real time for one page.
type session struct {
	conn     *websocket.Conn
	patience time.Duration
	lab      *lab
	// due is when the lab's next frame is, and behind is when it last had to skip time.
	due, behind time.Time
	sent, read  int
}

func (s *Server) live(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow()
	select {
	case s.labs <- struct{}{}:
		defer func() { <-s.labs }()
	default:
		conn.Close(websocket.StatusTryAgainLater, fmt.Sprintf("%d labs are open, which is the limit. Close one.", maxLabs))
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	requests := make(chan request)
	go func() {
		defer cancel()
		s.listen(ctx, conn, requests)
	}()
	page := &session{conn: conn, patience: s.patience, lab: newLab(s.origin, r.URL.Query()), due: time.Now()}
	page.run(ctx, requests)
}

// listen passes on a page's requests until it closes, falls silent or breaks a bound.
func (s *Server) listen(ctx context.Context, conn *websocket.Conn, requests chan<- request) {
	conn.SetReadLimit(maxMessageBytes)
	for limit := rate.NewLimiter(messagesPerSecond, 4*messagesPerSecond); limit.Allow(); {
		var r request
		wait, cancel := context.WithTimeout(ctx, s.patience)
		err := wsjson.Read(wait, conn, &r)
		cancel()
		if err != nil {
			return
		}
		select {
		case requests <- r:
		case <-ctx.Done():
			return
		}
	}
	conn.Close(websocket.StatusPolicyViolation, fmt.Sprintf("The page sent more than %d messages a second.", messagesPerSecond))
}

func (s *session) run(ctx context.Context, requests <-chan request) {
	next := time.NewTimer(0)
	defer next.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case r := <-requests:
			if r.Do == "read" {
				s.read = r.Frames
			} else {
				s.lab.obey(r, min(frameSpan, max(0, frameSpan-time.Until(s.due))))
			}
		case <-next.C:
			s.play()
			if s.sent-s.read < maxUnread && s.send(ctx) != nil {
				return
			}
			next.Reset(time.Until(s.due))
		}
	}
}

// play advances the lab by whole frames, so that each shows one new frame of the player's.
func (s *session) play() {
	now := time.Now()
	for played := 0; !s.due.After(now); played++ {
		if played == maxCatchUp {
			s.due, s.behind = now, now
			return
		}
		s.lab.step()
		s.due = s.due.Add(frameSpan)
	}
}

func (s *session) send(ctx context.Context) error {
	m := s.lab.message()
	m.Frame.Slow = time.Since(s.behind) < time.Second
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, s.patience)
	defer cancel()
	s.sent++
	return s.conn.Write(ctx, websocket.MessageText, text)
}
