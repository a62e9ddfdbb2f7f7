package match_test

import (
	"context"
	"fmt"
	"log"

	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

func ExampleRun() {
	s, err := scenarios.Parse("far.toml", []byte("[link]\nrtt = \"200ms\""))
	if err != nil {
		log.Fatal(err)
	}
	results, err := match.Run(context.Background(), s, match.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range results.Variants[:3] {
		delay, _ := v.Metrics.Get("input_delay_ms.p95")
		fmt.Println(v.Name, "answers within 100 ms:", delay <= 100)
	}
	// Output:
	// naive answers within 100 ms: false
	// predicted answers within 100 ms: true
	// reconciled answers within 100 ms: true
}
