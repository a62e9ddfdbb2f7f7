package sweep

import (
	"bufio"
	"cmp"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/netlab/netlab/internal/base/jsonout"
	"github.com/netlab/netlab/lab/result"
)

// JSONMark opens sweep.json.
const JSONMark = "{\"format\":1,\n\"points\":["

// JSON writes exactly the bytes of sweep.json, a line for each point.
func (r *Results) JSON(w io.Writer) error { return r.JSONWith(w) }

// Member follows the points in the JSON.
type Member struct {
	Name  string
	Value any
}

// JSONWith is JSON with more members.
func (r *Results) JSONWith(w io.Writer, more ...Member) error {
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	separator := "\n "
	out.WriteString(JSONMark)
	for point, err := range r.Full {
		if err != nil {
			return err
		}
		out.WriteString(separator)
		if err := jsonout.Line(out, point, json.WithMarshalers(point.streamMatches())); err != nil {
			return err
		}
		separator = ","
	}
	out.WriteString("]")
	for _, m := range more {
		out.WriteString(",\n\"" + m.Name + "\":")
		if err := jsonout.Line(out, m.Value); err != nil {
			return err
		}
	}
	out.WriteString("}\n")
	return out.Flush()
}

// streamMatches writes all of each variant's matches in place of its first batch, and holds one batch at a time.
func (p FullPoint) streamMatches() *json.Marshalers {
	if p.matches == nil {
		return nil
	}
	variant := -1
	return json.MarshalToFunc(func(e *jsontext.Encoder, _ []result.Outcome) error {
		variant++
		err := e.WriteToken(jsontext.BeginArray)
		for m, unread := range p.matches(variant) {
			err = cmp.Or(err, unread, json.MarshalEncode(e, m))
		}
		return cmp.Or(err, e.WriteToken(jsontext.EndArray))
	})
}
