//go:build linux && amd64

package virtual

import (
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A guest is this test binary, run on a world's clock. It prints what it returns, and how long it took.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "guest" {
		os.Exit(m.Run())
	}
	start := time.Now()
	said := guests[os.Args[2]]()
	fmt.Println(said, "after", time.Since(start).Round(100*time.Millisecond))
}

func guest(name string) *exec.Cmd { return exec.Command("/proc/self/exe", "guest", name) }

func timespec(d time.Duration) *unix.Timespec { return new(unix.NsecToTimespec(int64(d))) }

// pipeAfter returns a blocking descriptor that can be read after a time.
func pipeAfter(d time.Duration) int {
	var ends [2]int
	_ = unix.Pipe(ends[:])
	time.AfterFunc(d, func() { _, _ = unix.Write(ends[1], []byte("x")) })
	return ends[0]
}

func both(n int, err error) any { return fmt.Sprint(n, " ", err) }

func selectFor(descriptor int, call uintptr) any {
	var set unix.FdSet
	set.Set(descriptor)
	hour := span{seconds: 3600}
	n, _, _ := unix.Syscall6(call, uintptr(descriptor+1), uintptr(unsafe.Pointer(&set)), 0, 0, uintptr(unsafe.Pointer(&hour)), 0)
	return fmt.Sprint(n, " ", set.IsSet(descriptor), " ", (hour.seconds+30)/60, " minutes left")
}

func epollFor(descriptor int) any {
	epoll, _ := unix.EpollCreate1(0)
	_ = unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, descriptor, &unix.EpollEvent{Events: unix.EPOLLIN})
	return both(unix.EpollWait(epoll, make([]unix.EpollEvent, 1), 3600_000))
}

func futexCall(word *uint32, operation, value uintptr, timeout *unix.Timespec) any {
	n, _, errno := unix.Syscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), operation, value, uintptr(unsafe.Pointer(timeout)), 0, uintptr(allBits))
	return fmt.Sprint(int(n), " ", unix.ErrnoName(errno))
}

// signalled has this thread sent a signal that it catches, after a time.
func signalled(d time.Duration) {
	runtime.LockOSThread()
	signal.Notify(make(chan os.Signal, 1), unix.SIGUSR1)
	thread := unix.Gettid()
	time.AfterFunc(d, func() { _ = unix.Tgkill(os.Getpid(), thread, unix.SIGUSR1) })
}

func receiveWithin(timeout, sentAfter time.Duration) any {
	ends, _ := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
	_ = unix.SetsockoptTimeval(ends[0], unix.SOL_SOCKET, unix.SO_RCVTIMEO, new(unix.NsecToTimeval(int64(timeout))))
	time.AfterFunc(sentAfter, func() { _, _ = unix.Write(ends[1], []byte("x")) })
	return both(unix.Read(ends[0], make([]byte, 1)))
}

