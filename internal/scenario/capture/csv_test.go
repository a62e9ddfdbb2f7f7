package capture

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

func TestCSVIsCheckedAgainstItself(t *testing.T) {
	const hosts = "seq,host,rtt\n1,near,1\n1,far,80\n2,near,2\n3,near,1\n3,far,84\n4,far,82\n"
	const measured, measuredTrips = "rtt\n45\n41\n48\n40\n49\n42\n47\n43\n46\n44\n", "45 41 48 40 49 42 47 43 46 44 "
	const serial = "Zeit,rtt\n45740.416667,80\n45740.416690,82\n45740.416713,81\n"
	for _, s := range []struct {
		name, text string
		options    Options
		want, says string // want is empty for a refusal, and says for a file that needs no remark
	}{
		{name: "first row lost", text: "host,rtt_s\neu,timeout\neu,0.080\neu,0.079\neu,0.081\n", want: "x 80 79 81 1s"},
		{name: "first rows blank", text: "Test\nhost,rtt_s\neu,\neu,-\neu,0.080\n", want: "x x 80 1s"},
		{name: "first row lost, no header", text: "eu,timeout\neu,80\neu,79\n", want: "x 80 79 1s"},
		{name: "a host called ping", text: "host,rtt_s\nping.example,timeout\nping.example,0.08\nping.example,timeout\n", want: "x 80 x 1s"},
		{name: "first row unknown", text: "host,rtt_s\neu,oops\neu,0.080\n", says: `line 2: "oops"`},
		{name: "a row of units", text: "seq,rtt\n-,(s)\n1,0.08\n2,0.07\n4,0.09\n", want: "80 70 x 90 1s", says: "missing"},
		{name: "only a sequence", text: "seq,rtt\n1,\n2,\n", says: "looks like round trips"},
		{name: "an underlined header", text: "seq,rtt_s\n---,---\n1,0.08\n2,0.07\n", want: "80 70 1s"},
		{name: "gaps", text: "icmp_seq,rtt_ms\n1,82\n2,84\n3,81\n5,80\n6,82\n7,84\n9,83\n10,80\n", want: "82 84 81 x 80 82 84 x 83 80 1s", says: "2 numbers are missing"},
		{name: "late and twice", text: "seq,rtt\n1,5\n2,6\n4,7\n3,9\n5,4\n5,8\n6,3\n", want: "5 6 9 7 4 3 1s"},
		{name: "wrap", text: "seq,rtt\n65534,5\n65535,6\n1,7\n2,4\n", want: "5 6 x 7 4 1s", says: "missing"},
		{name: "two runs", text: "seq,rtt\n1,5\n2,6\n3,4\n1,7\n2,4\n", want: "5 6 4 7 4 1s", says: "starts 2 times"},
		{name: "tens", text: "seq,rtt\n10,5\n20,6\n40,4\n", want: "5 6 x 4 1s", says: "missing"},
		{name: "a doubtful counter", text: "n,rtt\n1,5\n2,6\n4,4\n", says: "line 4: the numbers in column 1, \"n\", skip: give --column seq=1"},
		{name: "a counter of probes", text: "n,rtt\n1,5\n2,6\n4,4\n", options: withColumn("seq", "n"), want: "5 6 x 4 1s", says: "missing"},
		{name: "a counter of something else", text: "n,rtt\n1,5\n2,6\n4,4\n", options: withColumn("seq", "none"), want: "5 6 4 1s"},
		{name: "double-spaced", text: "80.5\n\n82.5\n\n84.5\n\n81.5\n\n", want: "80.5 82.5 84.5 81.5 1s", says: "spacing"},
		{name: "double-spaced with a header", text: "rtt\r\r\n\r\n5\n\n6\n\ntimeout\n\n4\n", want: "5 6 x 4 1s", says: "spacing"},
		{name: "day first", text: "time,rtt_ms\n24/03/2025 10:00:00.0,80\n24/03/2025 10:00:00.1,82\n", want: "80 82 100ms"},
		{name: "day first at midnight", text: "time;rtt\n01.02.2025 23:59:58;80\n02.02.2025 00:00:00;82\n", want: "80 82 2s"},
		{name: "month first at midnight", text: "time,rtt\n2/1/2025 11:59:58 PM,80\n2/2/2025 12:00:00 AM,82\n", want: "80 82 2s"},
		{name: "unread times", text: "time,rtt\nMon 10h00,80\nMon 10h01,82\n", says: `line 2: times such as "Mon 10h00"`},
		{name: "serial dates", text: serial, says: `"45740.416667" in column 1, "Zeit", do not show how far apart the probes are: write`},
		{name: "serial dates and an interval", text: serial, options: Options{Interval: 2 * time.Second}, want: "80 82 81 2s"},
		{name: "serial dates ignored", text: serial, options: withColumn("time", "none"), want: "80 82 81 1s"},
		{name: "hours and minutes", text: "date,time,rtt\n2025-03-24,10:00,80\n2025-03-24,10:00,82\n", says: `"10:00" in column 2`},
		{name: "minutes and seconds, no header", text: "00:00.0,80\n00:00.5,82\n00:01.0,81\n", says: "--interval"},
		{name: "times in no unit", text: "time,rtt\n0,80\n500,82\n", says: "--unit time="},
		{name: "times in no unit, no header", text: "0.0,80\n0.5,82\n1.0,81\n", options: withColumn("rtt", "2"), says: "--unit time="},
		{name: "times that stand still", text: "time,rtt\n10:00:00,80\n10:00:00,82\n", says: "--interval"},
		{name: "only the day", text: "date,rtt\n2025-03-24,80\n2025-03-24,82\n", want: "80 82 1s"},
		{name: "a pause", text: "time_s,rtt\n0,5\n1,6\n2,4\n6,5\n", want: "5 6 4 5 1s", says: "loss is missed"},
		{name: "Starlink", text: "pop_ping_drop_rate,pop_ping_latency_ms\n0.0,30\n0.25,32\n1.0,\n0.5,31\n0.25,33\n", want: "30 32 x x 33 1s", says: "1 rows"},
		{name: "a share in no unit", text: "loss,rtt\n0,30\n0.5,32\n0,31\n", says: `line 3: in column 1, "loss", a loss of "0.5"`},
		{name: "counts out of those sent", text: "sent,lost,rtt\n4,0,30\n4,3,32\n4,1,31\n4,0,33\n", want: "30 x 31 33 1s", says: "1 rows"},
		{name: "a running share", text: "rtt,loss_pct\n30,0\n,50\n32,33.3\n31,25\n", want: "30 x 32 31 1s", says: "running figure"},
		{name: "a status under any heading", text: "address,response_type,delay_ms,ttl\n192.0.2.1,Success,30,116\n192.0.2.1,Timeout,1000,0\n192.0.2.1,Success,32,116\n", want: "30 x 32 1s", says: "count as lost"},
		{name: "a status in another language", text: "rtt;status\n30;Erfolg\n1000;Zeitüberschreitung\n32;Erfolg\n", says: "line 3: the status"},
		{name: "a status that rates replies", text: "rtt,status\n30,good\n150,poor\n32,good\n90,poor\n31,good\n", want: "30 150 32 90 31 1s"},
		{name: "zeros on a LAN", text: "rtt\n1\n0\n1\n0\n", want: "1 0 1 0 1s"},
		{name: "zeros before the first measurement", text: "ping\n0\n0\n41\n40\n", want: "41 40 1s", says: "2 at the start"},
		{name: "a unit inside the heading", text: "Time,rtt_seconds_avg\n1798218000000,0.071\n1798218002000,0.072\n", want: "71 72 2s"},
		{name: "micros", text: "rtt_micros\n50000\n49000\n", want: "50 49 1s"},
		{name: "a window is no unit", text: "rtt_avg_5s\n50\n49\n", want: "50 49 1s"},
		{name: "a region is no unit", text: "latency_us_east\n50\n49\n", want: "50 49 1s"},
		{name: "two units", text: "rtt_ms_sec\n50\n49\n", says: "--unit rtt="},
		{name: "no unit, and too small", text: "rtt\n0.071\n0.072\n", says: "--unit rtt="},
		{name: "no unit, and too large", text: "rtt\n50000\n49000\n", says: "--unit rtt="},
		{name: "one way is no round trip", text: "one_way_delay_ms\n20\n19\n", says: "--column"},
		{name: "points that group", text: "n;rtt_ms\n0;71\n1;1.200\n2;72\n", want: "71 1200 72 1s"},
		{name: "newest first", text: "time,rtt\n2025-03-24 10:00:04,3\n2025-03-24 10:00:02,\n2025-03-24 10:00:00,5\n", want: "5 x 3 2s", says: "oldest first"},
		{name: "newest first in numbers", text: "time_s,rtt\n4,3\n2,7\n0,5\n", want: "5 7 3 2s", says: "oldest first"},
		{name: "newest first through midnight", text: "time,rtt\n00:00:05,6\n00:00:03,4\n00:00:01,3\n23:59:59,7\n23:59:57,5\n", want: "5 7 3 4 6 2s", says: "oldest first"},
		{name: "newest first by number", text: "seq,rtt\n5,3\n4,7\n2,5\n1,6\n", want: "6 5 x 7 3 1s", says: "oldest first"},
		{name: "slowest first", text: "time_s,rtt\n3,9\n0,8\n5,7\n1,6\n4,5\n2,4\n", want: "8 6 4 9 5 7 1s", says: "oldest first"},
		{name: "a sum with no name", text: "5\n7\n5\n6\n5\n7\n5\n6\n46\n", want: "5 7 5 6 5 7 5 6 1s", says: "line 9"},
		{name: "a sum by chance", text: "10\n20\n10\n40\n", want: "10 20 10 40 1s"},
		{name: "a comma without quotes", text: "seq,rtt\n1,40\n2,1,250\n3,41\n", says: "line 3: it has 3 cells"},
		{name: "a second table", text: "seq,rtt\n1,40\n2,41\nrtt,seq\n40,3\n", says: "line 4: another table"},
		{name: "status", text: "Latency,Status\n30,Success\n0,TimedOut\n32,Success\n", want: "30 x 32 1s", says: "count as lost"},
		{name: "flag", text: "rtt,lost\n30,0\n1000,1\n32,0\n", want: "30 x 32 1s", says: "count as lost"},
		{name: "running count", text: "rtt,lost\n30,0\n,1\n32,1\n", want: "30 x 32 1s", says: "running figure"},
		{name: "unknown status", text: "rtt,status\n30,ok\n0,11010\n32,ok\n", want: "30 x 32 1s", says: "0 is none"},
		{name: "totals", text: "seq,rtt\n1,5\n2,7\nAverage,6\n", want: "5 7 1s", says: "line 4"},
		{name: "a summary under any name", text: "time_s,rtt\n0,5\n1,7\n2,4\nAnzahl,3\n", says: `line 5: "Anzahl 3" is not a row`},
		{name: "a last line cut short", text: "time,rtt\n10:00:00,5\n10:00:01,7\n10:0", says: `line 4: "10:0" is not a row`},
		{name: "a number for a timeout", text: measured + "9999\n9999\n", says: `line 12: "9999" in column 1`},
		{name: "one number for a timeout", text: "rtt\n40\n65535\n41\n", says: `line 3: "65535"`},
		{name: "a number that a status explains", text: "rtt,status\n40,ok\n9999,timeout\n41,ok\n", want: "40 x 41 1s", says: "count as lost"},
		{name: "a number that a loss explains", text: "rtt,loss_pct\n40,0\n9999,100\n41,0\n", want: "40 x 41 1s", says: "count as lost"},
		{name: "told that it is none", text: measured + "9999\n9999\n", options: withColumn("status", "none"), want: measuredTrips + "9999 9999 1s"},
		{name: "spikes that differ", text: measured + "2100\n2340\n", want: measuredTrips + "2100 2340 1s"},
		{name: "short spikes that repeat", text: measured + "300\n300\n", want: measuredTrips + "300 300 1s"},
		{name: "a trace of two levels", text: "rtt\n40\n1000\n1000\n40\n", want: "40 1000 1000 40 1s"},
		{name: "sessions", text: "region,rtt_ms,jitter_ms,loss_pct\neu,24,2,0\nus,95,3,0.5\n", says: "netlab population"},
		{name: "players", text: "player_id,ping\na,24\nb,95\nc,40\n", says: "netlab population"},
		{name: "hosts", text: hosts, says: "--host"},
		{name: "hosts with no header", text: "192.0.2.1,1\n192.0.2.2,80\n192.0.2.1,2\n", says: "--host"},
		{name: "one of the hosts", text: hosts, options: Options{Host: "far"}, want: "80 x 84 82 1s", says: "missing"},
		{name: "none of the hosts", text: hosts, options: Options{Host: "mid"}, says: `"near" "far"`},
		{name: "Wireshark", says: "not a format that netlab reads", text: `"No.","Time","Source","Destination","Protocol","Length","Info"
"1","0.000000","192.0.2.10","198.51.100.7","ICMP","74","Echo (ping) request  id=0x0001, seq=1/256, ttl=128 (reply in 2)"
"2","0.080000","198.51.100.7","192.0.2.10","ICMP","74","Echo (ping) reply    id=0x0001, seq=1/256, ttl=57 (request in 1)"
`},
	} {
		t.Run(s.name, func(t *testing.T) {
			c, err := s.options.read(strings.NewReader(s.text), true)
			got, said := "", fmt.Sprint(err)
			if err == nil {
				for _, p := range c.Probes {
					if p.Lost() {
						got += "x "
					} else {
						got += fmt.Sprint(float64(p.RTT)/1e6, " ")
					}
				}
				got += c.Interval.Round(time.Microsecond).String()
				said = strings.Join(c.Notes[1:], " ")
			}
			if got != s.want || !strings.Contains(said, s.says) || s.says == "" && said != "" {
				t.Errorf("got %q and %q, want %q and %q", got, said, s.want, s.says)
			}
		})
	}
}

func withColumn(role, name string) Options {
	return Options{Table: sheet.Options{Columns: map[string]string{role: name}}}
}
