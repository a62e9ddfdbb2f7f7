package page

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/view/chart"
)

// This file knows the reports of release d0e12d6, which have no list of their files. So it does not follow today's reports.

// unlistedReport is what one command wrote.
type unlistedReport struct {
	// data has the text near the start of each data file.
	data map[string]string
	// charts matches the names of the charts, without their endings.
	charts string
}

const topicCharts = `input-delay|stages|error|bandwidth`

var (
	unlistedRun = unlistedReport{
		map[string]string{"results.json": `"scenario": `, "summary.csv": "variant,model,player,", "timeline.csv": "variant,model,from_s,"},
		topicCharts + `|event-[1-8]`,
	}
	unlistedSweep = unlistedReport{
		map[string]string{"sweep.json": `"points":[`, "sweep.csv": "point,variant,model,"},
		`pareto|sweep-[a-z_]+(-(n|mean|min|max|p50|p95|p99))?`,
	}
	unlistedReports = map[string]unlistedReport{
		"run": unlistedRun, "measure": unlistedRun, "playtest": unlistedRun, "sweep": unlistedSweep, "tune": unlistedSweep,
		"population": {map[string]string{"population.json": `"sessions": `}, `ping-limit-\d+`},
		"compare":    {map[string]string{"comparison.json": `"results": [`}, topicCharts},
	}
)

// Unlisted says what netlab wrote in a folder that has no list, going by the files' names and first bytes.
// A log cannot be told from a user's copy of it, so each is lasting: it may be replaced, but is never removed.
func Unlisted(dir fs.FS) outdir.List {
	list := outdir.List{Command: authorOf(dir)}
	report, known := unlistedReports[list.Command]
	if !known {
		return list
	}
	marks := maps.Clone(report.data)
	marks[Name] = Mark
	isChart := regexp.MustCompile(`^(` + report.charts + `)\.(png|svg)$`).MatchString
	for _, name := range matching(dir, "*") {
		if isChart(name) {
			marks[name] = chart.Mark
		}
	}
	for _, name := range matching(dir, "logs/*.log", "telemetry/*.log") {
		marks[name] = "netlab: written by "
	}
	for _, name := range matching(dir, "replays/*.netlog") {
		marks[name] = "netlab log\n"
	}
	for _, name := range slices.Sorted(maps.Keys(marks)) {
		if outdir.HasMark(dir, name, marks[name]) {
			list.Files = append(list.Files, outdir.Entry{Name: name, Lasting: path.Dir(name) != "."})
		}
	}
	return list
}

func matching(dir fs.FS, patterns ...string) (names []string) {
	for _, pattern := range patterns {
		found, _ := fs.Glob(dir, pattern) // only a bad pattern fails
		names = append(names, found...)
	}
	return names
}

// authorOf returns the command that wrote a folder's page, or "" if netlab did not.
func authorOf(dir fs.FS) string {
	if !outdir.HasMark(dir, Name, Mark) {
		return ""
	}
	html, _ := fs.ReadFile(dir, Name)
	has := func(section string) bool { return bytes.Contains(html, []byte(`<section id="`+section+`"`)) }
	switch {
	case has("file"):
		return "population"
	case has("figures"):
		return "compare"
	case has("answer"):
		return "tune"
	case !has("summary"):
		return "sweep"
	case !has("links"):
		return "measure"
	case outdir.HasMark(dir, "logs/server.log", "netlab: written by playtest"):
		return "playtest"
	}
	return "run"
}
