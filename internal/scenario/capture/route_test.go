package capture

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

const (
	mtrReportFile = `Start: 2025-01-01T12:00:00+0000
HOST: pc                          Loss%   Snt   Last   Avg  Best  Wrst StDev
  1.|-- 192.0.2.1                  0.0%   100    1.1   1.0   0.8   2.0   0.2
  2.|-- 198.51.100.7               5.0%   100   80.0  82.0  76.0 110.0   5.0
`
	mtrCSVFile = `Mtr_Version,Start_Time,Status,Host,Hop,Ip,Loss%,Snt, ,Last,Avg,Best,Wrst,StDev,
MTR.0.95,1700000000,OK,game.example,1,192.0.2.1,0.00,100,0,1.10,1.00,0.80,2.00,0.20
MTR.0.95,1700000000,OK,game.example,2,203.0.113.1,0.00,100,0,12.00,11.00,9.00,20.00,2.00
MTR.0.95,1700000000,OK,game.example,3,198.51.100.7,5.00,100,5,80.00,82.00,76.00,110.00,5.00
`
	winMTRFile = `|------------------------------------------------------------------------------------------|
|                                      WinMTR statistics                                   |
|                       Host              -   %  | Sent | Recv | Best | Avrg | Wrst | Last |
|------------------------------------------------|------|------|------|------|------|------|
|                               192.0.2.1 -    0 |  100 |  100 |    0 |    1 |    2 |    1 |
|                            198.51.100.7 -    5 |  100 |   95 |   76 |   82 |  110 |   80 |
|________________________________________________|______|______|______|______|______|______|
`
	pingPlotterFile = `Host Information
1,router.example,192.0.2.1
2,,-
3,game.example,198.51.100.7
Sample Information
2025-01-01 12:00:00Z,1.10,*,80.00
2025-01-01 12:00:02Z,1.30,*,*
2025-01-01 12:00:05Z,1.00,*,84.00
2025-01-01 12:00:07Z,1.20,*,82.00
`
	mtrJSONFile = `{"report": {"mtr": {"dst": "game.example"}, "hubs": [
{"count": "1", "host": "198.51.100.7", "Loss%": 5.0, "Snt": 100, "Avg": 82.0, "Best": 76.0, "Wrst": 110.0, "StDev": 5.0}]}}
`
	mtrWideFile = `$ mtr -rwbz -o VAWBRD game.example
HOST: pc   StDev   Avg  Wrst  Best   Rcv Drop
  1. AS64496  game.example (198.51.100.7)   5.0  82.0 110.0  76.0    95    5
     AS64496  198.51.100.8
`
)

// coloured has the codes of grep --color and of tput round each number.
func coloured(text string) string {
	return regexp.MustCompile(`[\d.]+|Loss%`).ReplaceAllString(text, "\x1b[01;31m\x1b[K$0\x1b(B\x1b[m")
}

// dated returns pingPlotterFile with other times.
func dated(times ...any) string {
	return fmt.Sprintf(regexp.MustCompile(`2025.*Z`).ReplaceAllString(pingPlotterFile, "%s"), times...)
}

