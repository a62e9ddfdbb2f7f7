package scenarios_test

import (
	"fmt"
	"log"

	"github.com/netlab/netlab/lab/scenarios"
)

func ExampleScenario_Set() {
	s, err := scenarios.Load("compare")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Set("player.p1.link.rtt", "300ms"))
	fmt.Println(s.Set("link.loss", "0.02"))
	// Output:
	// <nil>
	// --set link.loss=0.02: 0.02 is ambiguous; write "2%" or "0.02%"
}
