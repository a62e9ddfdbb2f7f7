package promise

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/tool/population"
	"github.com/netlab/netlab/internal/tool/proxy"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/web"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/replay"
)

var (
	index = regexp.MustCompile(`\[\d+\]`)
	// keyed finds a path inside an object whose keys are data.
	keyed = regexp.MustCompile(`^(.*\b(?:set|for|param)|link)\..*`)
)

// general turns the path of a value into that of its field.
func general(path string) string {
	return keyed.ReplaceAllString(index.ReplaceAllString(path, "[]"), "$1.*")
}

// asInRun stands for the fields of a sweep's variants, which the list has under run.
func asInRun(fields ...[]string) []string {
	const variants = "points[].variants[]."
	all := slices.Concat(fields...)
	for i, field := range all {
		if strings.HasPrefix(field, variants) {
			all[i] = variants + "*"
		}
	}
	return all
}

// printed returns the fields that a document has.
func printed(document []byte) (fields []string) {
	for path, value := range leaves(document) {
		if value != nil {
			fields = append(fields, general(path))
		}
	}
	return fields
}

// declared returns the fields that a type can have, with those that only rare results show.
func declared(at string, t reflect.Type) (fields []string) {
	switch {
	case t == reflect.TypeFor[json.RawMessage]():
		return nil
	case t == reflect.TypeFor[match.Value]():
		return append(declared(at, reflect.TypeFor[match.Spread]()), general(at))
	case t == reflect.TypeFor[compare.Rule](): // written as text
		return []string{general(at)}
	case t.Kind() == reflect.Pointer:
		return declared(at, t.Elem())
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return declared(at+"[]", t.Elem())
	case t.Kind() == reflect.Map:
		return declared(at+".*", t.Elem())
	case t.Kind() != reflect.Struct:
		return []string{general(at)}
	}
	for f := range t.Fields() {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.Anonymous {
			fields = append(fields, declared(at, f.Type)...)
		} else if f.IsExported() && name != "-" {
			fields = append(fields, declared(strings.TrimPrefix(at+"."+name, "."), f.Type)...)
		}
	}
	return fields
}

// importNotes returns import's lists of sentences, which only some captures show. Their type is not exported.
func importNotes() (fields []string) {
	source := must(os.ReadFile(root + "/cmd/netlab/cli/import_text.go"))
	for _, tag := range regexp.MustCompile(`\[\]string +.json:"(\w+),omitempty"`).FindAllSubmatch(source, -1) {
		fields = append(fields, string(tag[1])+"[]")
	}
	return fields
}

func TestResultFieldsFilesAndColumnsAreAsPromised(t *testing.T) {
	var lines []string
	add := func(what string, names ...[]string) {
		for _, name := range slices.Concat(names...) {
			lines = append(lines, what+": "+name)
		}
	}
	fieldsOf := func(args ...string) []string { return printed(netlab(t, "", append(args, "--json")...)) }
	written := func(command string, args ...string) {
		dir := t.TempDir()
		out := netlab(t, "", append(args, "--out", dir, "--json")...)
		for _, entry := range must(os.ReadDir(dir)) {
			name := entry.Name()
			switch filepath.Ext(name) {
			case ".csv":
				add(name, must(csv.NewReader(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, name))))).Read()))
			case ".json":
				if !bytes.Equal(must(os.ReadFile(filepath.Join(dir, name))), out) {
					t.Errorf("%s is not what %s --json prints", name, command)
				}
			}
			if !strings.HasPrefix(name, "sweep-") { // which figures a sweep charts may change
				add(command+" writes", []string{name})
			}
			for _, log := range must(fs.Glob(os.DirFS(dir), name+"/*")) {
				add(command+" writes", []string{log})
			}
		}
	}
	brief := []string{"--variants", "naive", "--players", "1", "--duration", "1s"}
	written("run", append([]string{"run", "--record", "--telemetry"}, brief...)...)
	written("sweep", "merge", fixtures+"shards")

	resolved := slices.DeleteFunc(append(fieldsOf("run", fixtures+"scenario.toml", "--no-report"), fieldsOf("run", added+"scenario.toml", "--no-report")...), func(f string) bool { return strings.HasPrefix(f, "variants") })
	add("run --json", resolved, declared("", reflect.TypeFor[match.Results]()))
	brief = append(brief, "--no-report", "--vary", "snapshot_rate=10,20")
	written("population", "merge", added+"population")
	add("population --json", declared("", reflect.TypeFor[population.Results]()))
	add("sweep --json", asInRun(fieldsOf(append([]string{"sweep"}, brief...)...), declared("points[]", reflect.TypeFor[sweep.FullPoint]())))
	add("tune --json", asInRun(fieldsOf(append([]string{"tune", "--for-each", "seed=1,2", "--minimize", "down_kbps"}, brief...)...),
		fieldsOf(append([]string{"tune", "--for-each", "seed=1", "--vary", "link.loss=0%,100%", "--minimize", "down_kbps"}, brief...)...)))
	add("import --json", fieldsOf("import", fixtures+"ping.txt"), fieldsOf("import", fixtures+"capacity.txt", "--format", "mahimahi"), importNotes())
	written("compare", "compare", fixtures, fixtures)
	written("measure", append([]string{"measure"}, must(filepath.Glob(added+"telemetry/*"))...)...)
	add("compare --json", declared("", reflect.TypeFor[compare.Comparison]()))
	add("proxy --control", declared("", reflect.TypeFor[web.ProxyChange]()), declared("", reflect.TypeFor[web.ProxyError]()))
	add("proxy --json", declared("", reflect.TypeFor[proxy.Results]()))
	add("replay diff --json", fieldsOf("replay", "diff", fixtures+"server.netlog", fixtures+"peer.netlog"), declared("", reflect.TypeFor[replay.Comparison]()))
	refusal := netlabExits(t, 2, "", "replay", "verify", "--json", fixtures+"peer.netlog", fixtures+"ping.txt")
	add("replay verify --json", printed(refusal), declared("logs[]", reflect.TypeFor[replay.Verdict]()))
	keep(t, "outputs.txt", lines, shown)
}
