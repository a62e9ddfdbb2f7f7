package tune

import (
	"io"

	"github.com/netlab/netlab/internal/tool/sweep"
)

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
				t.Axes[:t.ForEach].Set(p.At), p.Variants[miss.Variant].Name, t.Axes[t.ForEach:].Set(p.At[t.ForEach:]), miss.Obstacle,
			})
		}
		if c := choice.Best; c != nil {
			p := t.Points[c.Point]
			best = append(best, winner{
				t.Axes[:t.ForEach].Set(p.At), p.Variants[c.Variant].Name,
				t.Axes[t.ForEach:].Set(p.At[t.ForEach:]), c.Value, c.Check.Value,
			})
		}
	}
	return t.JSONWith(w, sweep.Member{Name: "best", Value: best}, sweep.Member{Name: "dropped", Value: dropped})
}
