package cli

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
)

// relayGame is a netcode on a line. Clients send their direction, and draw what the server last sent.
// The param "every" is the ticks between its snapshots, and "fault" a way to save bandwidth by cheating.
// It fails unless its first argument is its name and that period, as placeholders give them.
func relayGame() {
	var hello struct {
		Name    string
		Players []string
		Params  struct {
			Every int
			Fault string
		}
	}
	in := json.NewDecoder(os.Stdin)
	if err := in.Decode(&hello); err != nil || os.Args[1] != fmt.Sprint(hello.Name, " ", hello.Params.Every) {
		log.Fatalf("started with %q and %+v: %v", os.Args[1:], hello, err)
	}
	places, directions := map[string][2]float64{}, map[string]float64{}
	for _, name := range hello.Players {
		places[name] = [2]float64{}
	}
	for tick, fault := 0, hello.Params.Fault; ; tick++ {
		var frame struct {
			Hands    struct{ Move [2]float64 }
			Messages []struct{ From, Text string }
		}
		if in.Decode(&frame) != nil {
			return
		}
		var sends []map[string]string
		line := map[string]any{}
		if hello.Name == "server" {
			for _, m := range frame.Messages {
				directions[m.From], _ = strconv.ParseFloat(m.Text, 64)
			}
			for name, direction := range directions {
				places[name] = [2]float64{places[name][0] + direction}
			}
			snapshot, _ := json.Marshal(places)
			for _, name := range hello.Players {
				if tick%hello.Params.Every == 0 && !strings.HasPrefix(fault, "draws") && fault != "ignores-hands" {
					sends = append(sends, map[string]string{"to": name, "text": string(snapshot)})
				}
			}
			line["truth"] = places
		} else {
			for _, m := range frame.Messages {
				_ = json.Unmarshal([]byte(m.Text), &places)
			}
			if fault != "ignores-hands" {
				sends = append(sends, map[string]string{"to": "server", "text": fmt.Sprint(frame.Hands.Move[0])})
			}
			line["draw"] = places
			if fault == "draws-nothing" {
				line["draw"] = struct{}{}
			}
			if fault == "misspells-draw" {
				line["drew"] = places
				delete(line, "draw")
			}
		}
		if sends != nil {
			line["send"] = sends
		}
		text, _ := json.Marshal(line)
		fmt.Printf("netlab: %s\n", text)
	}
}
