package judge

import "math"

// Vector is a position or a movement, in the game's units. A flat game leaves Z at 0.
type Vector struct{ X, Y, Z float64 }

// Point is where a player's body is.
type Point struct {
	Vector
	// Life tells one body from the one that replaces it. It is 0 if there is none.
	Life int32
}

// sameBody reports whether two points may be compared. A respawn is no error and no jump.
func (p *Point) sameBody(q *Point) bool { return p.Life == q.Life && p.Life != 0 }

func (v Vector) plus(w Vector) Vector  { return Vector{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }
func (v Vector) minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Here and below, the conversions keep each product from being fused with a sum, which only some processors would do.
func (v Vector) times(k float64) Vector {
	return Vector{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)}
}

func (v Vector) squared() float64 { return float64(v.X*v.X) + float64(v.Y*v.Y) + float64(v.Z*v.Z) }

// milliunits returns the length in thousandths of a unit, which is how samples are kept.
func (v Vector) milliunits() int64 { return int64(float64(math.Sqrt(v.squared())*1000) + 0.5) }
