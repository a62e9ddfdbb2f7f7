package engine

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary be a user's program. That shares no code with netlab.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "be" {
		be(os.Args[2], strings.Join(os.Args[3:], " "))
		return
	}
	os.Exit(m.Run())
}

type object = map[string]any

type fakeFrame struct {
	T     float64
	Hands struct {
		Move          [2]float64
		Attack, Skill bool
	}
	Messages []struct {
		From string
		Text *string
		Data *[]byte
	}
}

// fake is a netcode that predicts and reconciles, or one with a fault that its kind names.
type fake struct {
	kind     string
	Name     string
	Players  []string
	TickRate float64 `json:"tick_rate"`

	world   fakeWorld
	pending []fakeInput
	sampled int
}

type fakeWorld struct {
	Tick int
	At   map[string][2]float64
	Ran  map[string]int
}

type fakeInput struct {
	Number int
	Move   [2]float64
}

func be(kind, argument string) {
	if kind == "sleeps" {
		time.Sleep(time.Minute)
	}
	for kind == "never reads" {
		fmt.Println("netlab: {}")
	}
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<24)
	lines.Scan()
	hello := lines.Text()
	f := &fake{kind: kind, world: fakeWorld{At: map[string][2]float64{}, Ran: map[string]int{}}}
	json.Unmarshal(lines.Bytes(), f)
	for _, name := range f.Players {
		f.world.At[name] = [2]float64{}
	}
	var log []string
	for number := 1; lines.Scan(); number++ {
		var frame fakeFrame
		json.Unmarshal(lines.Bytes(), &frame)
		log = append(log, lines.Text())
		var answer object
		switch {
		case f.Name == "p2" && number == 5 && misbehave(kind, argument):
			continue
		case kind == "greets" && f.Name == "p1" && number == 1:
			answer = object{"send": []object{{"to": "p3", "text": "one"}, {"to": "*", "text": "both"}}}
		case strings.HasPrefix(kind, "greets"):
			answer = object{}
		case kind == "logs":
			answer = f.sendOdd(number)
		case f.Name == "server":
			answer = f.serve(frame)
		default:
			answer = f.play(frame)
		}
		if kind == "claims presses" {
			answer["press"] = true
		}
		if kind == "draws once" && number > 1 {
			delete(answer, "draw")
		}
		text, _ := json.Marshal(answer)
		fmt.Printf("netlab: connected\n[engine] netlab: %s\r\n", text)
		if kind == "logs" && f.Name == "server" && frame.T < 0.3 {
			fmt.Print(strings.Repeat("more than a pipe holds\n", 4000))
		}
	}
	if kind == "logs" || kind == "greets" {
		os.WriteFile(argument+"/"+f.Name, []byte(hello+"\n"+strings.Join(log, "\n")), 0o600)
	}
	if kind == "prints at the end" {
		fmt.Println("netlab: {}")
	}
}

// misbehave reports whether it has dealt with the frame.
func misbehave(kind, argument string) bool {
	fmt.Fprintln(os.Stderr, strings.Repeat("noise\n", 20_000)+"last \x1bwords")
	switch kind {
	case "prints", "greets and prints":
		fmt.Println(strings.ReplaceAll(argument, "MANY", strings.Repeat(`{"to":"server","text":""},`, 1024)))
	case "exits":
		os.Exit(7)
	case "hangs":
		time.Sleep(time.Minute)
	case "floods":
		fmt.Print(strings.Repeat("x", 2<<20))
	case "chatters":
		for {
			fmt.Println("still here")
		}
	default:
		return false
	}
	return true
}

func (f *fake) step(at, move [2]float64) [2]float64 {
	return [2]float64{at[0] + move[0]*200/f.TickRate, at[1] + move[1]*200/f.TickRate}
}

func sendTo(name string, value any) object {
	text, _ := json.Marshal(value)
	return object{"to": name, "text": string(text)}
}

func (f *fake) serve(frame fakeFrame) object {
	w := &f.world
	for _, message := range frame.Messages {
		var inputs []fakeInput
		json.Unmarshal([]byte(*message.Text), &inputs)
		for _, in := range inputs {
			if in.Number != w.Ran[message.From]+1 {
				continue
			}
			w.Ran[message.From]++
			if f.kind != "moves only on its screen" {
				w.At[message.From] = f.step(w.At[message.From], in.Move)
			}
		}
	}
	w.Tick++
	var sends []object
	for _, name := range f.Players {
		sends = append(sends, sendTo(name, w))
	}
	if f.kind == "names no inputs" {
		return object{"truth": w.At, "send": sends}
	}
	return object{"truth": w.At, "inputs": w.Ran, "send": sends}
}

func (f *fake) play(frame fakeFrame) object {
	for _, message := range frame.Messages {
		var w fakeWorld
		json.Unmarshal([]byte(*message.Text), &w)
		if w.Tick > f.world.Tick && f.kind != "moves only on its screen" {
			f.world = w
		}
	}
	for f.sampled <= int(frame.T*f.TickRate) {
		f.sampled++
		f.pending = append(f.pending, fakeInput{f.sampled, frame.Hands.Move})
	}
	for len(f.pending) > 0 && f.pending[0].Number <= f.world.Ran[f.Name] {
		f.pending = f.pending[1:]
	}
	draw := maps.Clone(f.world.At)
	for _, in := range f.pending {
		draw[f.Name] = f.step(draw[f.Name], in.Move)
	}
	if f.kind == "draws no others" {
		draw = map[string][2]float64{f.Name: draw[f.Name]}
	}
	return object{"draw": draw, "input": f.sampled, "send": []object{sendTo("server", f.pending[max(0, len(f.pending)-60):])}}
}

// oddMessages returns one with each first byte, an empty one, and some at and past the most that a packet holds.
func oddMessages() (messages [][]byte) {
	for first := range 256 {
		messages = append(messages, bytes.Repeat([]byte{byte(first)}, 20))
	}
	return append(messages, []byte{}, bytes.Repeat([]byte{1}, 1200), bytes.Repeat([]byte{2}, 1201), []byte(strconv.Quote(strings.Repeat("long", 50_000))))
}

const oddText = "é<\"\n\x00"

// sendOdd has p1 send odd messages once.
func (f *fake) sendOdd(number int) object {
	if f.Name != "p1" || number != 3 {
		return object{}
	}
	sends := []object{{"to": "server", "text": ""}, {"to": "server", "text": oddText}}
	for _, message := range oddMessages() {
		sends = append(sends, object{"to": "server", "data": message})
	}
	return object{"send": sends}
}
