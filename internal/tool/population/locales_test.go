package population

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/netlab/netlab/internal/scenario/capture"
)

// A saver writes one table in one locale and layout. The numbers are spelled by x/text, from the Unicode locale data.
type saver struct {
	*rand.Rand
	locale          *message.Printer
	separator       string
	grouped, padded bool
	quotesAll       bool
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func newSaver(r *rand.Rand) saver {
	locale := language.MustParse(oneOf(r, "en", "de", "fr", "de-CH", "en-IN", "ru", "pt-BR", "sv"))
	return saver{r, message.NewPrinter(locale), oneOf(r, ",", ";", "\t", "|"), r.IntN(2) == 0, r.IntN(2) == 0, r.IntN(4) == 0}
}

func (s saver) number(value float64, places int) string {
	options := []number.Option{number.MaxFractionDigits(max(0, places))}
	if s.padded {
		options = append(options, number.MinFractionDigits(max(0, places)))
	}
	if !s.grouped {
		options = append(options, number.NoSeparator())
	}
	return s.locale.Sprint(number.Decimal(value, options...))
}

// timeColumn returns a heading and the cells of some milliseconds, in any unit.
func (s saver) timeColumn(name string, ms []float64, places int) []string {
	shift := oneOf(s.Rand, 0, 0, 3, -3)
	unit := oneOf(s.Rand, map[int][]string{0: {"ms", "millis"}, 3: {"us", "µs", "micros"}, -3: {"s", "seconds"}}[shift]...)
	cells := []string{fmt.Sprintf(oneOf(s.Rand, "%s_%s", "%s (%s)", "%s_%s_avg", "avg %s [%s]"), name, unit)}
	for _, v := range ms {
		cells = append(cells, s.number(v*math.Pow10(shift), places-shift))
	}
	return cells
}

// save takes columns that start with their headings.
func (s saver) save(columns [][]string) string {
	s.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
	blank := oneOf(s.Rand, "", strings.Repeat(s.separator, len(columns)-1))
	lines := oneOf(s.Rand, nil, nil, []string{"Latency report, March 2026", blank}, []string{"sep=" + s.separator}, []string{"Exported" + s.separator + "2026"})
	for i := range columns[0] {
		var cells []string
		for _, column := range columns {
			if cell := column[i]; s.quotesAll || strings.Contains(cell, s.separator) {
				cells = append(cells, `"`+cell+`"`)
			} else {
				cells = append(cells, cell)
			}
		}
		lines = append(lines, strings.Join(cells, s.separator))
		if s.IntN(20) == 0 {
			lines = append(lines, blank)
		}
	}
	end := oneOf(s.Rand, "\n", "\r\n")
	return oneOf(s.Rand, "", "\ufeff") + strings.Join(lines, end) + oneOf(s.Rand, "", end)
}

func (s saver) draw(n, places int, least, most float64) (values []float64) {
	for range n {
		v := least * math.Pow(most/least, s.Float64())
		values = append(values, math.Round(v*math.Pow10(places))/math.Pow10(places))
	}
	return values
}

// inManyLocales runs a check, which says what was misread or why the file was refused. A refusal must name a line and a flag.
func inManyLocales(t *testing.T, check func(s saver) (text string, wrong, refusal error)) {
	const files = 1000
	refused := 0
	for seed := range uint64(files) {
		text, wrong, refusal := check(newSaver(rand.New(rand.NewPCG(seed, 1))))
		if refusal != nil {
			refused++
		}
		if wrong != nil || refusal != nil && !(strings.Contains(refusal.Error(), "line ") && strings.Contains(refusal.Error(), " --")) {
			t.Fatalf("seed %d: %v, %v, for\n%s", seed, wrong, refusal, text)
		}
	}
	if t.Logf("%d of %d files are refused", refused, files); refused > files/10 {
		t.Error("that is over a tenth")
	}
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-5*want }

func TestSessionsReadAlikeInEveryLocaleOrAreRefused(t *testing.T) {
	inManyLocales(t, func(s saver) (string, error, error) {
		n, places := 3+s.IntN(12), oneOf(s.Rand, 0, 0, 1, 3)
		rtt, jitter, loss, weight := s.draw(n, places, 15, 1500), s.draw(n, places, 1, 40), s.draw(n, 2, 0.1, 9), s.draw(n, 0, 50, 2e5)
		regions := []string{"region"}
		for i := range n {
			regions = append(regions, fmt.Sprint("r", i))
		}
		if s.IntN(3) == 0 {
			regions = append(regions, oneOf(s.Rand, "Total", "", "NULL", "Kaikki"))
			for _, column := range []*[]float64{&rtt, &jitter, &loss, &weight} {
				sum := 0.0
				for _, v := range *column {
					sum += v
				}
				*column = append(*column, sum)
			}
		}
		losses, weights := []string{"loss_pct"}, []string{"Weight"}
		for i := range weight {
			losses, weights = append(losses, s.number(loss[i], 2)), append(weights, s.number(weight[i], 0))
		}
		columns := [][]string{regions, s.timeColumn("rtt", rtt, places), weights}
		hasMore := s.IntN(2) == 0
		if hasMore {
			columns = append(columns, s.timeColumn("jitter", jitter, places), losses)
		}
		text := s.save(columns)

		got, err := Reading{By: []string{"region"}}.Read(t.Context(), strings.NewReader(text))
		if err != nil {
			return text, nil, err
		}
		if len(got.all) != n {
			return text, fmt.Errorf("it has %d sessions", len(got.all)), nil
		}
		before, scale := 0.0, got.all[0].weight/weight[got.all[0].group]
		for _, one := range got.all {
			i := one.group
			if !near(float64(one.rtt), rtt[i]) || !near(one.weight-before, scale*weight[i]) ||
				hasMore && !(near(float64(one.jitter), jitter[i]) && near(float64(one.loss), loss[i]/100)) {
				return text, fmt.Errorf("r%d is read as %+v", i, one), nil
			}
			before = one.weight
		}
		return text, nil, nil
	})
}

func TestProbesReadAlikeInEveryLocaleOrAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "probes")
	inManyLocales(t, func(s saver) (string, error, error) {
		n, places := 12+s.IntN(20), oneOf(s.Rand, 0, 0, 1, 3)
		rtt := s.draw(n, places, 15, 90)
		rtt[s.IntN(n)] = s.draw(1, places, 200, 3000)[0]
		trips, lost := s.timeColumn("ping", rtt, places), s.IntN(n)
		trips[1+lost], rtt[lost] = oneOf(s.Rand, "", "timeout", "-1", "N/A"), 0
		times, numbers := []string{"time_ms"}, []string{"seq"}
		for i := range n {
			times, numbers = append(times, s.number(float64(250*i), 0)), append(numbers, s.number(float64(990+i), 0))
		}
		columns := [][]string{trips, times, numbers}[:2+s.IntN(2)]
		if s.IntN(3) == 0 {
			for _, column := range columns {
				slices.Reverse(column[1:])
			}
		}
		text := s.save(columns)

		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		got, err := capture.Options{}.Open(path)
		if err != nil {
			return text, nil, err
		}
		if !slices.EqualFunc(got.Probes, rtt, func(p capture.Probe, ms float64) bool { return near(p.RTT.Seconds(), ms/1000) }) || got.Interval.Milliseconds() != 250 {
			return text, fmt.Errorf("it is read as %v, %v apart", got.Probes, got.Interval), nil
		}
		return text, nil, nil
	})
}
