package capture

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

func encoded(e encoding.Encoding, text string) string {
	out, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	if err != nil {
		panic(err)
	}
	return out
}

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	io.WriteString(w, text)
	w.Close()
	return out.String()
}

// replies writes iputils' line for each sequence number, with a round trip of 10 ms.
func replies(sequence ...int) (text string) {
	for _, n := range sequence {
		text += fmt.Sprintf("64 bytes from 192.0.2.1: icmp_seq=%d ttl=57 time=10.0 ms\n", n)
	}
	return text
}

const (
	linuxHeader = "PING 192.0.2.1 (192.0.2.1) 56(84) bytes of data.\n"
	windowsLog  = `C:\Users\me>ping 192.0.2.1

Pinging 192.0.2.1 with 32 bytes of data:
Request timed out.
Reply from 192.0.2.1: bytes=32 time=31ms TTL=57
Reply from 192.0.2.9: Destination host unreachable.
Reply from 192.0.2.9: TTL expired in transit.
Reply from 192.0.2.1: bytes=32 time<1ms TTL=57

Ping statistics for 192.0.2.1:
    Packets: Sent = 5, Received = 4, Lost = 1 (20% loss),
Approximate round trip times in milli-seconds:
    Minimum = 0ms, Maximum = 31ms, Average = 15ms
Control-C
^C
`
	irttLog = `{"version": {"irtt": "0.9"}, "stats": {"duplicates": 0}, "round_trips": [
{"lost": "false", "timestamps": {"client": {"send": {"monotonic": 5000000}}}, "delay": {"rtt": 20000000, "send": 7010000000}},
{"lost": "true_up", "timestamps": {"client": {"send": {"monotonic": 25000000}}}, "delay": {}},
{"lost": "false", "timestamps": {"client": {"send": {"monotonic": 45000000}}}, "delay": {"rtt": 40000000, "send": 7030000000}}]}`
)

