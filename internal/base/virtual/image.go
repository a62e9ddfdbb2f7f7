//go:build linux && amd64

package virtual

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Programs read the clock through the vDSO, with no call that could be trapped. So in each new image its functions are
// made to jump to stubs, which are written after its code. The stubs read a word of the process's own memory.

// The kinds of entry in an auxiliary vector. See getauxval(3).
const atNull, atIgnore, atFlags, atRandom, atVDSO = 0, 1, 8, 25, 33

// The stubs hold these marks in place of values that are known only later.
const clockWordMark, unixOffsetMark = 0x1111111122222222, 0x3333333344444444

const stubBytes, scratchBytes = 128, 64

// stubAddresses returns where the stubs for vdsoFunctions are in this program.
func stubAddresses() (clockGettime, gettimeofday, time, getrandom *[stubBytes]byte)

var vdsoFunctions = [...]string{"__vdso_clock_gettime", "__vdso_gettimeofday", "__vdso_time", "__vdso_getrandom"}

// userCode64 is the code segment of a 64-bit program.
const userCode64 = 0x33

var errNot64Bit = errors.New("is not a 64-bit program")

// layout is the addresses in a process's memory that the tracer uses.
type layout struct {
	clockWord uint64
	// zeros has sixteen of them, and scratch is room for a short text.
	zeros, scratch uint64
}

// vdso is what every process's vDSO has in common, as offsets into it.
type vdso struct {
	// entries has those of vdsoFunctions, or 0 for one that this kernel lacks.
	entries [len(vdsoFunctions)]uint64
	// spare is the start of the room after its code.
	spare uint64
}

// readVDSO goes by this process's own.
func readVDSO() (*vdso, error) {
	vector, errVector := unix.Auxv()
	memory, errMemory := os.Open("/proc/self/mem")
	if err := cmp.Or(errVector, errMemory); err != nil {
		return nil, err
	}
	defer memory.Close()
	at := slices.IndexFunc(vector, func(entry [2]uintptr) bool { return entry[0] == atVDSO })
	if at < 0 {
		return nil, errors.New("this kernel has no vDSO")
	}
	file, err := elf.NewFile(io.NewSectionReader(memory, int64(vector[at][1]), math.MaxInt32))
	if err != nil {
		return nil, fmt.Errorf("read the vDSO: %w", err)
	}
	symbols, err := file.DynamicSymbols()
	// The sections' headers follow the code. They take more room than the stubs, and no running program needs them.
	code := file.Progs[0]
	v := &vdso{spare: code.Filesz}
	for _, symbol := range symbols {
		if n := slices.Index(vdsoFunctions[:], symbol.Name); n >= 0 {
			v.entries[n] = symbol.Value - code.Vaddr
		}
	}
	return v, err
}

// prepareImage puts a process that has just made an exec on the clock, and seeds the random bytes that it is born with.
func (w *World) prepareImage(t *thread) error {
	p := t.process
	p.open()
	t.readRegs()
	if t.regs.Cs != userCode64 {
		return errNot64Bit
	}
	type entry struct{ kind, value uint64 }
	var base uint64
	for address := p.auxiliaryVector(t.regs.Rsp); ; address += uint64(unsafe.Sizeof(entry{})) {
		e, ok := load[entry](p, address)
		switch {
		case !ok:
			return errors.New("has memory that netlab may not read, as a program that is setuid or unreadable does")
		case e.kind == atNull:
			p.zeros = address
			return w.installStubs(t, base)
		case e.kind == atFlags: // which is always 0, and which nothing needs
			store(p, address, uint64(atIgnore))
			p.clockWord = address + 8
		case e.kind == atRandom:
			store(p, e.value, [2]uint64{t.program.random.Uint64(), t.program.random.Uint64()})
		case e.kind == atVDSO:
			base = e.value
		}
	}
}

// auxiliaryVector returns its address. A new stack has the count of arguments, and then two lists that each end in 0.
func (p *process) auxiliaryVector(stack uint64) uint64 {
	address := stack + 8
	for ends := 0; ends < 2; address += 8 {
		if pointer, _ := load[uint64](p, address); pointer == 0 {
			ends++
		}
	}
	return address
}

func (w *World) installStubs(t *thread, base uint64) error {
	const jump, jumpBytes = 0xe9, 5
	word := func(value uint64) []byte { return binary.LittleEndian.AppendUint64(nil, value) }
	t.process.scratch = base + w.vdso.spare
	clockGettime, gettimeofday, time, getrandom := stubAddresses()
	var err error
	for n, stub := range []*[stubBytes]byte{clockGettime, gettimeofday, time, getrandom} {
		entry, place := w.vdso.entries[n], w.vdso.spare+scratchBytes+uint64(n)*stubBytes
		if entry == 0 {
			continue
		}
		code := bytes.ReplaceAll(stub[:], word(clockWordMark), word(t.process.clockWord))
		code = bytes.ReplaceAll(code, word(unixOffsetMark), word(uint64(w.unixOffset())))
		toStub := binary.LittleEndian.AppendUint32([]byte{jump}, uint32(place-entry-jumpBytes))
		err = cmp.Or(err, t.writeCode(base+place, code), t.writeCode(base+entry, toStub))
	}
	if err != nil {
		return fmt.Errorf("has a vDSO that netlab cannot change (%w)", err)
	}
	return nil
}

// writeCode writes to memory that the process itself cannot.
func (t *thread) writeCode(address uint64, code []byte) error {
	_, err := unix.PtracePokeText(t.id, uintptr(address), code)
	return err
}

// lend puts a short text into the thread's memory for its next call, and returns the address.
func (t *thread) lend(text string) uint64 {
	_ = t.writeCode(t.process.scratch, append([]byte(text), 0))
	return t.process.scratch
}
