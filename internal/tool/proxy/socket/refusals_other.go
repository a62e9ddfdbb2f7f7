//go:build !windows

package socket

// AskForRefusals has nothing to do, since a connected socket already hears of a closed port.
func (*Socket) AskForRefusals() {}
