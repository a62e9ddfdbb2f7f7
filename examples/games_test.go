package examples_test

import (
	"os"
	"os/exec"
	"testing"
)

// The periods of the games that have a server, in ms.
const (
	tick  = 1000.0 / 60
	frame = 1000.0 / 100
)

// A serverGame returns the flags that start it with a buffer, which is in seconds.
type serverGame func(t *testing.T, buffer string) []string

func godot(t *testing.T, buffer string) []string {
	t.Helper()
	_, err := exec.LookPath("godot3-server")
	need(t, "Godot 3", err)
	return []string{
		"--server", "godot3-server --path godot -s server.gd --port={port}",
		"--client", "godot3-server --path godot -s client.gd --port={port} --player={player} --buffer=" + buffer,
	}
}

func webSocket(t *testing.T, buffer string) []string {
	t.Helper()
	needPackage(t, "ws")
	return onTCP("websocket", buffer)
}

func colyseus(t *testing.T, buffer string) []string {
	t.Helper()
	needPackage(t, "colyseus.js")
	return onTCP("colyseus", buffer)
}

func onTCP(folder, buffer string) []string {
	return []string{
		"--tcp",
		"--server", "node " + folder + "/server.js --port {port}",
		"--client", "node " + folder + "/client.js --port {port} --player {player} --buffer " + buffer,
	}
}

func netplayjs(t *testing.T, nodeFlags string) []string {
	t.Helper()
	needPackage(t, "netplayjs")
	return []string{
		"--tick-rate", "50",
		"--peer", "node " + nodeFlags + " netplayjs/peer.js --player {player} --port {port} --peers {peers}",
	}
}

func needPackage(t *testing.T, name string) {
	t.Helper()
	skipWithoutBinary(t)
	need(t, "Node.js with "+name+", from npm ci", exec.Command("node", "--eval", "require.resolve('"+name+"')").Run())
}

// need skips a test if the search for something ended in an error. In CI that is a failure.
func need(t *testing.T, what string, err error) {
	t.Helper()
	skipWithoutBinary(t)
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("needs %s: %v", what, err)
	} else if err != nil {
		t.Skipf("needs %s: %v", what, err)
	}
}

func skipWithoutBinary(t *testing.T) {
	t.Helper()
	if *binary == "" {
		t.Skip("plays real games; run make examples")
	}
}
