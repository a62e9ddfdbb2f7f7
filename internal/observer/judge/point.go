package judge

import "math"

// Vector is a position or a movement, in the game's units. A flat game leaves Z at 0.
//
// The conversions in its methods keep each product from being fused with a sum, which only some processors would do.
type Vector struct{ X, Y, Z float64 }

// Point is where a player's body is.
type Point struct {
	Vector
	// Life tells one body from the one that replaces it. It is 0 if there is none.
	Life int32
}

// sameBody reports whether two points may be compared. A respawn is no error and no jump.
func (p *Point) sameBody(q *Point) bool { return p.Life == q.Life && p.Life != 0 }

// Plus returns the sum.
func (v Vector) Plus(w Vector) Vector { return Vector{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Minus returns the difference.
func (v Vector) Minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Times returns the vector scaled.
func (v Vector) Times(k float64) Vector {
	return Vector{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)}
}

// Dot returns the dot product.
func (v Vector) Dot(w Vector) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Length returns how long the vector is.
func (v Vector) Length() float64 { return math.Sqrt(v.Dot(v)) }

// milliunits returns the length in thousandths of a unit, which is how samples are kept.
func (v Vector) milliunits() int64 { return int64(float64(v.Length()*1000) + 0.5) }
