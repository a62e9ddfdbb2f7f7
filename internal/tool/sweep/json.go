package sweep

import (
	"bufio"
	"encoding/json"
	"io"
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
		if err := encode(out, point); err != nil {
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
