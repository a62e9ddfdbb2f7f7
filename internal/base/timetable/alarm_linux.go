package timetable

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// spin is how long before something is due Run stops sleeping. It covers the time that waking takes.
const spin = 250 * time.Microsecond

// Alarm wakes Run. It is a timerfd, since Go's own timers sleep in whole milliseconds on Linux.
type Alarm struct {
	fd   int
	file *os.File // read through Go's poller
}

// NewAlarm returns one for a single Run.
func NewAlarm() (*Alarm, error) {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("timerfd_create", err)
	}
	return &Alarm{fd, os.NewFile(uintptr(fd), "timerfd")}, nil
}

// set replaces the alarm's time. None of these calls can fail on an open timer.
func (a *Alarm) set(after time.Duration) {
	value := unix.NsecToTimespec(max(1, int64(after))) // zero would disarm it
	_ = unix.TimerfdSettime(a.fd, 0, &unix.ItimerSpec{Value: value}, nil)
}

func (a *Alarm) wait() {
	var expirations [8]byte
	_, _ = a.file.Read(expirations[:])
}

func (a *Alarm) close() { _ = a.file.Close() }
