package page

import (
	"encoding/json"
	"io"
)

// WriteJSON writes a document in the layout of all the reports' JSON files.
func WriteJSON(w io.Writer, document any) error { return NewJSONEncoder(w, "").Encode(document) }

// NewJSONEncoder encodes as [WriteJSON] does, with a prefix before each line but the first.
func NewJSONEncoder(w io.Writer, indent string) *json.Encoder {
	e := json.NewEncoder(w)
	e.SetIndent(indent, "  ")
	e.SetEscapeHTML(false)
	return e
}
