package film

import (
	"errors"
	"slices"

	"github.com/netlab/netlab/internal/engine/scene"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// Footage is what was filmed of one variant.
type Footage struct {
	Scene *scene.Scene
	// Truths and Packets are whether any clip has some. They can be false only for a program.
	Truths, Packets bool
}

// Develop packs filmed clips for a page, and describes each variant's part of them. It leaves its argument as it is.
func Develop(p *plan.Plan, filmed []Clip) ([]Clip, []Footage, error) {
	if slices.ContainsFunc(filmed, func(c Clip) bool { return len(c.Takes) != len(p.Variants) }) {
		return nil, nil, errors.New("a clip was not filmed in every variant")
	}
	clips, footage := slices.Clone(filmed), make([]Footage, len(p.Variants))
	for variant, v := range p.Variants {
		f := Footage{Scene: SceneOf(p, v), Truths: true, Packets: true}
		if f.Scene == nil {
			var tracks []*Track
			for _, clip := range clips {
				tracks = append(tracks, clip.Takes[variant]...)
			}
			f = fit(len(p.Players), tracks)
		}
		for i, clip := range clips {
			var tracks []*Track
			for _, track := range clip.Takes[variant] {
				tracks = append(tracks, track.projected(f.Scene))
			}
			clips[i].Packed = append(clip.Packed, Pack(tracks...))
		}
		footage[variant] = f
	}
	return trim(clips), footage, nil
}
