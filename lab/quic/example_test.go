package quic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/quic"
	"github.com/netlab/netlab/lab/scenarios"
)

func ExampleRun() {
	s, err := scenarios.Load("transports")
	if err != nil {
		log.Fatal(err)
	}
	if err := s.Set("duration", "20s"); err != nil {
		log.Fatal(err)
	}
	results, err := quic.Run(context.Background(), s, match.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range results.Variants {
		lost, _ := v.Metrics.Get("snapshots_incomplete_pct")
		fmt.Printf("%s loses snapshots: %v\n", v.Name, lost > 0)
	}
	// Output:
	// udp loses snapshots: true
	// quic-datagram loses snapshots: true
	// quic-stream loses snapshots: false
	// quic-mixed loses snapshots: true
}
