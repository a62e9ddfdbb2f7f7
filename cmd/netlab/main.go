// Netlab compares game netcodes on a simulated network. See `netlab help`.
package main

import "github.com/netlab/netlab/cmd/netlab/cli"

func main() { cli.Main() }