// samples give each probe's round trip in milliseconds, or x for a loss.
var samples = []struct{ name, format, text, trips, interval string }{
	{"losses only in the summary", Ping, linuxHeader + replies(2, 4) + "6 packets transmitted, 2 received, 66% packet loss, time 2500ms\n", "x 10 x 10 x x", "500ms"},
	{"late and repeated replies", Ping, linuxHeader + "no answer yet for icmp_seq=1\n" + replies(2, 1, 2) + "From 192.0.2.9 icmp_seq=3 Destination Host Unreachable\n", "10 10 x", "1s"},
	{"an excerpt across the wrap", Ping, replies(65534, 0, 65535, 2) + "65538 packets transmitted, 65537 received, 0% packet loss\n", "10 10 10 x 10", "1s"},
	{"two runs", Ping, linuxHeader + replies(1, 2) + linuxHeader + replies(2), "10 10 x 10", "1s"},
	{"two runs with stamps", Ping, linuxHeader + stamped(0, 1) + stamped(0.5, 2) + linuxHeader + stamped(3600, 1) + stamped(3601, 3), "10 10 10 x 10", "500ms"},
	{"stamps of replies", Ping, "[1700000000.125] 64 bytes from a: icmp_seq=1 ttl=5 time=125 ms\n[1700000000.750] 64 bytes from a: icmp_seq=3 ttl=5 time=250 ms\n", "125 x 250", "250ms"},
	{"iputils in German", Ping, "64 Bytes von 192.0.2.1: icmp_seq=1 ttl=57 Zeit=12,5 ms\n2 Pakete übertragen, 1 empfangen, 50% Paketverlust, Zeit 1001ms\n", "12.5 x", "1.001s"},
	{"macOS", Ping, "PING a (192.0.2.1): 56 data bytes\nRequest timeout for icmp_seq 0\n" + replies(1), "x 10", "1s"},
	{"macOS over IPv6", Ping, "PING6(56=40+8+8 bytes) ::1 --> ::1\n16 bytes from ::1, icmp_seq=1 hlim=64 time=0.25 ms\n", "x 0.25", "1s"},
	{"busybox", Ping, "PING a (192.0.2.1): 56 data bytes\n64 bytes from a: seq=1 ttl=4 time=3.5 ms\n", "x 3.5", "1s"},
	{"fping", Ping, "a : [0], 64 bytes, 4.5 ms (4.5 avg, 0% loss)\na : [1], timed out (4.5 avg, 50% loss)\n", "4.5 x", "1s"},
	{"Windows", Ping, windowsLog, "x 31 x x 0.5", "1s"},
	{"PowerShell", Ping, encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), windowsLog), "x 31 x x 0.5", "1s"},
	{"Windows in French over IPv6", Ping, encoded(charmap.CodePage850, "Réponse de 2001:db8::1\u00a0: temps=6 ms\nDélai d'attente de la demande dépassé.\n"), "6 x", "1s"},
	{"Windows in Russian", Ping, encoded(charmap.CodePage866, "Ответ от 192.0.2.1: число байт=32 время=33мс TTL=55\nПревышен интервал ожидания для запроса.\n"), "33 x", "1s"},
	{"Windows in Japanese", Ping, encoded(japanese.ShiftJIS, "192.0.2.1 に ping を送信しています 32 バイトのデータ:\n要求がタイムアウトしました。\n192.0.2.1 からの応答: バイト数 =32 時間 =8ms TTL=57\n"), "x 8", "1s"},
	{"Windows in Chinese", Ping, encoded(simplifiedchinese.GBK, "来自 192.0.2.1 的回复: 字节=32 时间=9ms TTL=57\n\n192.0.2.1 的 Ping 统计信息:\n    数据包: 已发送 = 2，已接收 = 1，丢失 = 1 (50% 丢失)，\n"), "9 x", "1s"},
	{"irtt", IRTT, irttLog, "20 x 40", "20ms"},
	{"irtt in a code fence", IRTT, "```json\r\n" + irttLog + "\r\n```\r\n", "20 x 40", "20ms"},
	{"one column in a code fence", CSV, "\n~~~\n12\n\n11\n~~~", "12 x 11", "1s"},
	{"totals so far", Ping, linuxHeader + replies(1, 2) + "2/2 packets, 0% loss, min/avg/ewma/max = 10.0/10.0/10.0/10.0 ms\n" + replies(5) +
		"5 packets transmitted, 3 received, 40% packet loss, time 2000ms\n", "10 10 x x 10", "500ms"},
	{"irtt compressed", IRTT, zipped(irttLog), "20 x 40", "20ms"},
	{"one column with blanks", CSV, "12.5\n\n\"\"\n11\ntimeout\n\n", "12.5 x x 11 x", "1s"},
	{"whole numbers that fall", CSV, "12\n14\n11\n", "12 14 11", "1s"},
	{"a first probe lost", CSV, "\ufeffrtt\r\n\r\n12\r\n", "x 12", "1s"},
	{"one column of decimal commas", CSV, "Ping\n12,5\n11,25\n", "12.5 11.25", "1s"},
	{"a title, semicolons and seconds", CSV, "Playtest, day 2;;\n;;\nNr;Time (s);RTT (s)\n1;0,5;0,012\n2;0,75;\n3;1;0,5\n", "12 x 500", "250ms"},
	{"tabs and dates", CSV, "when\thost\tlatency_us\n2026-01-01 10:00:00\ta\t1500\n2026-01-01 10:00:02\ta\t2500\n", "1.5 2.5", "2s"},
	{"a counter and no header", CSV, "1,30\n2,\n3,28\n", "30 x 28", "1s"},
	{"times through midnight", CSV, "23:59:59,\n00:00:01,30 ms\n00:00:03,0.5 s\n", "x 30 500", "2s"},
	{"a separator after each value", CSV, "12.5,\n\n11,\n  \n", "12.5 x 11", "1s"},
	{"a time that is missing", CSV, "time_s,rtt_ms\n0,20\nn/a,22\n0.2,21\n0.3,25\n", "20 22 21 25", "100ms"},
	{"a spike in colour", CSV, "n;ping\n1;40\n2;\x1b[1;31m250\x1b[0m\n3;41\n", "40 250 41", "1s"},
	{"carriage returns alone", CSV, "n,rtt\r1,40\r2,41\r", "40 41", "1s"},
	{"thousands", CSV, "ping\n40\n\"1,250\"\n41\n", "40 1250 41", "1s"},
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			c, err := Options{}.read(strings.NewReader(s.text), false)
			if err != nil {
				t.Fatal(err)
			}
			var trips []string
			for _, p := range c.Probes {
				if trips = append(trips, fmt.Sprint(float64(p.RTT)/1e6)); p.Lost() {
					trips[len(trips)-1] = "x"
				}
			}
			got := fmt.Sprint(c.Format, trips, c.Interval.Round(time.Microsecond))
			if want := fmt.Sprintf("%s[%s] %s", s.format, s.trips, s.interval); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestBadFilesSayWhy(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                   "empty",
		"PK\x03\x04\x00":        "binary",
		"Dear all,\nhello":      `it starts "Dear all,"`,
		`{"a": 1}`:              "no JSON list round_trips",
		irttLog[:200]:           "cut short",
		"n,rtt\n1,5\nthe end\n": "not a row",
		"１２\n5\n":               "line 1",
		"1\n":                   "--format mahimahi",
		"12,5\n11,7\n":          "decimal comma",
		"t,rtt\n1,\n2,\n3,\n4,\n5,\n6,\n7,\n8,\n9,\n10,\n": "looks like round trips",
		"a,b\n5,9\n4,3\n":   "--column",
		"rtt\n5\n6\nfast\n": `line 4: "fast"`,
		replies(1) + "999999999 packets transmitted, 1 received, 99% packet loss\n":      "more than 10000000 probes",
		linuxHeader + "3 packets transmitted, 0 received, 100% packet loss\n":            "3 sent and no replies",
		replies(1, 900) + "2 packets transmitted, 2 received, 0% packet loss\n":          "span 900",
		"1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20\n21\n7\n": "line 22: 7 follows 21",
	} {
		if _, err := (Options{}).read(strings.NewReader(text), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, maxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := (Options{}).Open(path); err == nil || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAFarClockThatIsOffAndGainsLeavesTheDirectionsApart(t *testing.T) {
	var trips []string
	for i := range 1000 {
		sent, up := int64(i)*1e9, int64(10e6+i%2*6e6)
		trips = append(trips, fmt.Sprintf(`{"lost": "false", "timestamps": {"client": {"send": {"monotonic": %d}}}, "delay": {"rtt": %d, "send": %d}}`,
			sent, up+10e6, up-3e9+sent/20_000))
	}
	c, err := Options{}.read(strings.NewReader(`{"round_trips": [`+strings.Join(trips, ",")+"]}"), false)
	if err != nil {
		t.Fatal(err)
	}
	for i, p := range c.Probes {
		if up := time.Duration(10+i%2*6) * time.Millisecond; (p.Up()-up).Abs() > time.Microsecond || (p.Down()-10*time.Millisecond).Abs() > time.Microsecond {
			t.Fatalf("probe %d took %v up and %v down, want %v and 10ms", i, p.Up(), p.Down(), up)
		}
	}
}

// tangled has what a fuzzer would not find from the samples: several hosts, and columns that check each other.
var tangled = []string{
	"a : [0], 64 bytes, 4.5 ms\nb : [0], timed out\na : 4.5 -\nb : - 9.5\nb : xmt/rcv/%loss = 2/1/50%\n",
	linuxHeader + replies(1, 3) + "64 bytes from 192.0.2.1: icmp_seq=2 ttl=5 time=9 ms (BAD CHECKSUM!)\n--- 192.0.2.1 ping statistics ---\n" +
		"4 packets transmitted, 2 received, 50% packet loss, time 3000ms\nPING b (192.0.2.2): 56 data bytes\n64 bytes from 192.0.2.2: seq=1 ttl=4 time=3 ms\n",
	"seq,host,rtt,status,loss\n1,a,20,Success,0\n1,b,30,Success,0\n3,a,0,TimedOut,1\n2,a,22,Success,0\nTotal,,42,,\n",
	"seq,time,rtt,lost\n65535,1/2/2025 10:00:00+0100,20,false\n1,1/2/2025 10:00:02+0100,21,true\n1,,22,false\n",
}

func fuzzReader(f *testing.F, format string) {
	f.Add("1\n1\n5\n")
	for _, s := range samples {
		if format == "" || s.format == format {
			f.Add(s.text)
		}
	}
	for _, text := range tangled {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Options{Format: format}.read(strings.NewReader(text), false)
		if err == nil {
			checkSound(t, c)
		}
	})
}

// checkSound holds a capture to what its fields' comments promise.
func checkSound(t *testing.T, c *Capture) {
	if s := c.Totals; s != nil {
		if s.Received < 1 || s.Received > s.Sent || !(s.Mean >= 0) || len(c.Probes) > 0 {
			t.Fatalf("got %+v and %d probes", s, len(c.Probes))
		}
		return
	}
	if c.Format != Mahimahi && (c.Received() == 0 || c.Interval <= 0) || c.Duration() <= 0 {
		t.Fatalf("it has %d replies, %v apart", c.Received(), c.Interval)
	}
	var previous time.Duration
	for i, p := range c.Probes {
		if p.Sent < previous || i == 0 && p.Sent != 0 || p.Up() < 0 || p.Down() < 0 || p.RTT > maxRTT || p.Lost() && p.RTT != 0 {
			t.Fatalf("probe %d is %+v, after one sent at %v", i, p, previous)
		}
		previous = p.Sent
	}
}

func FuzzRecognise(f *testing.F) { fuzzReader(f, "") }
func FuzzPing(f *testing.F)      { fuzzReader(f, Ping) }
func FuzzIRTT(f *testing.F)      { fuzzReader(f, IRTT) }
func FuzzCSV(f *testing.F)       { fuzzReader(f, CSV) }
func FuzzMahimahi(f *testing.F)  { fuzzReader(f, Mahimahi) }

func TestTextBeforeIRTTsJSONIsNotTakenForATable(t *testing.T) {
	_, err := Options{}.read(strings.NewReader("Here it is:\n```\n"+irttLog+"\n```\n"), false)
	if !strings.Contains(fmt.Sprint(err), "save irtt's output alone") {
		t.Errorf("got %v", err)
	}
}
