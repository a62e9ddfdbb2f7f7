package arena

import (
	"math"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

const (
	// fullAim is the stored length of an aim. Across the largest arena its rounding is under half a unit.
	fullAim = 1 << 14
	aimBits = 16

	reloadTime = 200 * fixed.Millisecond
	flashTime  = 150 * fixed.Millisecond

	fullHealth              = 100
	leastDamage, mostDamage = 20, 40
)

func shoots(avatar []int32, in game.Input) bool { return in[fire] != 0 && avatar[reload] == 0 }

func offset(from, to []int32) (dx, dy int64) { return int64(to[x] - from[x]), int64(to[y] - from[y]) }

// Attack aims at the centre of the nearest other avatar, or to the right if there is none.
func (a *arena) Attack(in game.Input, player int, screen *game.State) {
	in[fire], in[aimX], in[aimY] = 1, fullAim, 0
	own, nearest := screen.Row(avatars, player), int64(math.MaxInt64)
	for other := range a.players {
		if !screen.Alive(avatars, other) {
			continue
		}
		dx, dy := offset(own, screen.Row(avatars, other))
		if distance := fixed.Length(dx, dy); distance > 0 && distance < nearest {
			nearest, in[aimX], in[aimY] = distance, int32(dx*fullAim/distance), int32(dy*fullAim/distance)
		}
	}
}

func (a *arena) Shoots(in game.Input) bool { return in[fire] != 0 }

// Hits finds the first avatar that the shot's ray enters.
func (a *arena) Hits(s *game.State, m *game.Move, hits []game.Hit) []game.Hit {
	own := s.Row(avatars, m.Player)
	rayX, rayY := int64(m.Input[aimX]), int64(m.Input[aimY])
	ray := fixed.Length(rayX, rayY)
	if !shoots(own, m.Input) || ray == 0 {
		return hits
	}
	target, nearest := -1, int64(math.MaxInt64)
	for other := range a.players {
		if other == m.Player || !s.Alive(avatars, other) {
			continue
		}
		dx, dy := offset(own, s.Row(avatars, other))
		along, across := (dx*rayX+dy*rayY)/ray, (dx*rayY-dy*rayX)/ray
		if along < 0 || across*across > radius*radius {
			continue
		}
		if entry := along - int64(math.Sqrt(float64(radius*radius-across*across))); entry < nearest {
			target, nearest = other, entry
		}
	}
	if target < 0 {
		return hits
	}
	return append(hits, game.Hit{Player: m.Player, Table: avatars, Row: target})
}

// wound gives a hit its effect. A killed avatar heals where it stands: a respawn
// would be a correction that says nothing of the netcode.
func wound(s *game.State, hit game.Hit, random *game.Rand) {
	target := s.Row(avatars, hit.Row)
	target[flash] = flashTime
	target[health] -= random.Int(leastDamage, mostDamage)
	if target[health] <= 0 {
		target[health] = fullHealth
		fixed.Count(&target[deaths])
		fixed.Count(&s.Row(avatars, hit.Player)[kills])
	}
}
