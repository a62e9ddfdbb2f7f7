package vnet_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/vnet"
)

type arrival struct {
	number int
	at     time.Duration // since the first packet was sent
}

// traffic sends numbered packets, gap apart, and returns what is read. It needs virtual time.
func traffic(t *testing.T, from, to *vnet.Conn, packets, size int, gap time.Duration) (got []arrival) {
	start := time.Now()
	go func() {
		b := make([]byte, size)
		for i := range packets {
			binary.BigEndian.PutUint32(b, uint32(i))
			write(t, from, to.LocalAddr(), b)
			time.Sleep(gap)
		}
	}()
	succeed(t, to.SetReadDeadline(start.Add(time.Hour)))
	for b := make([]byte, size); ; {
		if _, _, err := to.ReadFrom(b); err != nil {
			return got
		}
		got = append(got, arrival{int(binary.BigEndian.Uint32(b)), time.Since(start)})
	}
}

func TestL1DelayIsExactEachWay(t *testing.T) {
	for _, d := range [][2]time.Duration{{50 * ms, 50 * ms}, {ms, 7 * ms}} {
		synctest.Test(t, func(t *testing.T) {
			client, server := pair(t, vnet.Link{Up: link.Config{Delay: d[0]}, Down: link.Config{Delay: d[1]}})
			start := time.Now()
			write(t, client, server.LocalAddr(), nil)
			read(t, server, 1)
			equal(t, time.Since(start), d[0])
			write(t, server, client.LocalAddr(), nil)
			read(t, client, 1)
			equal(t, time.Since(start), d[0]+d[1])
		})
	}
}

func TestL2DelaysDoNotAddUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := pair(t, vnet.Link{Up: link.Config{Delay: 100 * ms}})
		equal(t, traffic(t, client, server, 1000, 4, ms)[999], arrival{999, 1099 * ms})
	})
}

func TestL4JitterReordersUnlessOrdered(t *testing.T) {
	for ordered, mean := range map[bool]time.Duration{false: 50 * ms, true: 62800 * time.Microsecond} {
		synctest.Test(t, func(t *testing.T) {
			const packets = 20_000 // the mean's standard error is under 0.2 ms
			client, server := pair(t, vnet.Link{Up: link.Config{Delay: 50 * ms, Jitter: 40 * ms, Ordered: ordered}})
			got := traffic(t, client, server, packets, 4, 10*ms)
			equal(t, len(got), packets)
			equal(t, slices.IsSortedFunc(got, func(a, b arrival) int { return a.number - b.number }), ordered)
			least, most, sum := time.Hour, time.Duration(0), time.Duration(0)
			for _, a := range got {
				delay := a.at - time.Duration(a.number)*10*ms
				least, most, sum = min(least, delay), max(most, delay), sum+delay
			}
			if least < 10*ms || !ordered && least > 11*ms || most < 89*ms || most > 90*ms || (sum/packets-mean).Abs() > 600*time.Microsecond {
				t.Errorf("ordered %v: delays of %v to %v with mean %v, want 10 to 90 ms and %v", ordered, least, most, sum/packets, mean)
			}
		})
	}
}

func TestHeadersCountTowardTheRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := pair(t, vnet.Link{Up: link.Config{Rate: 1_000_000, Queue: 2400}})
		got := traffic(t, client, server, 3, 1200-28, 0)
		equal(t, fmt.Sprint(got), fmt.Sprint([]arrival{{0, 9600 * time.Microsecond}, {1, 19200 * time.Microsecond}}))
		equal(t, client.Counts(server.LocalAddr()), vnet.Counts{Sent: 3, Overflowed: 1, Delivered: 2})
	})
}

func TestAnOutageCountsFromJoining(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := vnet.Listen()
		time.Sleep(time.Minute)
		client := join(t, server, vnet.Link{DownChanges: []link.Change{
			{At: link.Time(10 * ms), Config: link.Config{Loss: 1}},
			{At: link.Time(30 * ms), Config: link.Config{Delay: ms}},
		}})
		equal(t, fmt.Sprint(traffic(t, server, client, 4, 4, 10*ms)), fmt.Sprint([]arrival{{0, 0}, {3, 31 * ms}}))
		equal(t, server.Counts(client.LocalAddr()), vnet.Counts{Sent: 4, Lost: 2, Delivered: 2})
	})
}

