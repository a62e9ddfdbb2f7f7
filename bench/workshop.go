//go:build linux

package main

// workshop goes by the wall clock, since the time is spent in three Node processes and in waiting for them.
func workshop() []row {
	const dir = "examples/workshop/"
	u := runWords("bin/netlab", "run", dir+"exercises/4-survive-loss.toml", "--duration=120s", "--no-report", "--variants=solution",
		"--netcode=solution=node "+dir+"play.js "+dir+"solutions/4-survive-loss.js")
	return []row{{"the workshop's solution, 2 players, against real time", "simulated s/s", (120 + warmup) / u.wall, 1, atLeast(20)}}
}
