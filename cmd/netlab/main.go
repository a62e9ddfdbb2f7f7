// Netlab compares game netcodes on a simulated network. See `netlab help`.
package main

import (
	"runtime"

	"github.com/netlab/netlab/cmd/netlab/cli"
)

func main() {
	// With so small a heap nearly every short match would cause a garbage collection. The ballast's own pages are never touched.
	ballast := make([]byte, 16<<20)
	cli.Main()
	runtime.KeepAlive(ballast)
}
