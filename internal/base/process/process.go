// Package process runs another program, and sees to it that neither it nor what it starts outlives this one.
package process

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// Process is a running program and all that it has started. When the program ends, the others are killed.
// Call Stop in the end, whatever happened. Its methods are safe for concurrent use.
type Process struct {
	// Stdout ends when the program does, and fails once Stop is called.
	Stdout io.Reader
	// Stdin fails once the program has ended, or CloseInput or Stop is called.
	Stdin io.Writer

	cmd           *exec.Cmd
	input, output *os.File
	family        *family
	ended         chan struct{}
	stop          sync.Once
}

// Start runs an executable and its arguments, with no shell. Its standard error goes to stderr, which must not block.
// If that is nil, it joins Stdout, in the order of writing.
func Start(command []string, stderr io.Writer) (*Process, error) {
	// The pipes are not exec's own, which Wait would close before their last lines were read.
	theirInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirInput.Close()
	output, theirOutput, err := os.Pipe()
	if err != nil {
		input.Close()
		return nil, err
	}
	defer theirOutput.Close()

	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirInput, theirOutput, stderr
	if stderr == nil {
		cmd.Stderr = theirOutput
	}
	cmd.WaitDelay = 200 * time.Millisecond // a child may hold standard error open
	p := &Process{Stdin: input, Stdout: output, cmd: cmd, input: input, output: output, ended: make(chan struct{})}
	p.family, err = startFamily(cmd)
	if err != nil {
		input.Close()
		output.Close()
		return nil, err
	}
	go func() {
		cmd.Wait() // ProcessState has the outcome
		p.family.kill()
		close(p.ended)
	}()
	return p, nil
}

// NoteFamily remembers what the program has started so far, in case it ends before them.
func (p *Process) NoteFamily() { p.family.note() }

// CloseInput closes the program's standard input, which asks it to end.
func (p *Process) CloseInput() {
	p.family.note()
	p.input.Close()
}

// Ended is closed once the program has ended, and all of its standard error is written.
func (p *Process) Ended() <-chan struct{} { return p.ended }

// Outcome waits for the program to end, and says how it did, as in "exit status 1".
func (p *Process) Outcome() string {
	<-p.ended
	return p.cmd.ProcessState.String()
}

// Stop kills the program and what it started, and waits until the program is gone.
func (p *Process) Stop() {
	p.stop.Do(func() {
		p.family.kill()
		p.cmd.Process.Kill()
		<-p.ended
		p.input.Close()
		p.output.Close()
	})
}
