//go:build linux && amd64

package virtual

import (
	"fmt"
	"math"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// process is the threads that share one memory.
type process struct {
	id int
	layout
	// memory is nil until the program's first exec. handle is a pidfd, or -1 where the system refuses one.
	memory *os.File
	handle int
	// vforkParent waits until this process has an image of its own, or ends.
	vforkParent *thread
}

func (p *process) open() {
	p.close()
	p.memory, _ = os.OpenFile(fmt.Sprintf("/proc/%d/mem", p.id), os.O_RDWR, 0) // without it, every read fails
	p.handle, _ = unix.PidfdOpen(p.id, 0)
}

func (p *process) close() {
	if p.memory != nil {
		p.memory.Close()
		unix.Close(p.handle)
		p.memory = nil
	}
}

// copyOf returns a copy of one of the process's descriptors, or -1 where the system refuses that, as containers do.
func (p *process) copyOf(descriptor uint64) int {
	copied, _ := unix.PidfdGetfd(p.handle, int(int32(descriptor)), 0)
	return copied
}

// read and write report whether the address was good.
func (p *process) read(address uint64, into []byte) bool {
	_, err := p.memory.ReadAt(into, int64(address))
	return err == nil
}

func (p *process) write(address uint64, from []byte) bool {
	_, err := p.memory.WriteAt(from, int64(address))
	return err == nil
}

func bytesOf[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}

// load reads a value that holds no pointer.
func load[T any](p *process, address uint64) (value T, ok bool) {
	ok = p.read(address, bytesOf(&value))
	return value, ok
}

func store[T any](p *process, address uint64, value T) bool { return p.write(address, bytesOf(&value)) }

// span is a timespec, whose fraction counts nanoseconds, or a timeval, whose fraction counts microseconds.
type span struct{ seconds, fraction int64 }

func spanOf(d, unit time.Duration) span {
	return span{int64(d / time.Second), int64(d % time.Second / unit)}
}

// duration reports false for a span that the kernel would refuse.
func (s span) duration(unit time.Duration) (time.Duration, bool) {
	const mostSeconds = math.MaxInt64/int64(time.Second)/2 - 1
	valid := s.seconds >= 0 && s.fraction >= 0 && s.fraction <= math.MaxInt32 && (unit != time.Nanosecond || s.fraction < 1e9)
	return time.Duration(min(s.seconds, mostSeconds))*time.Second + time.Duration(s.fraction)*unit, valid
}

// loadSpan returns the error that the kernel would give, or 0.
func (p *process) loadSpan(address uint64, unit time.Duration) (time.Duration, unix.Errno) {
	s, ok := load[span](p, address)
	if !ok {
		return 0, unix.EFAULT
	}
	d, ok := s.duration(unit)
	if !ok {
		return 0, unix.EINVAL
	}
	return d, 0
}
