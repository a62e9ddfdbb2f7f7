package process

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// TestMain lets the test binary play each part. The parent starts its child at once, and prints the child's id.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "be" {
		os.Exit(m.Run())
	}
	if os.Args[2] == "parent" {
		child := exec.Command(os.Args[0], "be", "child")
		child.Start()
		fmt.Println(child.Process.Pid)
	}
	time.Sleep(time.Minute)
}

func TestAChildThatStartsAtOnceEndsWithItsParent(t *testing.T) {
	p, err := Start([]string{os.Args[0], "be", "parent"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop()
	var id uint32
	fmt.Fscan(bufio.NewReader(p.Stdout), &id)
	child, err := windows.OpenProcess(windows.SYNCHRONIZE, false, id)
	if err != nil {
		t.Fatal(err)
	}
	defer windows.CloseHandle(child)
	p.Stop()
	if event, err := windows.WaitForSingleObject(child, 20_000); event != windows.WAIT_OBJECT_0 {
		t.Errorf("the child lives on: %v", err)
	}
}
