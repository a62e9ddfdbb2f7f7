package process

import "golang.org/x/sys/unix"

func listProcesses() (all []listed) {
	infos, _ := unix.SysctlKinfoProcSlice("kern.proc.all") // without the list, the group is still killed
	for _, info := range infos {
		who := identity{int(info.Proc.P_pid), info.Proc.P_starttime.Nano()}
		all = append(all, listed{who, int(info.Eproc.Ppid), int(info.Eproc.Pgid)})
	}
	return all
}
