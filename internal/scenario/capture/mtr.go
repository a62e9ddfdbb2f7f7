package capture

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

// mtrTitles are the fields that mtr's -o can choose, in any order.
const mtrTitles = "Loss%|Drop|Rcv|Snt|Last|Best|Avg|Wrst|StDev|Gmean|Jttr|Javg|Jmax|Jint"

var (
	mtrHeader = regexp.MustCompile(`(?m)^[ \t]*(?:HOST:.*?((?:[ \t]+(?:` + mtrTitles + `))+)|Host((?: +(?:` + mtrTitles + `)){3,}))\s*$`)
	mtrRow    = regexp.MustCompile(`^(\d{1,3})\.(?:[|` + "`" + `]--)?\s+(.*)`)
	mtrCSV    = regexp.MustCompile(`(?m)^"?(?:Mtr_Version|MTR\.\d[\w.-]*)"? *([,;\t])`)
	mtrJSON   = regexp.MustCompile(`\{\s*"report"\s*:\s*\{\s*"(?:mtr|hubs)"`)
	winMTRRow = regexp.MustCompile(`(?m)^[ \t]*\|(.*)-\s*(\d+\s*\|(?:\s*\d+\s*\|){6})\s*$`)

	winMTRTitles = []string{"Loss%", "Snt", "Rcv", "Best", "Avg", "Wrst", "Last"}
)

// mtrTitle returns mtr's spelling of a field's title, and nothing for any other heading.
func mtrTitle(heading string) string {
	for title := range strings.SplitSeq(mtrTitles, "|") {
		if strings.EqualFold(title, heading) {
			return title
		}
	}
	return ""
}

// readMTRReport reads a report, or a copy of mtr's screen. A hop's other
// addresses and its MPLS labels have lines without a number, and no figures.
func readMTRReport(text string) (all routes, err error) {
	var titles []string
	err = eachLine(strings.NewReader(text), func(line string) error {
		if header := mtrHeader.FindStringSubmatch(line); header != nil {
			titles = strings.Fields(header[1] + header[2])
		}
		found := mtrRow.FindStringSubmatch(line)
		if found == nil || titles == nil {
			return nil
		}
		number, _ := strconv.Atoi(found[1])
		fields := strings.Fields(found[2])
		nameEnd := len(fields) - len(titles)
		if strings.HasSuffix(line, "???") || strings.HasSuffix(line, "(waiting for reply)") {
			nameEnd = len(fields)
		} else if nameEnd < 1 {
			return fmt.Errorf("hop %d lacks some of its figures: copy the whole report, with a hop on each line", number)
		}
		h, err := summaryHop(number, strings.Join(fields[:nameEnd], " "), titles, fields[nameEnd:])
		all.add("", h)
		return err
	})
	return all, err
}

func readMTRCSV(text string) (all routes, err error) {
	const target, number, address = 3, 4, 5 // the columns before those that -o chooses
	var titles []string
	separator := rune(mtrCSV.FindStringSubmatch(text)[1][0])
	err = sheet.EachRow(text, separator, func(r sheet.Row) error {
		if r.Cell(0) == "Mtr_Version" {
			titles = slices.Clone(r.Cells)
			return nil
		}
		if !strings.HasPrefix(r.Cell(0), "MTR.") {
			return nil
		}
		n, err := strconv.Atoi(r.Cell(number))
		switch {
		case titles == nil:
			return errors.New("mtr's headings are missing: copy them too, or send the output of mtr --report")
		case err != nil || len(r.Cells) != len(titles):
			return errors.New("its cells do not match the headings: copy the whole file, unchanged")
		}
		h, err := summaryHop(n, r.Cell(address), titles, r.Cells)
		all.add(r.Cell(target), h)
		return err
	})
	return all, err
}

func readMTRJSON(text string) (all routes, err error) {
	decoder := json.NewDecoder(strings.NewReader(text[mtrJSON.FindStringIndex(text)[0]:]))
	decoder.UseNumber()
	for {
		var file struct {
			Report struct {
				MTR  struct{ Dst string }
				Hubs []map[string]any
			}
		}
		err := decoder.Decode(&file)
		if err == io.EOF {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("mtr's JSON is cut short or has other text in it (%w): save mtr's output alone", err)
		}
		for _, hub := range file.Report.Hubs {
			// Older versions put the hop's number in quotes.
			number, err := strconv.Atoi(fmt.Sprint(hub["count"]))
			if err != nil {
				return nil, errors.New(`a hop has no number in "count": save mtr's output unchanged`)
			}
			var cells []string
			titles := slices.Sorted(maps.Keys(hub))
			for _, title := range titles {
				cells = append(cells, fmt.Sprint(hub[title]))
			}
			h, err := summaryHop(number, fmt.Sprint(hub["host"]), titles, cells)
			if err != nil {
				return nil, err
			}
			all.add(file.Report.MTR.Dst, h)
		}
	}
}

// readWinMTR numbers the rows itself, from each rule or heading of the table.
func readWinMTR(text, host string) (all routes, err error) {
	number := 0
	err = eachLine(strings.NewReader(text), func(line string) error {
		found := winMTRRow.FindStringSubmatch(line)
		switch {
		case found != nil:
		case !strings.HasPrefix(line, "|"):
			return nil
		case number > 0 && strings.ContainsAny(line, "0123456789"):
			return fmt.Errorf("hop %d lacks some of its figures: copy the whole table, with a hop on each line", number+1)
		default:
			number = 0
			return nil
		}
		number++
		h, err := summaryHop(number, strings.TrimSpace(found[1]), winMTRTitles, strings.Fields(strings.ReplaceAll(found[2], "|", " ")))
		all.add("", h)
		return err
	})
	if err == nil && number > 0 && host == "" {
		err = fmt.Errorf("the table lacks its closing line, so hops may be missing: copy all of it, or if hop %d is the last, give --host %[1]d", number)
	}
	return all, err
}
