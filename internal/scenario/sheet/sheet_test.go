package sheet

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestNumbersInAnyLocale(t *testing.T) {
	for cell, want := range map[string]float64{
		"12.5": 12.5, "12,5": 12.5, "1,234.5": 1234.5, "1.234,5": 1234.5, "1 234,5": 1234.5, "1\u202f234": 1234, "1'234.5": 1234.5,
		"12,34,567": 1234567, "1.234.567": 1234567, "−1": -1, "+3": 3, ".5": 0.5, "1,2E-02": 0.012, "40 ms": 40, "0,5 %": 0.5,
	} {
		if n, ok := ParseNumber(cell); !ok || n.Value != want {
			t.Errorf("%q is %v, %v; want %v", cell, n.Value, ok, want)
		}
	}
	for _, cell := range []string{"", ".", "-", "12 5", "1,2,3", "192.168.100.200", "01.02.2025", "10:00", "0x10", "1_000", "5 kg", "inf", "1.2,3.4", "e5"} {
		if n, ok := ParseNumber(cell); ok {
			t.Errorf("%q is read as %v", cell, n.Value)
		}
	}
}

// read returns each row's round trip and weight, and "total" for a total, or else the error.
func read(text string, o Options) string {
	s, err := Read(text, o)
	if err != nil {
		return err.Error()
	}
	trips, err := s.Find(RTT, Headed("rtt"))
	if trips == nil {
		return fmt.Sprint(err)
	}
	_, _ = s.Find("jitter", Headed("jitter"))
	weight, _ := s.Find("weight", Headed("weight"))
	if weight != nil {
		weight.Relative = true
	}
	if err := trips.FindUnit(RTT, time.Millisecond); err != nil {
		return err.Error()
	}
	if err := s.Settle(trips); err != nil {
		return err.Error()
	}
	var rows []string
	_ = s.Each(func(r Row) error {
		n, _ := trips.Number(r)
		text := fmt.Sprint(n.Value)
		if weight != nil {
			n, _ = weight.Number(r)
			text += fmt.Sprint("×", n.Value)
		}
		if r.Aside != "" {
			text = "total"
		}
		rows = append(rows, text)
		return nil
	})
	return strings.Join(rows, " ")
}

type tableCase struct {
	name, text, want string
	options          Options
}

