package cli

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
)

const (
	// markup would end a script, an attribute or a cell, start a formula, or run in a shell.
	markup = `=</script><evil a='"'>&$(id)\`
	// steering would colour a terminal, start a line, and turn the rest of it round.
	steering = "\x1b[31m\u202e\nevil"
)

var (
	steers  = regexp.MustCompile("[\x00-\x08\x0b-\x1f\u202e]|\nevil")
	logName = regexp.MustCompile(`^\w[\w-]*\.netlog$`)
)

// marked is arena with markup in the names of a table and its columns.
type marked struct{ game.Game }

func (m marked) Schema() game.Schema {
	s := m.Game.Schema()
	s.Tables = append([]game.Table(nil), s.Tables...)
	t := &s.Tables[0]
	t.Name, t.X, t.Y, t.Columns = markup, markup+t.X, markup+t.Y, append([]game.Column(nil), t.Columns...)
	for i := range t.Columns {
		t.Columns[i].Name = markup + t.Columns[i].Name
	}
	return s
}

func TestHostileTextStaysTextInEveryOutput(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its files cannot have these names")
	}
	t.Chdir(t.TempDir())
	own := arena.Definition()
	own.Name, own.New = markup, func(s game.Setup) game.Game { return marked{arena.Definition().New(s)} }
	netlab := func(want int, args ...string) {
		t.Helper()
		var out bytes.Buffer
		root := newRoot([]game.Definition{own})
		root.SetArgs(args)
		root.SetIn(strings.NewReader("step 5\nstate\nqueue\nhelp\nsave saved\n"))
		root.SetOut(&out)
		root.SetErr(&out)
		if got := execute(t.Context(), root); got != want || steers.Match(out.Bytes()) {
			t.Errorf("%q exits with %d, want %d, and prints %q\n%.600q", args, got, want, steers.Find(out.Bytes()), &out)
		}
	}
	write := func(name string, data []byte) {
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	file := "<evil>'" + steering
	scenario := file + ".toml"
	write(file+".csv", fmt.Appendf(nil, "n,\"rtt <evil>%s ms\"\n1,30\n2,35\n3,31\n", steering))
	write(scenario, fmt.Appendf(nil, `title = %[1]q
duration = "2s"
warmup = "0"
budgets = ["down_kbps <= 999"]
game.name = %[1]q
link.rtt = "80ms"
player = [{name = %[1]q}, {name = "@/CON"}]
event = [{name = %[1]q, at = "1s", for = "400ms", player = %[1]q, link.loss = "10%%"}]
variant = [{name = %[1]q, model = "reconciled"}, {name = "-/NUL", model = "rollback"}]
`, markup))

	netlab(exitDone, "run", scenario, "--record")
	netlab(exitDone, "list")
	netlab(exitDone, "show", scenario)
	netlab(exitDone, "import", file+".csv")
	netlab(exitDone, "import", file+".csv", "--json")
	for _, target := range []string{"netem", "unity", "unreal", "clumsy"} {
		netlab(exitDone, "export", scenario, "--to", target)
	}
	grid := []string{scenario, "--variants", markup, "--vary", "title=+1," + markup, "--vary", "tick_rate=30,60"}
	netlab(exitDone, append([]string{"sweep", "--out", "parts", "--shard", "1/1"}, grid...)...)
	netlab(exitDone, "merge", "parts", "--out", "reports/merged")
	netlab(exitDone, "merge", "parts", "--no-report", "--json")
	netlab(exitDone, append([]string{"tune", "--out", "reports/tuned", "--minimize", "down_kbps", "--set", "warmup=1s"}, grid...)...)
	netlab(exitBadInput, "sweep", "--vary", "title=a,"+steering)
	netlab(exitBadInput, "run", "--set", "title=a\u202eb")
	netlab(exitBadInput, "run", "--variants", steering)
	netlab(exitBadInput, "export", "--to", "netem", "--dev", markup)

	logs, _ := filepath.Glob("reports/*/replays/*")
	if len(logs) != 3 {
		t.Fatalf("the logs are %q, want the server's and two peers'", logs)
	}
	for i, name := range []string{"...netlog", file + "1.netlog", file + "2.netlog"} {
		if !logName.MatchString(filepath.Base(logs[i])) {
			t.Errorf("a log is named %q", logs[i])
		}
		if err := os.Rename(logs[i], name); err != nil {
			t.Fatal(err)
		}
		logs[i] = name
	}
	netlab(exitDone, "replay", "show", logs[0])
	netlab(exitDone, "replay", "verify", logs[0], logs[1], logs[2])
	netlab(exitMissed, "replay", "diff", logs[1], logs[2])
	netlab(exitDone, "replay", "show", logs[1], "--ghost", logs[2])
	netlab(exitDone, "replay", "debug", logs[0])

	seen := map[string]int{}
	err := filepath.WalkDir("reports", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) == ".png" {
			return err
		}
		data, err := os.ReadFile(path)
		if fault := faultIn(filepath.Ext(path), data); fault != "" || steers.MatchString(path) {
			t.Errorf("%q: %s", path, fault)
		}
		if bytes.Contains(data, []byte("evil")) {
			seen[filepath.Ext(path)]++
		}
		return err
	})
	if err != nil || seen[".html"] != 5 || seen[".svg"] == 0 || seen[".csv"] == 0 || seen[".json"] == 0 {
		t.Errorf("error %v; the text reached %v, want five pages and each other kind of file", err, seen)
	}
}

// faultIn says how text has got out of its place in a file, if it has.
func faultIn(extension string, data []byte) string {
	if at := steers.FindIndex(data); at != nil {
		return fmt.Sprintf("it steers in %q", data[max(0, at[0]-60):at[1]])
	}
	switch extension {
	case ".html":
		if at := bytes.Index(data, []byte("<evil")); at >= 0 {
			return fmt.Sprintf("a tag follows %q", data[max(0, at-60):at])
		}
	case ".json":
		if !json.Valid(data) {
			return "it is not JSON"
		}
	case ".svg":
		for tokens := xml.NewDecoder(bytes.NewReader(data)); ; {
			token, err := tokens.Token()
			if tag, _ := token.(xml.StartElement); err == io.EOF {
				break
			} else if err != nil || tag.Name.Local == "evil" {
				return fmt.Sprintf("tag %q, error %v", tag.Name.Local, err)
			}
		}
	case ".csv":
		rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
		if err != nil {
			return err.Error()
		}
		for _, row := range rows {
			for _, cell := range row {
				if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@") == 0 {
					return fmt.Sprintf("%q is a formula", cell)
				}
			}
		}
	}
	return ""
}
