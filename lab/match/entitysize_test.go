package match_test

import "testing"

// Eight avatars, of which only the first ever moves, and it always does.
const oneRunner = `
duration = "5s"
game.collisions = false
link.rtt = "50ms"
[[player]]
name = "runner"
script = "move right 500ms; move left 500ms"
[[player]]
name = "idler"
count = 7
script = "wait 1s"
`

func TestEntitySizeIsPaidForEachEntityThatIsSent(t *testing.T) {
	type sent struct {
		sets     []any
		entities float64
	}
	each(t, []sent{
		{[]any{"delta", false}, 8},
		{[]any{"delta", true}, 1},
		{[]any{"delta", false, "relevancy_radius", 5000}, 8},
		{[]any{"delta", true, "relevancy_radius", 5000}, 1},
		{[]any{"delta", false, "snapshot_budget", "350B"}, 3},
	}, func(t *testing.T, c sent) {
		m := play(t, "reconciled", oneRunner, append([]any{"entity_size", "100B"}, c.sets...)...).Metrics
		const kbpsPerByte, longestHeader = 20 * 8.0 / 1000, 16
		wantBetween(t, m, "down_payload_kbps", c.entities*100*kbpsPerByte, (c.entities*100+longestHeader)*kbpsPerByte)
	})
}
