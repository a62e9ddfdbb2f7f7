package sweep

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
)

// JSONMark opens sweep.json.
const JSONMark = "{\"format\":1,\n\"points\":["

// JSON writes exactly the bytes of sweep.json, a line for each point.
func (r *Results) JSON(w io.Writer) error { return r.writeJSON(w) }

// JSON writes the sweep's JSON with the winners added.
func (t *Tuning) JSON(w io.Writer) error {
	type winner struct {
		For     map[string]string `json:"for"`
		Variant string            `json:"variant"`
		Set     map[string]string `json:"set"`
		Value   float64           `json:"value"`
		Checked float64           `json:"value_on_fresh_seeds"`
	}
	type loser struct {
		For     map[string]string `json:"for"`
		Variant string            `json:"variant"`
		Set     map[string]string `json:"set"`
		Why     string            `json:"why"`
	}
	best, dropped := []winner{}, []loser{}
	for _, choice := range t.Choices {
		for _, miss := range choice.Losers() {
			p := t.Points[miss.Point]
			dropped = append(dropped, loser{
				setOf(t.Axes[:t.ForEach], p.At), p.Variants[miss.Variant].Name, setOf(t.Axes[t.ForEach:], p.At[t.ForEach:]), miss.Obstacle,
			})
		}
		if c := choice.Best; c != nil {
			p := t.Points[c.Point]
			best = append(best, winner{
				setOf(t.Axes[:t.ForEach], p.At), p.Variants[c.Variant].Name,
				setOf(t.Axes[t.ForEach:], p.At[t.ForEach:]), c.Value, c.Check.Value,
			})
		}
	}
	return t.writeJSON(w, member{"best", best}, member{"dropped", dropped})
}

// A member follows the points in the JSON.
type member struct {
	name  string
	value any
}

func (r *Results) writeJSON(w io.Writer, more ...member) error {
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	separator := "\n "
	out.WriteString(JSONMark)
	for point, err := range r.Full {
		if err != nil {
			return err
		}
		out.WriteString(separator)
		if err := point.write(out); err != nil {
			return err
		}
		separator = ","
	}
	out.WriteString("]")
	for _, m := range more {
		out.WriteString(",\n\"" + m.name + "\":")
		if err := encode(out, m.value); err != nil {
			return err
		}
	}
	out.WriteString("}\n")
	return out.Flush()
}

// write writes a point's line, with all its matches, of which it holds a batch at a time.
func (p FullPoint) write(out *bufio.Writer) error {
	if len(p.batches) == 0 {
		return encode(out, p)
	}
	outline := p
	outline.Variants = slices.Clone(p.Variants)
	for i := range outline.Variants {
		outline.Variants[i].Matches = nil
	}
	text, err := compact(outline)
	if err != nil {
		return err
	}
	for i := range p.Variants {
		var before []byte
		before, text, _ = bytes.Cut(text, []byte(`,"matches":null`)) // inside a string, the quotes would be escaped
		out.Write(before)
		out.WriteString(`,"matches":[`)
		separator := ""
		for m, unread := range p.matches(i) {
			item, err := compact(m)
			if unread != nil || err != nil {
				return cmp.Or(unread, err)
			}
			out.WriteString(separator)
			out.Write(item)
			separator = ","
		}
		out.WriteString("]")
	}
	out.Write(text)
	return out.WriteByte('\n')
}

func setOf(axes []Axis, at []int) map[string]string {
	set := map[string]string{}
	for i, axis := range axes {
		set[axis.Key] = axis.Values[at[i]]
	}
	return set
}

// encode writes a line of JSON in which budgets keep their < and >.
func encode(w io.Writer, value any) error {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	return e.Encode(value)
}

// compact returns what encode writes, without the line's end.
func compact(value any) ([]byte, error) {
	var text bytes.Buffer
	err := encode(&text, value)
	return bytes.TrimSpace(text.Bytes()), err
}
