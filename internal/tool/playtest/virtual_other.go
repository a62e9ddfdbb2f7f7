//go:build !linux || !amd64

package playtest

import (
	"context"
	"fmt"
	"runtime"
)

func playInChild(context.Context, Config) (*played, error) {
	return nil, fmt.Errorf("%w: --virtual needs Linux on amd64, and this is %s on %s; leave it out to play in real time", ErrGame, runtime.GOOS, runtime.GOARCH)
}