func TestASeedRepeatsAndNoTwoPathsShareItsLuck(t *testing.T) {
	rough := link.Config{Delay: 30 * ms, Jitter: 20 * ms, Loss: 0.1, Burst: 20 * ms, Duplicate: 0.1, Rate: 200_000, Queue: 2000}
	play := func(seed uint64) (paths []string) {
		synctest.Test(t, func(t *testing.T) {
			l := vnet.Link{Up: rough, Down: rough, Seed: seed}
			first, server := pair(t, l)
			second := join(t, server, l)
			for _, ends := range [][2]*vnet.Conn{{first, server}, {server, first}, {second, server}} {
				got := traffic(t, ends[0], ends[1], 500, 100, 4*ms)
				c := ends[0].Counts(ends[1].LocalAddr())
				equal(t, c.Delivered, len(got))
				equal(t, 500+c.Duplicated, c.Lost+c.Overflowed+c.Delivered)
				equal(t, min(c.Duplicated, c.Lost, c.Overflowed) > 0, true)
				paths = append(paths, fmt.Sprint(got))
			}
		})
		return paths
	}
	one := play(1)
	equal(t, slices.Equal(one, play(1)), true)
	equal(t, len(slices.Compact(slices.Sorted(slices.Values(append(one, play(2)...))))), 6)
}

func TestClientsHaveTheirOwnLinksAndTiesGoByJoining(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := vnet.Link{Up: link.Config{Delay: 80 * ms}}
		a, server := pair(t, slow)
		b, c := join(t, server, slow), join(t, server, vnet.Link{Up: link.Config{Delay: ms}})
		write(t, b, server.LocalAddr(), []byte("b"))
		write(t, a, server.LocalAddr(), []byte("a"))
		time.AfterFunc(ms, func() { write(t, c, server.LocalAddr(), []byte("c")) })
		start := time.Now()
		equal(t, read(t, server, 1), "c")
		equal(t, time.Since(start), 2*ms)
		equal(t, read(t, server, 1)+read(t, server, 1), "ab")
		equal(t, a.Counts(b.LocalAddr()), vnet.Counts{})
	})
}

func TestAFloodIsBoundedInFlightAndOnArrival(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := pair(t, vnet.Link{Up: link.Config{Delay: time.Second}})
		to, b := server.LocalAddr(), make([]byte, 32<<10-128) // 32 to the MiB
		for range 2050 {
			write(t, client, to, b)
		}
		equal(t, client.Counts(to), vnet.Counts{Sent: 2050, Overflowed: 2, InFlight: 2048})
		time.Sleep(time.Second)
		write(t, client, to, b)
		equal(t, client.Counts(to), vnet.Counts{Sent: 2051, Overflowed: 2, InFlight: 1, Delivered: 128, Discarded: 1920})
		succeed(t, server.Close())
		write(t, client, to, b)
		equal(t, client.Counts(to), vnet.Counts{Sent: 2052, Overflowed: 2, Delivered: 128, Discarded: 1922})
	})
}

func TestJoiningFailsOnABadLinkOrAClosedServer(t *testing.T) {
	for want, l := range map[string]vnet.Link{
		"up: link: Loss is 2":  {Up: link.Config{Loss: 2}},
		"down: link: changes ": {DownChanges: []link.Change{{At: 2}, {At: 1}}},
	} {
		if _, _, err := vnet.Pair(l); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	server := vnet.Listen()
	succeed(t, server.Close())
	_, err := server.Join(vnet.Link{})
	equal(t, errors.Is(err, net.ErrClosed), true)
}

func TestQUICCrossesALossyLinkInVirtualTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lossy := link.Config{Delay: 60 * ms, Jitter: 5 * ms, Loss: 0.05}
		client, server := pair(t, vnet.Link{Up: lossy, Down: lossy, Seed: 1})
		text := strings.Repeat("0123456789", 30_000)
		equal(t, sendOverQUIC(client, server, text) == text, true)
		equal(t, client.Counts(server.LocalAddr()).Lost > 0, true)
	})
}
