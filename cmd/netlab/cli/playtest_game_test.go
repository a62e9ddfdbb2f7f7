package cli

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// walkerBytes is the size of each of the walker game's messages.
const walkerBytes = 100

// walkerGame is a real game for p1 and p2, with no prediction: walker ROLE NETWORK PORT PLAYER [BUFFER].
// A client holds each answer back for the buffer, and dies if that is "crash".
// The role is server, client, or a way to fail.
func walkerGame() {
	args := append(os.Args[1:], "", "", "", "")
	role, network, address, player := args[0], args[1], "127.0.0.1:"+args[2], args[3]
	switch role {
	case "server":
		walkerServer(network, address)
	case "client":
		if args[4] == "crash" {
			fmt.Fprintln(os.Stderr, "no such buffer")
			os.Exit(7)
		}
		buffer, _ := time.ParseDuration(args[4])
		walkerClient(network, address, player, buffer)
	case "dies":
		fmt.Fprintln(os.Stderr, "no licence")
		os.Exit(7)
	case "says":
		fmt.Println(strings.ReplaceAll(args[1], "NOW", fmt.Sprint(time.Now().Unix())))
	case "parent": // its child holds a connection to the test for as long as it lives
		_ = exec.Command("walker", "holds", network, args[2]).Run()
	case "holds":
		conn, _ := net.Dial(network, address)
		_, _ = io.Copy(io.Discard, conn)
	}
	time.Sleep(time.Minute)
}

func tellNetlab(w io.Writer, format string, args ...any) {
	fmt.Fprintf(w, "[game] netlab: {\"t\": %.6f%s}\n", float64(time.Now().UnixMicro())/1e6, fmt.Sprintf(format, args...))
}

// walkerServer believes each message, which holds both positions, the sender and its input's number, and answers with all that it knows.
func walkerServer(network, address string) {
	var mu sync.Mutex
	var x, inputs [2]uint32
	answer := func(message []byte) []byte {
		mu.Lock()
		defer mu.Unlock()
		who := message[8]
		x[who] = max(x[who], binary.BigEndian.Uint32(message[4*who:]))
		inputs[who] = max(inputs[who], binary.BigEndian.Uint32(message[9:]))
		tellNetlab(os.Stderr, `, "truth": {"p1": [%d, 0], "p2": [%d, 9]}, "inputs": {"p1": %d, "p2": %d}`, x[0], x[1], inputs[0], inputs[1])
		_, _ = binary.Encode(message, binary.BigEndian, x)
		return message
	}
	if network == "udp" {
		conn, _ := net.ListenPacket(network, address)
		tellNetlab(os.Stderr, "")
		known := map[string]bool{}
		for message := make([]byte, walkerBytes); ; {
			_, from, _ := conn.ReadFrom(message)
			if !known[from.String()] {
				known[from.String()] = true
				fmt.Fprintln(os.Stderr, "new address")
			}
			_, _ = conn.WriteTo(answer(message), from)
		}
	}
	listener, _ := net.Listen(network, address)
	tellNetlab(os.Stderr, "")
	for {
		conn, _ := listener.Accept()
		go eachMessage(conn, func(message []byte) { _, _ = conn.Write(answer(message)) })
	}
}

func eachMessage(conn net.Conn, take func([]byte)) {
	for message := make([]byte, walkerBytes); ; {
		if _, err := io.ReadFull(conn, message); err != nil {
			return
		}
		take(message)
	}
}

// walkerClient steps forward whenever its last step has been on its screen for 25 frames.
func walkerClient(network, address, player string, buffer time.Duration) {
	conn, _ := net.Dial(network, address)
	me := player[1] - '1'
	var mu sync.Mutex
	var x [2]uint32
	var heard bool
	go eachMessage(conn, func(message []byte) {
		var told [2]uint32
		_, _ = binary.Decode(message, binary.BigEndian, &told)
		time.AfterFunc(buffer, func() {
			mu.Lock()
			defer mu.Unlock()
			x, heard = [2]uint32{max(x[0], told[0]), max(x[1], told[1])}, true
		})
	})
	fmt.Fprintln(os.Stderr, "hello from", player)
	message, wanted, rested, input := make([]byte, walkerBytes), uint32(0), 0, uint32(0)
	message[8] = me
	for range time.Tick(13 * time.Millisecond) {
		mu.Lock()
		if heard && x[me] == wanted {
			rested++
		}
		if rested == 25 {
			wanted, rested = wanted+10, 0
			tellNetlab(os.Stdout, `, "press": true`)
		}
		input++
		if heard {
			tellNetlab(os.Stdout, `, "draw": {"p1": [%d, 0], "p2": [%d, 9]}, "input": %d`, x[0], x[1], input)
		}
		mu.Unlock()
		binary.BigEndian.PutUint32(message[4*me:], wanted)
		binary.BigEndian.PutUint32(message[9:], input)
		_, _ = conn.Write(message)
	}
}
