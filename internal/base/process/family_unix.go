//go:build unix

package process

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	leavers []*os.Process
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
		f.leavers = append(f.leavers, leaversOf(f.group)...)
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
		leaver.Kill()
		leaver.Release()
	}
	f.keeper.Wait()
	f.group = 0
}

// leaversOf returns the descendants of a group's members that are in another group. Only Linux lists them.
// There a handle stays with its process, even if the number passes to another.
func leaversOf(group int) (leavers []*os.Process) {
	var members []int
	outsideChildren := map[int][]int{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		// The file reads "id (name) state parent group ...", and the name may hold anything.
		text, _ := os.ReadFile(file)
		var id, parent, itsGroup int
		var state string
		fmt.Sscan(string(text), &id)
		fmt.Sscan(string(text[bytes.LastIndexByte(text, ')')+1:]), &state, &parent, &itsGroup)
		if itsGroup == group {
			members = append(members, id)
		} else if id != 0 {
			outsideChildren[parent] = append(outsideChildren[parent], id)
		}
	}
	for i := 0; i < len(members); i++ {
		for _, id := range outsideChildren[members[i]] {
			leaver, _ := os.FindProcess(id) // which never fails on Unix
			members, leavers = append(members, id), append(leavers, leaver)
		}
	}
	return leavers
}
