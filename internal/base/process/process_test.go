//go:build unix

package process

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets the test binary play each part. A child holds a named pipe open for as long as it lives.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "be" {
		os.Exit(m.Run())
	}
	switch part, pipe := os.Args[2], os.Args[3]; part {
	case "child":
		held, _ := os.OpenFile(pipe, os.O_WRONLY, 0)
		defer held.Close()
		time.Sleep(time.Minute)
	case "starter":
		p, _ := Start(as("parent", pipe), io.Discard)
		defer p.Stop()
		fmt.Println("started")
		time.Sleep(time.Minute)
	default:
		child := exec.Command(os.Args[0], as("child", pipe)[1:]...)
		child.SysProcAttr = &syscall.SysProcAttr{Setsid: part == "parent of a leaver"}
		child.Start()
		io.Copy(io.Discard, os.Stdin)
	}
}

func as(part, pipe string) []string { return []string{os.Args[0], "be", part, pipe} }

// wantChildGone starts a part, waits until its child runs, ends the part, and waits until the child is gone.
func wantChildGone(t *testing.T, start func(pipe string) (end func())) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	end := start(pipe)
	held, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	end()
	held.SetReadDeadline(time.Now().Add(20 * time.Second))
	if _, err := io.ReadAll(held); err != nil {
		t.Errorf("the child lives on: %v", err)
	}
}

func TestAChildEndsWithItsParent(t *testing.T) {
	for _, part := range []string{"parent", "parent of a leaver"} {
		for how, end := range map[string]func(*Process){"stopped": (*Process).Stop, "ending by itself": (*Process).CloseInput} {
			t.Run(part+" "+how, func(t *testing.T) {
				wantChildGone(t, func(pipe string) func() {
					p, err := Start(as(part, pipe), io.Discard)
					if err != nil {
						t.Fatal(err)
					}
					t.Cleanup(p.Stop)
					return func() { end(p) }
				})
			})
		}
	}
}

func TestNothingOutlivesAStarterThatIsKilled(t *testing.T) {
	wantChildGone(t, func(pipe string) func() {
		starter := exec.Command(os.Args[0], as("starter", pipe)[1:]...)
		output, _ := starter.StdoutPipe()
		if err := starter.Start(); err != nil {
			t.Fatal(err)
		}
		bufio.NewScanner(output).Scan()
		return func() {
			starter.Process.Kill()
			starter.Wait()
		}
	})
}

func TestLeaversAreTracedAndNoStrangerIsTakenForOne(t *testing.T) {
	known := []identity{{20, 1}, {30, 1}}
	all := []listed{
		{identity{10, 1}, 5, 10},  // the program
		{identity{11, 1}, 10, 11}, // its child, in a group of its own
		{identity{12, 1}, 11, 11}, // and that child's
		{identity{20, 1}, 1, 20},  // a known leaver whose parent has ended
		{identity{21, 2}, 20, 20}, // what it has started since
		{identity{30, 2}, 1, 30},  // a stranger with the id of a leaver that has ended
		{identity{31, 2}, 30, 30},
	}
	got := leaversOf(10, known, all)
	slices.SortFunc(got, func(a, b identity) int { return a.id - b.id })
	if want := []identity{{11, 1}, {12, 1}, {20, 1}, {21, 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheSystemListsThisProcess(t *testing.T) {
	group, _ := syscall.Getpgid(0)
	isThis := func(p listed) bool {
		return p.id == os.Getpid() && p.parent == os.Getppid() && p.group == group && p.started > 0
	}
	if !slices.ContainsFunc(listProcesses(), isThis) {
		t.Error("it is not in the list")
	}
}

func TestATailKeepsOnlyTheLastLines(t *testing.T) {
	var tail Tail
	fmt.Fprint(&tail, strings.Repeat("old\n", 1<<20))
	fmt.Fprint(&tail, "\n\x1bnew\r\ncut")
	if want := append(slices.Repeat([]string{"old"}, 10), "new", "cut"); !slices.Equal(tail.Lines(), want) || cap(tail.text) > 4*tailBytes {
		t.Errorf("it has %q in %d bytes, want %q", tail.Lines(), cap(tail.text), want)
	}
}
