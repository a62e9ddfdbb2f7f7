// Package jsonout writes what package encoding/json would, but as it goes, so that a large document is never in memory as text.
// It leaves <, > and & as they are, since budgets have them.
package jsonout

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Line writes a value on one line, with its end.
func Line(w io.Writer, value any, options ...json.Options) error {
	all := json.JoinOptions(jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), json.JoinOptions(options...))
	return json.MarshalEncode(jsontext.NewEncoder(w, all), value)
}

// Indented writes a value in the layout of the reports' JSON files.
func Indented(w io.Writer, value any) error { return Line(w, value, jsontext.WithIndent("  ")) }
