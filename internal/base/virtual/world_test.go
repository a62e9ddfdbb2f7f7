//go:build linux && amd64

package virtual

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

var newYear = time.Unix(1_800_000_000, 0)

// outcome is how a guest fared.
type outcome struct {
	*Program
	said string
	err  error
}

// play runs a guest until it ends, in a goroutine whose thread the world may keep.
func play(t *testing.T, seed uint64, args ...string) (o outcome) {
	t.Helper()
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	done := make(chan struct{})
	go func() {
		defer close(done)
		var w *World
		w, o.err = New(Config{Start: newYear, Seed: seed, Environment: append(os.Environ(), "GORACE=atexit_sleep_ms=0"), Patience: time.Second})
		if o.err != nil {
			return
		}
		defer w.Close()
		o.Program, o.err = w.Start("guest", append([]string{"/proc/self/exe", "guest"}, args...), os.Stdin, output)
		for o.err == nil && o.Outcome == "" && w.Now().Sub(newYear) < 24*time.Hour {
			var ran bool
			if ran, o.err = w.Step(); !ran {
				w.Advance(w.Next())
			}
		}
	}()
	<-done
	if errors.Is(o.err, ErrForbidden) && os.Getenv("CI") == "" {
		t.Skip(o.err)
	}
	said, _ := os.ReadFile(output.Name())
	o.said = strings.TrimSpace(string(said))
	return o
}

// Each guest would print the same in real time, as the calls' manuals say.
func TestAWaitEndsWhenItWouldOnARealClock(t *testing.T) {
	for name, want := range map[string]string{
		"sleep":             "woke after 1h0m0s",
		"nanosleep":         "<nil> after 1h0m0s",
		"sleep until":       "<nil> after 1h0m0s",
		"sleep cut short":   "interrupted system call 50 minutes left after 10m0s",
		"clocks":            "1800000000 1800000000 1800000000 1800000000 after 0s",
		"spin on the clock": "done after 200ms",
		"spin on a poll":    "ready after 300ms",

		"poll":                 "1 <nil> after 1m0s",
		"poll beside spinners": "1 <nil> after 100ms",
		"poll cut short":       "-1 interrupted system call after 1m0s",
		"select":               "1 true 50 minutes left after 10m0s",
		"pselect in vain":      "0 false 0 minutes left after 1h0m0s",
		"epoll":                "1 <nil> after 1m0s",
		"epoll in vain":        "0 <nil> after 1h0m0s",
		"epoll cut short":      "-1 interrupted system call after 1m0s",

		"futex in vain":                  "-1 ETIMEDOUT after 1h0m0s",
		"futex until":                    "-1 ETIMEDOUT after 1h0m0s",
		"futex changed":                  "-1 EAGAIN after 0s",
		"futex woken":                    "0  after 1m0s",
		"futex woken by another process": "0  after 1m0s",

		"read":            "1 <nil> after 1m0s",
		"receive":         "1 <nil> after 1m0s",
		"receive in vain": "-1 resource temporarily unavailable after 1m0s",
		"timerfd":         "1 3 40 after 3m21s",
		"many timerfds":   "done after 3m20s",

		"child":                    `"woke after 1h0m0s\n" after 1h0m0s`,
		"shell":                    "exit status 3 after 2m0s",
		"killed child":             "signal: killed after 1m0s",
		"ended child":              "signal: terminated after 1m0s",
		"exec from another thread": "woke after 1h0m0s",
		"connect to itself":        "<nil> after 0s",
	} {
		t.Run(name, func(t *testing.T) {
			if o := play(t, 1, name); o.err != nil || o.said != want || o.Outcome != "exit status 0" {
				t.Errorf("got %q and %v, want %q", o.said, o.err, want)
			}
		})
	}
}

func TestTheSeedAloneDecidesWhatAProgramDraws(t *testing.T) {
	first, again, other := play(t, 1, "dice").said, play(t, 1, "dice").said, play(t, 2, "dice").said
	if first != again || first == other {
		t.Errorf("seed 1 gives %q and %q, and seed 2 %q", first, again, other)
	}
}

func TestAskingWhetherProcessesLiveTakesNoTime(t *testing.T) {
	if said := play(t, 1, "ask after processes").said; said != "true after 0s" {
		t.Errorf("got %q", said)
	}
}

func TestAProgramThatLeavesTheClockIsCaught(t *testing.T) {
	for _, name := range []string{"alarm", "setitimer", "sigtimedwait", "timer_settime", "spin"} {
		want := "guest set a timer with " + name
		if name == "spin" {
			want = "guest spun for 1s"
		}
		o := play(t, 1, name)
		if _, escaped := errors.AsType[*Escape](o.err); !escaped || !strings.HasPrefix(o.err.Error(), want) {
			t.Errorf("got %v, want %q", o.err, want)
		}
	}
}

func TestAProgramReachesNothingThatIsOffTheClock(t *testing.T) {
	for network, address := range map[string]string{"tcp": "127.0.0.1:0", "unix": filepath.Join(t.TempDir(), "s")} {
		listener, err := net.Listen(network, address)
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		address = listener.Addr().String()
		if o := play(t, 1, "connect", network, address); !strings.Contains(o.said, "refused") || !slices.Equal(o.Refused, []string{address}) {
			t.Errorf("the guest says %q, and was refused %q", o.said, o.Refused)
		}
	}
	// This one is only judged, and no packet is sent.
	elsewhere := []byte{unix.AF_INET, 0, 0, 80, 192, 0, 2, 1}
	if name, errno := new(World).checkInside(elsewhere); name != "192.0.2.1:80" || errno != unix.ENETUNREACH {
		t.Errorf("another machine is %q, and gives %v", name, errno)
	}
}

func TestClosingEndsADaemonToo(t *testing.T) {
	var id int
	if _, err := fmt.Sscan(play(t, 1, "daemon").said, &id); err != nil {
		t.Fatal(err)
	}
	daemon := thread{id: id, process: &process{id: id}, statFile: -1}
	defer daemon.closeStat()
	if state := daemon.stat().state; state != 'Z' {
		t.Errorf("its state is %c", state)
	}
}

func FuzzParseAddress(f *testing.F) {
	f.Add([]byte{unix.AF_INET, 0, 0, 80, 127, 0, 0, 1})
	f.Add([]byte{unix.AF_UNIX, 0, 0, 'a'})
	f.Add(append([]byte{unix.AF_INET6}, make([]byte, 27)...))
	f.Fuzz(func(t *testing.T, address []byte) {
		if ip, path := parseAddress(address); ip.IsValid() && path != "" {
			t.Errorf("it is both %v and %q", ip, path)
		}
	})
}
