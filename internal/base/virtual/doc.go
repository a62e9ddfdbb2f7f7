// Package virtual runs unmodified programs on a clock that jumps ahead whenever they all wait. It needs Linux on amd64.
//
// One thread traces them all. A seccomp filter stops each at the calls that read a clock or wait, and the tracer answers
// those itself. Only one traced thread runs at a time, in a fixed order, and computing takes no time. So what the
// programs do depends on a seed, and not on the machine's speed.
package virtual
