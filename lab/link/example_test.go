package link_test

import (
	"fmt"
	"log"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// Three packets meet a bottleneck whose queue holds two.
func Example() {
	uplink, err := link.New(link.Config{Delay: 50 * time.Millisecond, Rate: 1_000_000, Queue: 2400}, 1)
	if err != nil {
		log.Fatal(err)
	}
	var now link.Time
	for range 3 {
		switch fate := uplink.Send(now, 1172+link.HeaderBytes); fate.Drop {
		case link.NotDropped:
			fmt.Println("arrives after", fate.Arrival.Sub(now))
		case link.Overflowed:
			fmt.Println("no room in the queue")
		}
	}
	// Output:
	// arrives after 59.6ms
	// arrives after 69.2ms
	// no room in the queue
}

// An outage is two changes: one that starts it and one that ends it.
func ExampleChange() {
	const second = link.Time(time.Second)
	usual := link.Config{Delay: 20 * time.Millisecond}
	downlink, err := link.New(usual, 1,
		link.Change{At: 1 * second, Config: link.Config{Loss: 1}},
		link.Change{At: 2 * second, Config: usual},
	)
	if err != nil {
		log.Fatal(err)
	}
	for now := link.Time(0); now <= 2*second; now += second {
		fmt.Println(now.Sub(0), "lost:", downlink.Send(now, 100).Drop == link.Lost)
	}
	// Output:
	// 0s lost: false
	// 1s lost: true
	// 2s lost: false
}
