package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

const (
	maxBodyBytes = 4096
	maxOutage    = time.Hour
)

// ProxyChange answers a request that changed a proxy.
type ProxyChange struct {
	// Players names those whom it reached.
	Players  []string `json:"players"`
	Warnings []string `json:"warnings"`
}

// ProxyError answers a request that was refused, and so changed nothing.
type ProxyError struct {
	Error string `json:"error"`
}

func (c *ProxyControl) setLink(r *http.Request) (any, error) {
	const example = `{"set": {"link.rtt": "200ms"}, "player": "p1"}`
	var body struct {
		Player string           `json:"player"`
		Set    map[string]value `json:"set"`
	}
	chosen, err := c.read(r, &body, &body.Player, example)
	if err != nil {
		return nil, err
	}
	if len(body.Set) == 0 {
		return nil, errors.New("the body sets no key; send one such as " + example)
	}
	keys := map[string]string{}
	for key, v := range body.Set {
		keys[key] = string(v)
	}
	var inScenario []int
	for _, i := range chosen {
		inScenario = append(inScenario, c.inScenario[i])
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	links, err := c.links.With(inScenario, keys)
	if err != nil {
		return nil, err
	}
	c.lay(links, chosen)
	for _, i := range chosen {
		c.presets[i] = cmp.Or(keys[presetKey], c.presets[i])
	}
	return c.change(chosen, links.Warnings...), nil
}

func (c *ProxyControl) outage(r *http.Request) (any, error) {
	body := struct {
		Player string `json:"player"`
		For    value  `json:"for"`
	}{For: value(units.FormatTime(outageSpan))}
	chosen, err := c.read(r, &body, &body.Player, `{"for": "2s", "player": "p1"}`)
	if err != nil {
		return nil, err
	}
	span, err := units.ParseTime(string(body.For))
	if err != nil || span < 0 || span > maxOutage {
		return nil, fmt.Errorf(`for is %.40q; give a time with its unit, from 0 to %s, such as "2s"`, body.For, units.FormatTime(maxOutage))
	}
	c.relay.CauseOutage(chosen, span)
	return c.change(chosen), nil
}

// setCut returns the handler that cuts a client, or the one that restores it.
func (c *ProxyControl) setCut(cut bool) inJSON {
	const example = `{"client": "127.0.0.1:50000"}`
	return func(r *http.Request) (any, error) {
		var body struct {
			Client string `json:"client"`
		}
		if _, err := c.read(r, &body, new(""), example); err != nil {
			return nil, err
		}
		player, err := c.relay.SetCut(body.Client, cut)
		if err != nil {
			return nil, fmt.Errorf("%w; send one from client_addresses in the results, such as %s", err, example)
		}
		return ProxyChange{Players: []string{player}, Warnings: []string{}}, nil
	}
}

func (c *ProxyControl) reset(r *http.Request) (any, error) {
	everyone, err := c.read(r, &struct{}{}, new(""), "{}")
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lay(c.start, everyone)
	c.relay.CauseOutage(everyone, 0)
	c.relay.RestoreAll()
	clear(c.presets)
	return c.change(everyone), nil
}

// lay makes links the present ones, which differ from the last only for the chosen players.
func (c *ProxyControl) lay(links *scenario.Links, chosen []int) {
	changed := map[int]plan.Link{}
	for _, i := range chosen {
		changed[i] = links.Of[c.inScenario[i]]
	}
	c.links = links
	c.relay.SetLinks(changed)
}

func (c *ProxyControl) change(chosen []int, warnings ...string) ProxyChange {
	change := ProxyChange{Warnings: append([]string{}, warnings...)}
	for _, i := range chosen {
		change.Players = append(change.Players, c.players[i].Name)
	}
	return change
}

// read fills body from a request, and returns the players that it then names in player. An empty request leaves body as it is.
func (c *ProxyControl) read(r *http.Request, body any, player *string, example string) (chosen []int, err error) {
	if r.URL.RawQuery != "" {
		return nil, errors.New("this route takes no query; send a body such as " + example)
	}
	text, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, fmt.Errorf("cannot read the body, which may have %d bytes: %w", maxBodyBytes, err)
	}
	text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff")))
	if len(text) > 0 {
		err = decodeStrictly(text, body)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; send JSON such as %s", err, example)
	}
	return c.choose(*player)
}

func decodeStrictly(text []byte, body any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(body)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(wrong.Field, "the body"), wrong.Value)
	}
	if err != nil {
		return fmt.Errorf("cannot read the body: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if decoder.InputOffset() < int64(len(text)) {
		return errors.New("the body goes on after its first value")
	}
	return nil
}

// A value is a JSON string, or any other JSON value as it is written. So 0 and true need no quotes.
type value string

func (v *value) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, (*string)(v))
	}
	*v = value(text)
	return nil
}

// inJSON is a handler whose every error is the request's fault.
type inJSON func(*http.Request) (any, error)

func (handle inJSON) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, err := handle(r)
	switch _, tooLong := errors.AsType[*http.MaxBytesError](err); {
	case tooLong:
		writeError(w, http.StatusRequestEntityTooLarge, err.Error())
	case err != nil:
		writeError(w, http.StatusBadRequest, err.Error())
	default:
		writeJSON(w, http.StatusOK, answer)
	}
}

func writeError(w http.ResponseWriter, status int, text string) {
	writeJSON(w, status, ProxyError{text})
}

func writeJSON(w http.ResponseWriter, status int, answer any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // it fails only if the caller has gone
}
