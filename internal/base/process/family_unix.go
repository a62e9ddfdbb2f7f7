//go:build unix

package process

import (
	"fmt"
	"os/exec"
	"slices"
	"sync"
	"syscall"
)

// family is a program's process group, and those of its descendants that have left the group.
type family struct {
	mu    sync.Mutex
	group int // 0 once it is killed
	// keeper is a member that kills the group when its input closes, as it does even if this process is killed.
	// While it is not waited for, the group's number cannot pass to a stranger.
	keeper  *exec.Cmd
	leavers []identity
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	f := &family{group: cmd.Process.Pid, keeper: exec.Command("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")}
	f.keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: f.group}
	_, err := f.keeper.StdinPipe() // which stays open until Wait
	if err == nil {
		err = f.keeper.Start()
	}
	if err != nil {
		syscall.Kill(-f.group, syscall.SIGKILL)
		cmd.Wait()
		return nil, fmt.Errorf("watch over %s: %w", cmd.Path, err)
	}
	return f, nil
}

// note remembers the descendants outside the group, which cannot be traced once their parents have ended.
func (f *family) note() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.group != 0 {
		f.leavers = leaversOf(f.group, f.leavers, listProcesses())
	}
}

func (f *family) kill() {
	f.note()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.group == 0 {
		return
	}
	syscall.Kill(-f.group, syscall.SIGKILL)
	for _, leaver := range f.leavers {
		syscall.Kill(leaver.id, syscall.SIGKILL)
	}
	f.keeper.Wait()
	f.group = 0
}

// identity tells a process from a later one that gets its id. The unit of started is the system's own.
type identity struct {
	id      int
	started int64
}

// listed is a row of the system's list of processes.
type listed struct {
	identity
	parent, group int
}

// leaversOf returns the known leavers that still run, and all that descend from them or from the group and are outside it.
func leaversOf(group int, known []identity, all []listed) (leavers []identity) {
	var kin []listed
	otherChildren := map[int][]listed{}
	for _, p := range all {
		if p.group == group || slices.Contains(known, p.identity) {
			kin = append(kin, p)
		} else {
			otherChildren[p.parent] = append(otherChildren[p.parent], p)
		}
	}
	for i := 0; i < len(kin); i++ {
		kin = append(kin, otherChildren[kin[i].id]...)
		if kin[i].group != group {
			leavers = append(leavers, kin[i].identity)
		}
	}
	return leavers
}