func check(t *testing.T, cases []tableCase) {
	t.Helper()
	for _, c := range cases {
		got := read(strings.ReplaceAll(c.text, " / ", "\n"), c.options)
		if refusal, refused := strings.CutPrefix(c.want, "refused: "); refused && !strings.Contains(got, refusal) || !refused && got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestTheWholeFileSettlesTheDecimalMark(t *testing.T) {
	check(t, []tableCase{
		{name: "by another column", text: "rtt;jitter / 1.200;3,1 / 950;2", want: "1200 950"},
		{name: "by a late row", text: "rtt_us;x / " + strings.Repeat("1.250;a / ", 9000) + "900,5;a", want: strings.Repeat("1250 ", 9000) + "900.5"},
		{name: "by a last zero", text: `rtt,weight / 35,"5,000" / 50,"2,000" / 210,300`, want: "35×5000 50×2000 210×300"},
		{name: "by the other round trips", text: "rtt;x / 71;a / 1.253;a / 72;a", want: "71 1253 72"},
		{name: "by their all having it", text: "rtt;x / 23,456;a / 24,001;a", want: "23.456 24.001"},
		{name: "by commas between the cells", text: "rtt,x / 1.125,a / 2,a / 3,a", want: "1.125 2 3"},
		{name: "by a thousand with no mark", text: "rtt_us;x / 1.253;a / 2500;a", want: "1.253 2500"},
		{name: "a column of text keeps its own", text: "time;rtt / 1700000000.125;12,5 / 1700000001.125;12,345", want: "12.5 12.345"},
		{name: "weights that are alike either way", text: "rtt;weight / 35;5.000 / 50;2.000", want: "35×5 50×2"},
		{name: "nothing shows it", text: "rtt_us;x / 35.000;a / 50.000;a", want: `refused: line 2: in column 1, "rtt_us", the '.' of "35.000"`},
		{name: "a version shows the other", text: "rtt;version / 71;1.2 / 1.200;1.2 / 72;1.3", want: "refused: --decimal"},
		{name: "points that group, between commas", text: "rtt,x / 71,a / 1.200,a / 72,a", want: "refused: --decimal"},
		{name: "by the flag", text: "rtt_us;x / 35.000;a", options: Options{Decimal: "comma"}, want: "35000"},
		{name: "by the other flag", text: "rtt;x / 71;a / 1.200;a", options: Options{Decimal: "point"}, want: "71 1.2"},
	})
}

func TestARowThatSumsUpOthersIsATotal(t *testing.T) {
	const head, rows, read = "region,rtt,weight / ", "eu,35,5 / us,50,2 / asia,210,3", "35×5 50×2 210×3"
	check(t, []tableCase{
		{name: "a weight that is the others' sum by chance", text: head + rows, want: read},
		{name: "named in the second column", text: "id,region,rtt / 1,eu,35 / 2,us,50 / ,Total,80", want: "35 50 total"},
		{name: "unlabelled, at the top", text: head + ",295,10 / " + rows, want: "total " + read},
		{name: "unlabelled, with a median", text: head + "eu,35,5 / NULL,40,10 / us,50,2 / asia,210,3", want: "35×5 total 50×2 210×3"},
		{name: "any name, with sums", text: head + rows + " / Yhteensä,295,10", want: read + " total"},
		{name: "any name, with a weighted mean", text: head + rows + " / World,90.5,10", want: read + " total"},
		{name: "any name, with a median", text: head + rows + " / World,40,10", want: "refused: line 5 may sum up"},
		{name: "one sum among many rows", text: head + strings.Repeat("a,30,1 / b,90,1 / ", 5) + "c,40,10", want: "refused: line 12 may sum up"},
		{name: "told that it does", text: head + rows + " / World,40,10", options: Options{Totals: "skip"}, want: read + " total"},
		{name: "told that none does", text: head + rows + " / Total,295,10", options: Options{Totals: "none"}, want: read + " 295×10"},
		{name: "by a column that is not used", text: "region,rtt,sessions / eu,35,5 / us,50,2 / asia,210,3 / ,90,10", want: "35 50 210 total"},
		{name: "two that make a third by chance", text: "region,rtt / eu,20 / us,30 / asia,50", want: "20 30 50"},
		{name: "half of the players, at the top", text: head + "eu,50,50 / us,30,30 / asia,90,15 / sa,120,5", want: "50×50 30×30 90×15 120×5"},
		{name: "a region that is not known", text: head + rows + " / ,80,4", want: read + " 80×4"},
		{name: "an average", text: head + rows + " / Average,98,3", want: read + " total"},
		{name: "a player called Max", text: "player,rtt / Ann,20 / Bo,35 / Max,90", want: "20 35 90"},
		{name: "the least and the most", text: "player,rtt / Ann,20 / Bo,35 / Min,20 / Max,35", want: "20 35 total total"},
		{name: "a provider called Total Play", text: "isp,rtt / Total Play,20 / Other,35", want: "20 35"},
		{name: "a rating", text: "rtt,quality / 20,good / 60,average / 65,average", want: "20 60 65"},
		{name: "a spreadsheet's subtotals", text: "region,rtt / eu,30 / eu,40 / eu Total,70 / us,50 / us Total,50", want: "30 40 total 50 total"},
		{
			name: "a database's subtotals",
			text: "region,platform,rtt,weight / ,,50,20 / eu,,35,10 / eu,pc,30,5 / eu,phone,40,5 / us,,60,8 / us,pc,45,4 / us,phone,75,4 / sa,,85,2 / sa,pc,85,2",
			want: "total total 30×5 40×5 total 45×4 75×4 total 85×2",
		},
	})
}

func FuzzSheet(f *testing.F) {
	f.Add("title\nrtt;jitter;weight\nms;ms;\n40,5;3;1.200\n;;\nx;1\n")
	f.Add("region,platform,rtt,weight\n,,50,10\neu,,35,10\neu,pc,30,5\neu,\"a\nb\",40,5\nTotal,,1,1\n")
	f.Add("rtt\n12,5\n11\n")
	f.Fuzz(func(t *testing.T, text string) {
		if got := read(text, Options{}); got != read(text, Options{}) {
			t.Errorf("it is read as %s, and then otherwise", got)
		}
	})
}

func TestAUnitThatIsNotConvertedIsRefused(t *testing.T) {
	const rows, refused = " / 1;400 / 2;500", "refused: does not convert"
	for _, heading := range []string{"rtt (0.1 ms)", "rtt [0,1ms]", "rtt_ms_x10", "RTT (1/100 s)", "rtt_ticks", "rtt (frames)", "rtt, tenths of a ms"} {
		check(t, []tableCase{
			{name: heading, text: "n;" + heading + rows, want: refused},
			{name: heading + " with a flag", text: "n;" + heading + rows, options: Options{Units: map[string]string{RTT: "ms"}}, want: "400 500"},
		})
	}
	for _, heading := range []string{"rtt 10.0.0.1 ms", "rtt 1/10/2025", "rtt p99.1 ms", "rtt_max10", "rtt over 60 frames (ms)"} {
		check(t, []tableCase{{name: heading, text: "n;" + heading + rows, want: "400 500"}})
	}
	for heading, scaled := range map[string]bool{"loss ‰": true, "packet_loss_ppm": true, "packet loss % x100": true, "loss %": false} {
		s, err := Read("rtt;"+heading+"\n40;5\n50;12\n", Options{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := s.FindLoss(); strings.Contains(fmt.Sprint(err), "does not convert") != scaled {
			t.Errorf("%s: got %v", heading, err)
		}
	}
}

func TestASeparatorInsideACellDoesNotShiftTheFigures(t *testing.T) {
	check(t, []tableCase{
		{name: "before a blank", text: "weight,rtt,note / 300,35, / 5,200,50,", want: "refused: line 3: it has 4 cells"},
		{name: "before a word", text: "weight,rtt,region / 300,35,eu / 5,200,50,us", want: "refused: line 3: it has 4 cells"},
		{name: "in a name", text: "city,rtt,isp / Oslo,35,a / Austin, TX,50,b", want: "refused: line 3: it has 4 cells"},
		{name: "after the numbers", text: "weight,rtt,note / 300,35,ok / 200,50,slow, at night", want: "35×300 50×200"},
		{name: "after every full row", text: "n,rtt,ttl / 1,35,57, / 2,, / 3,50,57,", want: "35 0 50"},
		{name: "into a column that others omit", text: "rtt,weight,note / 35,300 / 50,5,200", want: `refused: line 3: a comma in "50,5,200"`},
		{name: "in most rows", text: "id,weight,rtt,note / a,5,200,35.5 / b,2,100,50.5 / c,300,210.5", want: `refused: line 2: a comma in "5,200,35.5"`},
		{name: "in a name, where others omit a column", text: "city,id,rtt,note / Oslo,7,35.5 / Austin, TX,8,50.5", want: `refused: line 3: a comma in "Austin,TX,`},
		{name: "short rows filled up", text: "rtt,weight,fps / 35,300, / 50,5,200", want: "35×300 50×5"},
		{name: "a note on some rows", text: "rtt,weight,note / 35,300 / 50,200,slow", want: "35×300 50×200"},
		{name: "cells that make no number", text: "rtt,fps / 35.5 / 50.5,60 / 41.5,30", want: "35.5 50.5 41.5"},
		{name: "short rows of losses and totals", text: "n,rtt,ttl / 1,35,116 / 2,-1 / 3,50,116 / Average,42", want: "35 -1 50 total"},
	})
}

func TestAPercentileIsNoPlayer(t *testing.T) {
	const regions = "region,rtt / eu,35 / us,50 / asia,210 / P95,194 / Standard deviation,97"
	check(t, []tableCase{
		{name: "among regions", text: regions, want: "refused: line 5 may sum up"},
		{name: "told that it is a total", text: regions, options: Options{Totals: "skip"}, want: "35 50 210 total total"},
		{name: "among numbered players", text: "player,rtt / p94,35 / p95,50 / p96,210", want: "35 50 210"},
	})
}
