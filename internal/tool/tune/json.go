package tune

import (
	"cmp"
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
	winnerOf := func(c Candidate) winner {
		p := t.Points[c.Point]
		return winner{t.Axes[:t.ForEach].Set(p.At), p.Variants[c.Variant].Name, t.Axes[t.ForEach:].Set(p.At[t.ForEach:]), c.Value, c.Check.Value}
	}
	best, simplest, dropped := []winner{}, []winner{}, []loser{}
	for _, choice := range t.Choices {
		for _, miss := range choice.Losers() {
			p := t.Points[miss.Point]
			dropped = append(dropped, loser{
				t.Axes[:t.ForEach].Set(p.At), p.Variants[miss.Variant].Name, t.Axes[t.ForEach:].Set(p.At[t.ForEach:]), miss.Obstacle,
			})
		}
		for _, early := range choice.Early {
			at := t.Points[early.Point].At
			dropped = append(dropped, loser{t.Axes[:t.ForEach].Set(at), early.Variant, t.Axes[t.ForEach:].Set(at[t.ForEach:]), early.Why})
		}
		if choice.Best != nil {
			best = append(best, winnerOf(*choice.Best))
			simplest = append(simplest, winnerOf(*cmp.Or(choice.Simplest, choice.Best)))
		}
	}
	members := []sweep.Member{{Name: "best", Value: best}, {Name: "simplest", Value: simplest}, {Name: "dropped", Value: dropped}}
	if len(t.Choices) > 1 {
		forAll := []winner{}
		for _, c := range t.ForAll {
			forAll = append(forAll, winnerOf(c))
		}
		members = append(members, sweep.Member{Name: "best_for_all", Value: forAll})
	}
	if len(t.CheckDoubts) > 0 {
		members = append(members, sweep.Member{Name: "doubts", Value: t.CheckDoubts})
	}
	return t.JSONWith(w, members...)
}