func TestOneHopOfOneReportIsRead(t *testing.T) {
	const far = "{100 95 82 76 110 5}"
	other := strings.NewReplacer("game.example", "b.example", "82.00", "90.00").Replace(mtrCSVFile)
	for i, test := range []struct {
		text       string
		options    Options
		want, says string
	}{
		{mtrReportFile, Options{}, far, "cannot know bursts"},
		{mtrCSVFile, Options{}, far, "hop 3"},
		{mtrCSVFile, withColumn(sheet.RTT, "Avg"), far, ""},
		{strings.ReplaceAll(mtrReportFile, " ", "\u00a0"), Options{}, far, ""},
		{"Avg,Mtr_Version\n1,MTR.0.95\n82,MTR.0.95\n", withColumn(sheet.RTT, "Avg"), "", "unchanged"},
		{mtrJSONFile, Options{}, far, ""},
		{mtrWideFile, Options{Host: "198.51.100.7"}, far, ""},
		{winMTRFile, Options{}, "{100 95 82 76 110 NaN}", "guess"},
		{mtrReportFile + "  3.|-- ???  100.0 100 0.0 0.0 0.0 0.0 0.0\n", Options{}, far, "silent"},
		{mtrReportFile, Options{Host: "192.0.2.1"}, "{100 100 1 0.8 2 0.2}", "not the route's end"},
		{other + mtrCSVFile, Options{Host: "game.example"}, far, ""},
		{mtrReportFile + mtrReportFile, Options{}, "", "2 reports"},
		{mtrJSONFile + mtrJSONFile, Options{}, "", "2 reports"},
		{winMTRFile + winMTRFile, Options{}, "", "2 reports"},
		{pingPlotterFile + pingPlotterFile, Options{}, "", "2 reports"},
		{mtrReportFile, Options{Host: "elsewhere"}, "", "no hop is"},
		{mtrReportFile[:len(mtrReportFile)-3], Options{}, "", "cut short"},
		{mtrCSVFile, withColumn(sheet.RTT, "Last"), "", "leave out --column"},
		{pingPlotterFile, Options{}, "[80ms 0s 84ms 82ms] 3 7s", "hop 3"},
		{pingPlotterFile + "2025-01-01 12:00:09Z,1.20,*,N/A\n", Options{}, "[80ms 0s 84ms 82ms] 3 7s", "left out: 1"},
		{"\ufeff\ufeff" + pingPlotterFile, Options{}, "[80ms 0s 84ms 82ms] 3 7s", "hop 3"},
		{coloured(mtrReportFile), Options{}, far, "cannot know bursts"},
		{coloured(mtrCSVFile), Options{}, far, ""},
		{coloured(mtrJSONFile), Options{}, far, ""},
		{"\x1b[2J\x1b[1;1HHost\x1b[1;40HLoss%\x1b[2;1H 1. 192.0.2.1\x1b[2;40H0.0%\n", Options{}, "", "control codes"},
		{dated("2025-01-01T12:00:00.5+02:00", "2025-01-01T12:00:02+02:00", "2025-01-01T12:00:05+02:00", "2025-01-01T11:00:07+0100"), Options{}, "[80ms 0s 84ms 82ms] 3 6.5s", ""},
		{dated("1/2/2025 11:59:56 PM", "1/2/2025 11:59:58 PM", "1/3/2025 12:00:01 AM", "1/3/2025 12:00:04 AM"), Options{}, "[80ms 0s 84ms 82ms] 3 8s", ""},
		{dated("01.02.2025 23:59:56", "01.02.2025 23:59:58", "02.02.2025 00:00:01", "02.02.2025 00:00:05"), Options{}, "[80ms 0s 84ms 82ms] 3 9s", ""},
		{dated("noon", "later", "later", "later"), Options{}, "[80ms 0s 84ms 82ms] 3 3s", "not used: 4"},
		{pingPlotterFile, Options{Host: "2"}, "", "never answered"},
	} {
		for _, end := range []string{"\n", "\r\n"} {
			c, err := test.options.read(strings.NewReader(strings.ReplaceAll(test.text, "\n", end)), false)
			got, said := "", fmt.Sprint(err)
			if err == nil {
				got, said = hopRead(c), strings.Join(c.Notes, " ")
			}
			if got != test.want || !strings.Contains(said, test.says) {
				t.Errorf("%d, %q: got %s and %q, want %s and %q", i, end, got, said, test.want, test.says)
			}
		}
	}
}

func hopRead(c *Capture) string {
	if c.Totals != nil {
		return fmt.Sprint(*c.Totals)
	}
	var trips []time.Duration
	for _, p := range c.Probes {
		trips = append(trips, p.RTT)
	}
	return fmt.Sprint(trips, c.Received(), c.Probes[len(trips)-1].Sent)
}

func FuzzRoute(f *testing.F) {
	for _, text := range []string{mtrReportFile, mtrCSVFile, mtrJSONFile, mtrWideFile, winMTRFile, pingPlotterFile} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Options{}.read(strings.NewReader(text), false)
		if err == nil {
			checkSound(t, c)
		}
	})
}
