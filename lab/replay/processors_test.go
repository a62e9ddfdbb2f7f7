package replay_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/replay"
)

func TestLogsVerifyOnOtherProcessors(t *testing.T) {
	const logsVariable = "NETLAB_TEST_LOGS"
	if logs := os.Getenv(logsVariable); logs != "" { // this is the other processor
		for _, path := range filepath.SplitList(logs) {
			if v := must(replay.Verify(t.Context(), path, replay.Options{})); v.Difference != nil || v.Ticks < 600 {
				t.Errorf("%s in %s on %s: %d ticks, %+v", v.Variant, v.Game, runtime.GOARCH, v.Ticks, v.Difference)
			}
		}
		return
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("needs Linux on amd64")
	}
	t.Parallel()
	var logs []string
	for _, g := range builtIn {
		for _, model := range []string{"reconciled", "rollback"} {
			paths, _ := record(t, badLink+"duration = '15s'\n"+playing(g.Name, model))
			logs = append(logs, paths[0])
		}
	}
	for arch, emulator := range map[string]string{"386": "", "arm64": "qemu-aarch64-static"} {
		t.Run(arch, func(t *testing.T) {
			if _, err := exec.LookPath(emulator); emulator != "" && err != nil {
				if os.Getenv("CI") != "" {
					t.Fatal(err)
				}
				t.Skip("needs qemu-user-static")
			}
			cmd := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-vet=off", "-v", "-exec="+emulator, "-run=^TestLogsVerifyOnOtherProcessors$")
			cmd.Env = append(os.Environ(), "GOARCH="+arch, "CGO_ENABLED=0", logsVariable+"="+strings.Join(logs, ":"))
			if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
