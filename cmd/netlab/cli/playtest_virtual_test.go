//go:build linux && amd64

package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// leaveTheClock plays the roles of circlerGame that are particular to Linux, and reports whether it was one of them.
func leaveTheClock(role string) bool {
	switch role {
	case "spins":
		fmt.Println("process", os.Getpid())
		for never := new(atomic.Bool); !never.Load(); {
		}
	case "floods":
		for line := bytes.Repeat([]byte("y\n"), 1000); ; {
			_, _ = os.Stdout.Write(line)
		}
	case "beats":
		_, _ = unix.Setitimer(unix.ITIMER_REAL, unix.MakeItimerval(circlerFrame, circlerFrame))
	case "confined":
		runConfined(strings.Split(os.Args[2], ","), os.Args[3:])
	default:
		return false
	}
	return true
}

func runConfined(calls, command []string) {
	rules := []unix.SockFilter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}}
	for _, call := range calls {
		number, _ := strconv.Atoi(call)
		rules = append(rules, unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ, K: uint32(number), Jf: 1},
			unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)})
	}
	rules = append(rules, unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW})
	runtime.LockOSThread()
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	_, _, _ = unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&unix.SockFprog{Len: uint16(len(rules)), Filter: &rules[0]})))
	path, _ := exec.LookPath(command[0])
	panic(syscall.Exec(path, command, os.Environ()))
}

// filesOf returns the results and the logs of a playtest in virtual time.
func filesOf(t *testing.T, args ...string) (results, logs []byte) {
	dir := t.TempDir()
	stdoutOf(t, append(args, "--virtual", "--duration", "2s", "--set", "warmup=500ms", "--loss", "5%", "--out", dir)...)
	for _, name := range []string{"logs/p1.log", "logs/p2.log", "results.json"} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		logs, results = append(logs, results...), text
	}
	return results, logs
}

func TestOracleV1AVirtualPlaytestRepeatsOnABusyMachine(t *testing.T) {
	game := []string{"playtest", "--host", "circler host {port} {player}", "--client", "circler client {port} {player}"}
	results, logs := filesOf(t, game...)
	otherResults, otherLogs := filesOf(t, append(game, "--seed", "2")...)
	if bytes.Equal(results, otherResults) || bytes.Equal(logs, otherLogs) {
		t.Error("another seed gives the same")
	}
	for range runtime.NumCPU() {
		hog := exec.Command("circler", "spins")
		if err := hog.Start(); err != nil {
			t.Fatal(err)
		}
		defer hog.Wait()
		defer hog.Process.Kill()
	}
	if busyResults, busyLogs := filesOf(t, game...); !bytes.Equal(results, busyResults) || !bytes.Equal(logs, busyLogs) {
		t.Error("the same seed gives other results or logs")
	}
}

func TestOracleV3AProgramThatLeavesTheClockGetsAnErrorAndNoFigure(t *testing.T) {
	t.Parallel()
	for role, want := range map[string]string{
		"spins": "the client p1 spun for 500ms", "floods": "the client p1 kept writing", "beats": "the client p1 set a timer with setitimer",
	} {
		var stdout strings.Builder
		status, stderr := netlab(t.Context(), &stdout, "playtest", "--virtual", "--wait", "2s", "--out", t.TempDir(),
			"--server", "walker server udp {port}", "--client", "circler "+role)
		if status != exitBadInput || stdout.Len() > 0 || !strings.Contains(stderr, want) {
			t.Errorf("exited with %d, printed %q and said %q; want %q", status, &stdout, stderr, want)
		}
	}
}

func TestAnInterruptEndsAProgramThatSpinsInVirtualTime(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	status := make(chan int)
	go func() {
		got, _ := netlab(ctx, io.Discard, "playtest", "--virtual", "--wait", "1h", "--out", dir,
			"--peer", fmt.Sprintf(`sh -c 'exec circler spins > "$0"' %q`, filepath.Join(dir, "said")))
		status <- got
	}()
	var id int
	for deadline := time.Now().Add(time.Minute); id == 0 && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		said, _ := os.ReadFile(filepath.Join(dir, "said"))
		_, _ = fmt.Sscanf(string(said), "process %d\n", &id)
	}
	interrupt()
	if got := <-status; got != exitInterrupted || id == 0 {
		t.Fatalf("exited with %d, and the program was process %d", got, id)
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", id)); !bytes.Contains(stat, []byte(") R ")) {
			return
		} else if time.Now().After(deadline) {
			t.Fatal("the program spins on")
		}
	}
}

func TestVirtualTimeSaysWhatASystemForbids(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		calls  string
		status int
		want   string
	}{
		{fmt.Sprint(unix.SYS_PTRACE), exitBadInput, "--virtual cannot work here"},
		{fmt.Sprint(unix.SYS_PRCTL), exitBadInput, "--virtual cannot work here"},
		// Docker's default profile refuses these.
		{fmt.Sprint(unix.SYS_PERSONALITY, ",", unix.SYS_PIDFD_GETFD), exitDone, "keeps memory addresses random"},
	} {
		confined := exec.Command("circler", "confined", c.calls, "netlab", "playtest", "--virtual", "--duration", "2s", "--out", t.TempDir(),
			"--tcp", "--server", "walker server tcp {port}", "--client", "walker client tcp {port} {player}")
		if output, _ := confined.CombinedOutput(); confined.ProcessState.ExitCode() != c.status || !bytes.Contains(output, []byte(c.want)) {
			t.Errorf("without the calls %s: %v, want %q in\n%s", c.calls, confined.ProcessState, c.want, output)
		}
	}
}
