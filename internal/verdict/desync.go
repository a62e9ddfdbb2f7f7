package verdict

import (
	"fmt"
	"strings"

	"github.com/netlab/netlab/lab/result"
)

// DescribeDesync words a desync as a clause, such as "at tick 12, p1 and p2 differ in avatar[0].x".
func DescribeDesync(d *result.Desync) string {
	peers := strings.Join(d.Peers, " and ")
	if d.Input != nil {
		return fmt.Sprintf("after input %d of %s, %s differ in that player's truth", *d.Input, d.Player, peers)
	}
	return fmt.Sprintf("at tick %d, %s differ in %s.%s", d.Tick, peers, d.Entity, d.Field)
}
