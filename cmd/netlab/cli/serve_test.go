package cli

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// netlabAtOnce runs a command that is expected to end by itself.
func netlabAtOnce(t *testing.T, args ...string) (status int, printed string) {
	var text strings.Builder
	root := newRoot(nil)
	root.SetArgs(args)
	root.SetOut(&text)
	root.SetErr(&text)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	return execute(ctx, root), text.String()
}

func TestServeGivesADownloadThatRunAcceptsAndEndsOnAnInterrupt(t *testing.T) {
	printed, stdout := io.Pipe()
	var messages strings.Builder
	root := newRoot(nil)
	root.SetArgs([]string{"serve", "transports", "--listen=0", "--duration=1s"})
	root.SetOut(stdout)
	root.SetErr(&messages)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, root)
		stdout.Close()
	}()
	var address string
	if _, err := fmt.Fscanln(printed, &address); err != nil || !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("serve printed %q: %v", address, err)
	}
	response, err := http.Get(address + "scenario.toml?link.rtt=250ms&link.jitter=0ms")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	interrupt()
	if <-status != exitDone || !strings.Contains(messages.String(), "quic-stream is left out") {
		t.Errorf("serve said %q", &messages)
	}

	file := filepath.Join(t.TempDir(), "live.toml")
	if err := os.WriteFile(file, text, 0o644); err != nil {
		t.Fatal(err)
	}
	if status, results := netlabAtOnce(t, "run", file, "--variants=naive", "--no-report", "--json"); status != exitDone || !strings.Contains(results, `"rtt_ms": 250`) {
		t.Errorf("run exits with %d:\n%s", status, results)
	}
}

func TestServeSaysWhatItCannotDo(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for args, want := range map[string]string{
		"--listen=" + taken.Addr().String():      taken.Addr().String() + ": bind",
		"--listen=99999":                         "not an address",
		"--listen=0 --players=17":                "at most 16 players",
		"--listen=0 --set=transport=quic-stream": "every variant uses QUIC",
	} {
		if status, said := netlabAtOnce(t, strings.Fields("serve "+args)...); status != exitBadInput || !strings.Contains(said, want) {
			t.Errorf("serve %s exits with %d: %s", args, status, said)
		}
	}
}
