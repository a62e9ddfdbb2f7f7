package plan

import (
	"slices"
	"time"
)

// A real game has these unless the user gives others.
const (
	DefaultWait     = 20 * time.Second
	DefaultRealName = "game"
)

// Role is one of a real game's commands, under the name of its flag.
type Role struct {
	Name    string
	Command []string
}

// Roles returns the commands that the game has.
func (g *RealGame) Roles() []Role {
	all := []Role{{"server", g.Server}, {"host", g.Host}, {"client", g.Client}, {"peer", g.Peer}}
	return slices.DeleteFunc(all, func(r Role) bool { return r.Command == nil })
}

// Clock is "real" or "virtual" for a real game that netlab plays, and else empty.
func (v Variant) Clock() string {
	switch {
	case v.Real == nil:
		return ""
	case v.Real.Virtual:
		return "virtual"
	}
	return "real"
}
