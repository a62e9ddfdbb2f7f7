package vnet_test

import (
	"fmt"
	"log"
	"time"

	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/vnet"
)

func ExamplePair() {
	client, server, err := vnet.Pair(vnet.Link{Up: link.Config{Delay: 20 * time.Millisecond}})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	defer server.Close()

	start := time.Now()
	client.WriteTo([]byte("jump"), server.LocalAddr())
	b := make([]byte, 1500)
	n, from, _ := server.ReadFrom(b)
	fmt.Printf("%s from %v, delayed: %v\n", b[:n], from, time.Since(start) >= 20*time.Millisecond)
	// Output: jump from 198.18.0.2:4000, delayed: true
}

func ExampleConn_Join() {
	server := vnet.Listen()
	defer server.Close()
	for _, loss := range []float64{0, 0.2} {
		client, err := server.Join(vnet.Link{Up: link.Config{Loss: loss}, Seed: 1})
		if err != nil {
			log.Fatal(err)
		}
		for range 1000 {
			client.WriteTo([]byte("input"), server.LocalAddr())
		}
		client.Close()
		counts := client.Counts(server.LocalAddr())
		fmt.Printf("%v: lost a share of %.1f\n", client.LocalAddr(), float64(counts.Lost)/float64(counts.Sent))
	}
	// Output:
	// 198.18.0.2:4000: lost a share of 0.0
	// 198.18.0.3:4000: lost a share of 0.2
}
