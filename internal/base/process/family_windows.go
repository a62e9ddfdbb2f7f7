package process

import (
	"fmt"
	"os/exec"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is a job object. Windows kills its members when its handle closes, as it does even if this process is killed.
type family struct{ kill func() }

func startFamily(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{kill: sync.OnceFunc(func() { windows.CloseHandle(job) })}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP} // Ctrl-C is for this process to handle
	if err := cmd.Start(); err != nil {
		f.kill()
		return nil, err
	}
	if err := enrol(job, cmd.Process.Pid); err != nil {
		f.kill()
		cmd.Process.Kill()
		cmd.Wait()
		return nil, fmt.Errorf("watch over %s: %w", cmd.Path, err)
	}
	return f, nil
}

func enrol(job windows.Handle, id int) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(id))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	return windows.AssignProcessToJobObject(job, process)
}

// note has nothing to do, since no process can leave the job.
func (*family) note() {}
