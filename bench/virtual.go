//go:build linux

package main

import (
	"log"
	"syscall"

	"golang.org/x/sys/unix"
)

// virtualPlaytests counts only the warm-up and the measured time as simulated.
// The CPU also includes starting the programs.
func virtualPlaytests() []row {
	const godot = "godot3-server --path examples/godot -s "
	speed := func(game ...string) float64 {
		words := append([]string{"bin/netlab", "playtest", "--virtual", "--players=2", "--duration=30s", "--no-report"}, game...)
		return (30 + warmup) / min(familyCPU(words), familyCPU(words), familyCPU(words))
	}
	return []row{
		{"the Godot example in virtual time, 2 players", "simulated s/CPU s", speed(
			"--server="+godot+"server.gd --port={port}",
			"--client="+godot+"client.gd --port={port} --player={player}",
		), 1, atLeast(10)},
		{"the WebSocket example in virtual time, 2 players", "simulated s/CPU s", speed("--tcp",
			"--server=node examples/websocket/server.js --port {port}",
			"--client=node examples/websocket/client.js --port {port} --player {player}",
		), 1, atLeast(4)},
	}
}

// familyCPU returns the seconds of CPU that a command and all its descendants take. The kernel adds a process's time
// to its parent's only if the parent waits for it, so the orphans are adopted and waited for here.
func familyCPU(words []string) float64 {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		log.Fatal(err)
	}
	seconds := runWords(words...).cpu
	for {
		var orphan syscall.Rusage
		switch _, err := syscall.Wait4(-1, nil, 0, &orphan); err {
		case nil:
			seconds += float64(orphan.Utime.Nano()+orphan.Stime.Nano()) / 1e9
		case syscall.EINTR:
		case syscall.ECHILD:
			return seconds
		default:
			log.Fatal(err)
		}
	}
}