var guests = map[string]func() any{
	"sleep":     func() any { time.Sleep(time.Hour); return "woke" },
	"nanosleep": func() any { return unix.Nanosleep(timespec(time.Hour), nil) },
	"sleep until": func() any {
		return unix.ClockNanosleep(unix.CLOCK_REALTIME, unix.TIMER_ABSTIME, timespec(time.Duration(time.Now().UnixNano())+time.Hour), nil)
	},
	"sleep cut short": func() any {
		signalled(10 * time.Minute)
		var left unix.Timespec
		return fmt.Sprint(unix.Nanosleep(timespec(time.Hour), &left), " ", (left.Sec+30)/60, " minutes left")
	},
	"clocks": func() any {
		var byCall unix.Timespec
		var byStub unix.Timeval
		_, _ = unix.ClockGettime(unix.CLOCK_REALTIME, &byCall), syscall.Gettimeofday((*syscall.Timeval)(&byStub))
		seconds, _, _ := unix.Syscall(unix.SYS_TIME, 0, 0, 0)
		return fmt.Sprint(time.Now().Unix(), byCall.Sec, byStub.Sec, seconds)
	},
	"spin on the clock": func() any {
		for start := time.Now(); time.Since(start) < 200*time.Millisecond; {
		}
		return "done"
	},
	"spin on a poll": func() any {
		for polled := []unix.PollFd{{Fd: int32(pipeAfter(300 * time.Millisecond)), Events: unix.POLLIN}}; polled[0].Revents == 0; {
			_, _ = unix.Poll(polled, 0)
		}
		return "ready"
	},

	"poll": func() any {
		return both(unix.Poll([]unix.PollFd{{Fd: int32(pipeAfter(time.Minute)), Events: unix.POLLIN}}, -1))
	},
	"poll beside spinners": func() any {
		for range 2 {
			_ = guest("spin on the clock").Start()
		}
		return both(unix.Poll([]unix.PollFd{{Fd: int32(pipeAfter(100 * time.Millisecond)), Events: unix.POLLIN}}, -1))
	},
	"poll cut short":  func() any { signalled(time.Minute); return both(unix.Poll(nil, 3600_000)) },
	"select":          func() any { return selectFor(pipeAfter(10*time.Minute), unix.SYS_SELECT) },
	"pselect in vain": func() any { return selectFor(pipeAfter(2*time.Hour), unix.SYS_PSELECT6) },
	"epoll":           func() any { return epollFor(pipeAfter(time.Minute)) },
	"epoll in vain":   func() any { return epollFor(pipeAfter(2 * time.Hour)) },
	"epoll cut short": func() any { signalled(time.Minute); return epollFor(pipeAfter(2 * time.Hour)) },

	"futex in vain": func() any { return futexCall(new(uint32), futexWait|futexPrivate, 0, timespec(time.Hour)) },
	"futex until": func() any {
		return futexCall(new(uint32), futexWaitBits|futexUnixTime, 0, timespec(time.Duration(time.Now().UnixNano())+time.Hour))
	},
	"futex changed": func() any { return futexCall(new(uint32), futexWait, 1, nil) },
	"futex woken": func() any {
		word := new(uint32)
		time.AfterFunc(time.Minute, func() { futexCall(word, futexWakeSome|futexPrivate, 1, nil) })
		return futexCall(word, futexWait|futexPrivate, 0, timespec(time.Hour))
	},
	"futex woken by another process": func() any {
		shared, _ := unix.MemfdCreate("word", 0)
		_ = unix.Ftruncate(shared, 4)
		waker := guest("wake")
		waker.ExtraFiles = []*os.File{os.NewFile(uintptr(shared), "word")}
		word := mapped(shared)
		_ = waker.Start()
		return futexCall(word, futexWait, 0, timespec(time.Hour))
	},
	"wake": func() any {
		time.Sleep(time.Minute)
		word := mapped(3)
		atomic.StoreUint32(word, 1)
		return futexCall(word, futexWakeSome, 1, nil)
	},

	"read":            func() any { return both(unix.Read(pipeAfter(time.Minute), make([]byte, 1))) },
	"receive":         func() any { return receiveWithin(time.Hour, time.Minute) },
	"receive in vain": func() any { return receiveWithin(time.Minute, time.Hour) },
	"timerfd": func() any {
		timer, _ := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, 0)
		_ = unix.TimerfdSettime(timer, 0, &unix.ItimerSpec{Value: *timespec(time.Second), Interval: *timespec(time.Minute)}, nil)
		var first, later uint64
		_, _ = unix.Read(timer, bytesOf(&first))
		time.Sleep(200 * time.Second)
		_, _ = unix.Read(timer, bytesOf(&later))
		var setting unix.ItimerSpec
		_ = unix.TimerfdGettime(timer, &setting)
		return fmt.Sprint(first, later, (setting.Value.Nano()+5e8)/1e9)
	},
	"many timerfds": func() any {
		for range 200 {
			timer, _ := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, 0)
			_ = unix.TimerfdSettime(timer, 0, &unix.ItimerSpec{Value: *timespec(time.Second)}, nil)
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(timer), Events: unix.POLLIN}}, -1)
			unix.Close(timer)
		}
		return "done"
	},

	"child": func() any { output, _ := guest("sleep").Output(); return fmt.Sprintf("%q", output) },
	"shell": func() any { return exec.Command("/bin/sh", "-c", "sleep 60 & sleep 120; wait; exit 3").Run() },
	"killed child": func() any {
		child := guest("sleep")
		_ = child.Start()
		time.AfterFunc(time.Minute, func() { _ = child.Process.Kill() })
		return child.Wait()
	},
	"ended child": func() any {
		child := exec.Command("/bin/sh", "-c", "exec sleep 3600")
		_ = child.Start()
		time.AfterFunc(time.Minute, func() { _ = unix.Kill(child.Process.Pid, unix.SIGTERM) })
		return child.Wait()
	},
	"exec from another thread": func() any {
		runtime.LockOSThread()
		go func() { _ = syscall.Exec("/proc/self/exe", guest("sleep").Args, nil) }()
		select {}
	},
	"daemon": func() any {
		daemon := guest("sleep")
		daemon.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		_ = daemon.Start()
		return daemon.Process.Pid
	},
	"ask after processes": func() any {
		start := time.Now()
		for range 1000 {
			_, _, _ = syscall.RawSyscall(unix.SYS_KILL, uintptr(os.Getpid()), 0, 0)
		}
		return time.Since(start) < 100*time.Microsecond
	},
	"dice": func() any { return fmt.Sprint(rand.Text(), mathrand.Uint64(), time.Now().Nanosecond()) },

	"connect to itself": func() any {
		listener, _ := net.Listen("tcp", "127.0.0.1:0")
		_, err := net.Dial("tcp", listener.Addr().String())
		return err
	},
	"connect": func() any { _, err := net.Dial(os.Args[3], os.Args[4]); return err },

	"spin": func() any {
		for never := new(atomic.Bool); !never.Load(); {
		}
		return nil
	},
	"alarm": func() any { _, _ = unix.Alarm(1); return unix.Pause() },
	"setitimer": func() any {
		_, _ = unix.Setitimer(unix.ITIMER_REAL, unix.MakeItimerval(0, time.Second))
		return unix.Pause()
	},
	"sigtimedwait": func() any {
		_, _, errno := unix.Syscall6(unix.SYS_RT_SIGTIMEDWAIT, uintptr(unsafe.Pointer(new(uint64))), 0, uintptr(unsafe.Pointer(timespec(time.Millisecond))), 8, 0, 0)
		return errno
	},
	"timer_settime": func() any {
		var timer int32
		_, _, _ = unix.Syscall(unix.SYS_TIMER_CREATE, unix.CLOCK_MONOTONIC, 0, uintptr(unsafe.Pointer(&timer)))
		_, _, _ = unix.Syscall6(unix.SYS_TIMER_SETTIME, uintptr(timer), 0, uintptr(unsafe.Pointer(&unix.ItimerSpec{Value: *timespec(time.Second)})), 0, 0, 0)
		return unix.Pause()
	},
}

func mapped(descriptor int) *uint32 {
	memory, _ := unix.Mmap(descriptor, 0, 4, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	return (*uint32)(unsafe.Pointer(&memory[0]))
}
