package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
)

// transports is a choice that also knows the names under which people look for TCP.
func transports() kind {
	k := choice("transport", plan.UDP, plan.QUICDatagram, plan.QUICStream, plan.QUICMixed)
	parse := k.parse
	k.parse = func(text string) (any, error) {
		if slices.Contains([]string{"tcp", "websocket", "websockets", "ws", "wss"}, strings.ToLower(text)) {
			return nil, fmt.Errorf("%q is not simulated; write %q, which waits for lost packets as TCP with TCP_NODELAY does, "+
				"but recovers a little sooner and has QUIC's packet sizes. For a real game, give --tcp to proxy or playtest", text, plan.QUICStream)
		}
		return parse(text)
	}
	return k
}
