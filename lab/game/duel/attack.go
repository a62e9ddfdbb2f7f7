package duel

import (
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// frame is a sixtieth of a second, the genre's unit of time, whatever the tick rate.
// It is rounded as a tick of that length is.
const frame = (1000*fixed.Millisecond + 30) / 60

type attack struct {
	startUp, active, recovery int32
	// How long the opponent is knocked back for, when hit and when blocking.
	hitStun, blockStun      int32
	reach                   int32 // between the bodies
	leastDamage, mostDamage int32
}

var attacks = [...]attack{
	jabbing: {
		startUp: 4 * frame, active: 3 * frame, recovery: 8 * frame, hitStun: 14 * frame, blockStun: 8 * frame,
		reach: 50 * fixed.Unit, leastDamage: 6, mostDamage: 10,
	},
	kicking: {
		startUp: 12 * frame, active: 4 * frame, recovery: 20 * frame, hitStun: 26 * frame, blockStun: 12 * frame,
		reach: 90 * fixed.Unit, leastDamage: 16, mostDamage: 24,
	},
}

func (a *attack) length() int32 { return a.startUp + a.active + a.recovery }

// activeWithin reports whether an attack with some time left is active at any moment of the next span.
func (a *attack) activeWithin(left, span int32) bool {
	return left > a.recovery && left-span < a.active+a.recovery
}

func (a *attack) strike(target []int32, random *game.Rand) {
	if target[stance] == blocking || target[stance] == bracing {
		target[stance], target[timer] = bracing, a.blockStun
		return
	}
	target[stance], target[timer] = stunned, a.hitStun
	target[health] = max(0, target[health]-random.Int(a.leastDamage, a.mostDamage))
}
