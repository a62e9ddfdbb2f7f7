package capture

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// readingOf gives each round trip, or x for a loss, and what the user is told.
func readingOf(text, host string) (trips, told string) {
	c, err := Options{Host: host}.read(strings.NewReader(text), false)
	if err != nil {
		return "refused", err.Error()
	}
	for _, p := range c.Probes {
		if p.Lost() {
			trips += " x"
		} else {
			trips += fmt.Sprint(" ", float64(p.RTT)/1e6)
		}
	}
	return trips[1:] + " / " + c.Interval.Round(1e7).String(), strings.Join(c.Warnings, " ")
}

// stamped returns a reply of ping -D, some seconds into a log.
func stamped(seconds float64, sequence int) string {
	return fmt.Sprintf("[%.3f] %s", 1.7e9+seconds, replies(sequence))
}

func TestPingLogsAsPlayersSendThem(t *testing.T) {
	file := func(name string) string {
		text, err := os.ReadFile("testdata/ping/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	far := strings.NewReplacer("192.0.2.1", "198.51.100.7", "10.0 ", "80.0 ").Replace
	const heading, reply = "Pinging a.example [192.0.2.1] with 32 bytes of data:\n", "Reply from 192.0.2.1: bytes=32 time=20ms TTL=57\n"
	const german = "Antwort von 192.0.2.1: Bytes=32 Zeit=20ms TTL=57\n"
	const totals = "\nPing statistics for 192.0.2.1:\n    Packets: Sent = 1, Received = "
	const windowsOnce = heading + reply + totals + "1, Lost = 0 (0% loss),\nApproximate round trip times in milli-seconds:\n    Minimum = 20ms, Maximum = 20ms, Average = 20ms\n"
	const windowsLost = heading + "Request timed out.\n" + totals + "0, Lost = 1 (100% loss),\n"
	once := linuxHeader + replies(1) + "1 packets transmitted, 1 received, 0% packet loss, time 0ms\n"
	lost := linuxHeader + "1 packets transmitted, 0 received, 100% packet loss, time 0ms\n"
	twice := func(ms int) string {
		return linuxHeader + replies(1, 2) + fmt.Sprintf("2 packets transmitted, 2 received, 0%% packet loss, time %dms\n", ms)
	}
	for i, c := range []struct{ text, host, trips, told string }{
		{file("transcript"), "", "20 22 21 21 / 1s", "not understood"},
		{file("ping6-interface"), "", "20 22 21 / 1s", ""},
		{file("japanese"), "", "80 80 80 80 80 80 80 80 x x / 200ms", ""},
		{file("czech"), "", "80 80 x 80 / 1s", ""},
		{file("bad-checksum"), "", "80 x 80 80 / 1s", "faulty"},
		{file("middle-cut-out"), "", "80.1 79.3 81.2 80.4 / 1s", "Lines are missing"},
		{file("network-down"), "", "80 80 80 80 80 80 x x / 1s", ""},
		{file("last-line-cut"), "", "80 80 80 / 1s", "not understood"},
		{file("fping-two-hosts"), "", "refused", "--host"},
		{file("fping-two-hosts"), "198.51.100.7", "80 x 82 84 / 1s", ""},
		{file("fping-two-hosts"), "other", "refused", "no probes to"},
		{file("fping-vcount"), "", "80 x 82 84 / 1s", ""},
		{"a : 1.0 2.0\nb : - 9.5 -\n", "b", "x 9.5 x / 1s", ""},
		{"a : [0], 64 bytes, 4.5 ms (4.5 avg, 0% loss)\n\na : 4.5 -\n", "", "4.5 x / 1s", ""},
		{"a : xmt/rcv/%loss = 4/3/25%, min/avg/max = 1/2/3\n", "", "refused", "without -q"},
		{linuxHeader + "4 packets transmitted, 4 received, 0% packet loss\n", "", "refused", "without -q"},
		{linuxHeader + replies(1, 9) + "9 packets transmitted, 8 received, 11% packet loss\n", "", "refused", "lines are missing"},
		{replies(1) + "ping: sendmsg: No buffer space available\n" + replies(3), "", "10 x 10 / 1s", ""},
		{replies(1) + "2 paket iletildi, 1 alındı, %50 paket kaybı, süre 2000ms\n", "", "10 x / 2s", ""},
		{linuxHeader + far(linuxHeader) + replies(1) + far(replies(1)) + replies(2), "198.51.100.7", "80 / 1s", ""},
		{replies(1) + far(replies(1)), "", "refused", "2 hosts"},
		{replies(1, 2, 3, 4, 5, 1, 2), "", "10 10 10 10 10 10 10 / 1s", "2 runs"},
		{heading + reply + far(heading+reply+reply), "", "refused", "2 hosts"},
		{heading + reply + heading + reply + reply, "a.example", "20 20 20 / 1s", "2 runs"},
		{heading + reply + far(heading+reply+reply), "a.example", "refused", "2 hosts"},
		{windowsOnce + windowsLost + windowsOnce, "", "20 x 20 / 1s", "3 runs"},
		{windowsLost + windowsOnce + far(windowsOnce) + windowsOnce, "192.0.2.1", "x 20 20 / 1s", "3 runs"},
		{once + lost + once + once, "", "10 x 10 10 / 1s", "4 runs"},
		{once + linuxHeader + once, "", "refused", "run 2: ping was stopped"},
		{once + linuxHeader + "4 packets transmitted, 4 received, 0% packet loss\n" + once, "", "refused", "run 2: its summary counts 4 replies"},
		{once + linuxHeader + replies(1) + "3 packets transmitted, 3 received, 0% packet loss\n", "", "10 10 / 1s", "Lines are missing"},
		{linuxHeader + stamped(0, 1) + lost + linuxHeader + stamped(10, 1), "", "10 x 10 / 5s", "3 runs"},
		{twice(2000) + once + twice(2000), "", "10 10 10 10 10 / 2s", "3 runs"},
		{twice(1000) + twice(5000), "", "10 10 10 10 / 3s", "from 1s to 5s"},
		{"a.example (192.0.2.1) : [0], 64 bytes, 4.5 ms\nb.example (192.0.2.2) : [0], 64 bytes, 9 ms\n", "192.0.2.2", "9 / 1s", ""},
		{"a.example (192.0.2.1) : [0], 64 bytes, 4.5 ms\nb.example (192.0.2.2) : [0], 64 bytes, 9 ms\n", "a.example", "4.5 / 1s", ""},
		{"a.example (192.0.2.1) : 4.5 -\nb.example (192.0.2.2) : - 9.0\n", "192.0.2.1", "4.5 x / 1s", ""},
		{"1700000000250 " + replies(1) + "1700000000750 " + replies(2), "", "10 10 / 500ms", ""},
		{linuxHeader + replies(1, 3) + "[...]\n" + replies(50, 51), "", "10 x 10 10 10 / 1s", "[...]"},
		{linuxHeader + replies(1, 4) + "9 packets transmitted, 4 received, 55% packet loss\n", "", "refused", "lines are missing"},
		{linuxHeader + linuxHeader + replies(1) + far(linuxHeader), "", "10 / 1s", ""},
		{stamped(0, 1) + stamped(0.02, 2), "", "10 10 / 20ms", ""},
		{strings.Replace(file("bad-checksum"), "BAD CHECKSUM", "FALSCHE PRÜFSUMME", 1), "", "refused", "marks as faulty"},
		{"Request timed out.\n" + heading + reply, "", "20 / 1s", "not understood"},
		{replies(1, 1, 1, 1), "", "refused", "ping -c 1"},
		{"> " + replies(1) + "> " + replies(3), "", "10 x 10 / 1s", ""},
		{heading + reply + "It lagged here.\n" + reply, "", "20 20 / 1s", "not understood"},
		{german + "Hier hing es.\n" + german + "Pakete: Gesendet = 2, Empfangen = 2, Verloren = 0\n", "", "refused", "Hier hing es"},
		{german + "Allgemeiner Fehler.\n" + german, "", "20 x 20 / 1s", "No summary confirms"},
		{coloured(once), "", "10 / 1s", ""},
		{heading + reply + "Request timed out.\n", "", "20 x / 1s", ""},
		{heading + reply + "It lagged here.\n" + reply + "Packets: Sent = 2, Received = 2, Lost = 0 (0% loss),\n", "", "20 20 / 1s", "It lagged here"},
	} {
		trips, told := readingOf(c.text, c.host)
		if trips != c.trips || !strings.Contains(told, c.told) || c.told == "" && told != "" {
			t.Errorf("%d: got %s, %q; want %s, %q", i, trips, told, c.trips, c.told)
		}
	}
}

// cleanLog writes a run in Linux's or Windows's words, with its true reading.
func cleanLog(random *rand.Rand, windows bool) (lines []string, trips string) {
	header, totals := strings.TrimSpace(linuxHeader), "%d packets transmitted, %d received, %[4]d%% packet loss"
	if windows {
		header, totals = "Pinging 192.0.2.1 with 32 bytes of data:", "Packets: Sent = %d, Received = %d, Lost = %d (%d%% loss),"
	}
	lines = []string{header}
	sent, lost := 12+random.IntN(20), 0
	for n := 1; n <= sent; n++ {
		ms := 10 + random.IntN(200)
		line, trip := fmt.Sprintf("64 bytes from 192.0.2.1: icmp_seq=%d ttl=57 time=%d ms", n, ms), fmt.Sprint(ms)
		if windows {
			line = fmt.Sprintf("Reply from 192.0.2.1: bytes=32 time=%dms TTL=57", ms)
		}
		if n > 6 && random.IntN(6) == 0 {
			line, trip = map[bool]string{true: "Request timed out."}[windows], "x"
			lost++
		}
		lines, trips = append(lines, line), trips+trip+" "
	}
	return append(lines, fmt.Sprintf(totals, sent, sent-lost, lost, 100*lost/sent)), trips + "/ 1s"
}

func TestWhatPeopleAddChangesNothingOrIsNamed(t *testing.T) {
	additions := []string{"", `C:\Users\me>ping 192.0.2.1`, "me@home:~$ ping 192.0.2.1", "**********", "Username:", "End time: 20250101120000", "Here is my log.", "Total: 30 pings, 2 bad", "^C"}
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 1))
		lines, want := cleanLog(random, seed%2 == 0)
		cause := ""
		switch last := len(lines) - 2; random.IntN(5) {
		case 0:
			lines, cause = slices.Delete(lines, 2, 3+random.IntN(4)), "ines are missing"
		case 1:
			lines, cause = append([]string{lines[1][random.IntN(len(lines[1])):]}, lines[2:]...), "ines are missing"
		case 2:
			if cut := strings.Index(lines[last], "time="); cut > 0 {
				lines, cause = append(lines[:last], lines[last][:1+random.IntN(cut+6)]), "not understood"
			}
		}
		for range random.IntN(4) {
			lines = slices.Insert(lines, random.IntN(len(lines)+1), additions[random.IntN(len(additions))])
		}
		text := strings.Join(lines, []string{"\n", "\r\n", "\n\n"}[random.IntN(3)])
		got, told := readingOf(text, "")
		named := cause != "" && strings.Contains(told, cause)
		if got != want && !named {
			t.Fatalf("seed %d: got %s, %q; want %s, from\n%s", seed, got, told, want, text)
		}
	}
}
