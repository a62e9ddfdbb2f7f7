package scene

import (
	"cmp"
	"math"
	"slices"
)

// Position is x, y and z, in a program's own units.
type Position = [3]float64

// Plane says how a program's positions, which come with no schema, are laid on a screen.
type Plane struct {
	// Across and Down name the axes that are shown. Hidden names the third, if anything differs along it.
	Across string `json:"across"`
	Down   string `json:"down"`
	Hidden string `json:"hidden"`

	axes   [2]int
	centre Position
}

// Fit returns a scene with a body for each player, from where they were seen and how many units a second they moved.
func Fit(players int, seen []Position, speeds []float64) *Scene {
	// A body that runs 5 m in a second is some 0.3 m in radius, and games keep to much the same proportion.
	const radiiPerSecond, leastRadiiAcross, stepsInRadius = 16, 40, 256
	plane := &Plane{}
	var extent, whole Position
	values := make([]float64, len(seen))
	for axis := range extent {
		for i, p := range seen {
			values[i] = p[axis]
		}
		slices.Sort(values)
		// A few strays, such as a body parked at 0,0 before it spawns, must not shrink the rest to a dot.
		low, high := quantile(values, 0.01), quantile(values, 0.99)
		plane.centre[axis], extent[axis] = low+(high-low)/2, high-low
		whole[axis] = quantile(values, 1) - quantile(values, 0)
	}
	hidden := 2
	for _, axis := range []int{1, 0} {
		if cmp.Or(cmp.Compare(extent[axis], extent[hidden]), cmp.Compare(whole[axis], whole[hidden])) < 0 {
			hidden = axis
		}
	}
	names := [...]string{"x", "y", "z"}
	plane.axes = [...][2]int{{1, 2}, {0, 2}, {0, 1}}[hidden]
	plane.Across, plane.Down = names[plane.axes[0]], names[plane.axes[1]]
	if whole[hidden] > 0 {
		plane.Hidden = names[hidden]
	}

	width, height := extent[plane.axes[0]], extent[plane.axes[1]]
	running := quantile(slices.Sorted(slices.Values(speeds)), 0.8)
	radius := cmp.Or(running/radiiPerSecond, max(width, height)/leastRadiiAcross, 1)
	pad := func(size float64) float64 { return max(1.1*size+6*radius, leastRadiiAcross/2*radius) }
	s := &Scene{Width: pad(width), Height: pad(height), Players: players, Plane: plane}
	s.Step = powerOfTwoAbove(max(radius/stepsInRadius, max(s.Width, s.Height)/farthest))
	for player := range players {
		s.Bodies = append(s.Bodies, Body{Radius: radius, Owner: player})
	}
	return s
}

// Project turns a position into a frame's coordinates, in a scene from Fit.
func (s *Scene) Project(p Position) (x, y int32) {
	across, down := s.Plane.axes[0], s.Plane.axes[1]
	return s.Steps(p[across] - s.Plane.centre[across]), s.Steps(p[down] - s.Plane.centre[down])
}

// quantile returns 0 if there are no values.
func quantile(sorted []float64, share float64) float64 {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[int(math.Round(share*float64(len(sorted)-1)))]
}
