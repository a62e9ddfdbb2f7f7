package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/tool/proxy"
)

// silentServer holds a loopback port for the test.
func silentServer(t *testing.T) net.PacketConn {
	server, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	return server
}

// awaitAddress reads messages up to the loopback address after a phrase, and discards the rest.
func awaitAddress(t *testing.T, messages io.Reader, phrase string) string {
	t.Helper()
	var seen []string
	for lines := bufio.NewScanner(messages); lines.Scan(); seen = append(seen, lines.Text()) {
		if found := regexp.MustCompile(phrase + ` (127\.0\.0\.1:\d+)`).FindStringSubmatch(lines.Text()); found != nil {
			go io.Copy(io.Discard, messages)
			return found[1]
		}
	}
	t.Fatalf("no %q in %q", phrase, seen)
	return ""
}

// startProxy runs the command until interrupt is called, which returns what it printed.
func startProxy(t *testing.T, args ...string) (addr string, interrupt func() string) {
	var stdout strings.Builder
	messages, stderr := io.Pipe()
	root := newRoot(nil)
	root.SetArgs(append([]string{"proxy", "--listen=:0"}, args...))
	root.SetOut(&stdout)
	root.SetErr(stderr)
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, root)
		stderr.Close()
	}()
	return awaitAddress(t, messages, "relaying"), func() string {
		cancel()
		if <-status != exitDone {
			t.Error("an interrupt is the proxy's usual end, and no failure")
		}
		return stdout.String()
	}
}

func TestAnInterruptedProxyPrintsTheChosenLinkAsSetAndAsMeasured(t *testing.T) {
	server := silentServer(t)
	addr, interrupt := startProxy(t, "one-slow-player", "--player=far", "--loss=0", "--to", server.LocalAddr().String())
	client, err := net.Dial("udp", addr)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	client.Write([]byte("hello"))
	server.SetReadDeadline(time.Now().Add(10 * time.Second))
	if _, _, err := server.ReadFrom(make([]byte, 16)); err != nil {
		t.Fatal(err)
	}
	want := `(?s)far → server +set +150 +15 uniform .*?\n +measured +1 +\d{3,}\.\d .*Timing error.*dropped at the proxy: none`
	if table := interrupt(); !regexp.MustCompile(want).MatchString(table) {
		t.Error(table)
	}
}

func TestAProxyNamesAPortInUseAndRefusesToFeedItself(t *testing.T) {
	taken, other := silentServer(t).LocalAddr().String(), silentServer(t).LocalAddr().String()
	for to, want := range map[string]string{other: "cannot listen on " + taken, taken: "round for ever"} {
		if status, stderr := netlab(t.Context(), io.Discard, "proxy", "--listen", taken, "--to", to); status != exitBadInput || !strings.Contains(stderr, want) {
			t.Errorf("exited with %d: %s", status, stderr)
		}
	}
}

func TestATimedProxySaysWhenEventsStrikeAndThatHitchesDoNot(t *testing.T) {
	var stdout strings.Builder
	status, stderr := netlab(t.Context(), &stdout, "proxy", "outage", "--set=event.outage.hitch=true", "--duration=10ms", "--listen=0", "--to", silentServer(t).LocalAddr().String())
	for _, want := range []string{"outage at 12s for 500ms", "warning: A hitch", "No packet was relayed"} {
		if status != exitDone || !strings.Contains(stderr+stdout.String(), want) {
			t.Errorf("exited with %d and without %q: %s%s", status, want, stderr, &stdout)
		}
	}
}

// throughIrtt probes a proxy of an 80 ms round trip and 5% loss, and returns irtt's file and the proxy's results.
func throughIrtt(t *testing.T) (capture string, results proxy.Results) {
	needProgram(t, "irtt")
	server := exec.CommandContext(t.Context(), "irtt", "server", "-b", "127.0.0.1:0", "-i", "0")
	messages, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Wait() })
	addr, interrupt := startProxy(t, "--rtt=80ms", "--jitter=0", "--loss=5%", "--json", "--to", awaitAddress(t, messages, "listener on"))

	capture = filepath.Join(t.TempDir(), "irtt.json")
	client := exec.Command("irtt", "client", "-Q", "-i", "3ms", "-d", "5s", "--wait=500ms", "-o", capture, addr)
	if output, err := client.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if err := json.Unmarshal([]byte(interrupt()), &results); err != nil {
		t.Fatal(err)
	}
	return capture, results
}

func TestIrttMeasuresTheProxysLinkAndImportGivesItBack(t *testing.T) {
	if testing.Short() {
		t.Skip("probes for seconds of real time")
	}
	t.Parallel()
	capture, results := throughIrtt(t)
	var measured struct {
		Stats struct {
			Up   float64 `json:"upstream_loss_percent"`
			Down float64 `json:"downstream_loss_percent"`
		}
		Trips []struct{ Delay struct{ RTT time.Duration } } `json:"round_trips"`
	}
	text, err := os.ReadFile(capture)
	if err == nil {
		err = json.Unmarshal(text, &measured)
	}
	if err != nil {
		t.Fatal(err)
	}
	var rtts []float64
	for _, trip := range measured.Trips {
		if trip.Delay.RTT > 0 {
			rtts = append(rtts, trip.Delay.RTT.Seconds()*1000)
		}
	}
	slices.Sort(rtts)
	within := func(what string, got, least, most float64) {
		if got < least || got > most {
			t.Errorf("%s is %g, want %g to %g", what, got, least, most)
		}
	}
	// A busy machine only ever adds delay. The bounds on loss are three standard deviations of 500 probes.
	within("the quickest round trip", rtts[0], 79.9, 90)
	within("the median round trip", rtts[len(rtts)/2], 79.9, 100)
	within("irtt's loss up", measured.Stats.Up, 2, 8)
	within("irtt's loss down", measured.Stats.Down, 2, 8)
	// The proxy also carries irtt's greeting and farewell.
	within("what the proxy lost, less what irtt missed", float64(results.Links[0].Lost+results.Links[1].Lost)-float64(len(measured.Trips)-len(rtts)), 0, 4)

	fitted, err := scenario.Parse("fitted.toml", []byte(stdoutOf(t, "import", capture)))
	if err != nil {
		t.Fatal(err)
	}
	p, err := fitted.Plan()
	if err != nil {
		t.Fatal(err)
	}
	up, down := p.Players[0].Link.Up.Base, p.Players[0].Link.Down.Base
	within("the imported round trip", (up.Delay+down.Delay).Seconds()*1000, 79, 100)
	within("the imported loss up", 100*up.Loss, 2, 8)
	within("the imported loss down", 100*down.Loss, 2, 8)
}
