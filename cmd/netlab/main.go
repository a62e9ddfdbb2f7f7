// Netlab compares game netcodes on a simulated network. See `netlab help`.
package main

import (
	"runtime"

	"github.com/netlab/netlab/cmd/netlab/cli"
)

func main() {
	// Without this ballast nearly every short match would cause a garbage collection. Its own pages are never touched.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	cli.Main()
}
