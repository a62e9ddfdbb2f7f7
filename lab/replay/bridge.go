package replay

import (
	"github.com/netlab/netlab/internal/bridge"
	"github.com/netlab/netlab/internal/replay/netlog"
)

func init() { bridge.LogMark, bridge.FilmLog, bridge.Debug = netlog.Mark, filmLog, debugLog }
