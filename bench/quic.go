//go:build linux

package main

func quicMatches() (rows []row) {
	for _, transport := range []string{"quic-datagram", "quic-stream"} {
		u := quickest(3, "bin/netlab run transports --no-report --duration 120s --variants "+transport)[0]
		rows = append(rows, row{"two players on " + transport + ", against real time", "simulated s/s", (120 + warmup) / u.wall, 1, atLeast(100)})
	}
	return rows
}
