package promise

import (
	"encoding/json"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/netlab/netlab/cmd/netlab/cli"
)

const (
	module = "github.com/netlab/netlab/"
	root   = "../../.."
	// fixtures were written by release d0e12d6. They are never written again.
	fixtures = "testdata/format1/"
	// added has the kinds of file, and the keys, that d0e12d6 lacked. They too are never written again.
	added = "testdata/added/"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"netlab": func() { cli.Main() }}) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// netlab returns what the command prints. Exit status 1 is a whole result too.
func netlab(t *testing.T, stdin string, args ...string) []byte {
	t.Helper()
	return netlabExits(t, 1, stdin, args...)
}

// netlabExits returns what the command prints, if it exits with 0 or the given status.
func netlabExits(t *testing.T, status int, stdin string, args ...string) []byte {
	t.Helper()
	var messages strings.Builder
	cmd := exec.CommandContext(t.Context(), "netlab", args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &messages
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != status {
		t.Fatalf("netlab %s: %v\n%s", strings.Join(args, " "), err, &messages)
	}
	return out
}

// leaves returns the numbers, texts and truths of a JSON document by their paths, such as variants[0].name.
func leaves(document []byte) map[string]any {
	found := map[string]any{}
	var walk func(at string, value any)
	walk = func(at string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, inner := range value {
				walk(strings.TrimPrefix(at+"."+name, "."), inner)
			}
		case []any:
			for i, inner := range value {
				walk(at+"["+strconv.Itoa(i)+"]", inner)
			}
		default:
			found[at] = value
		}
	}
	var value any
	if err := json.Unmarshal(document, &value); err != nil {
		panic(err)
	}
	walk("", value)
	return found
}

var notSource = regexp.MustCompile(`^(testdata|node_modules|\..+)$`)

// files returns the path of each source file and page, from the root.
func files() (names []string) {
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && notSource.MatchString(entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular():
			names = append(names, name)
		}
		return nil
	})
	return must(names, err)
}

// imports returns what each package imports outside its tests, on any system, by its directory.
func imports(*testing.T) map[string][]string {
	found := map[string][]string{}
	for _, name := range files() {
		if path.Ext(name) != ".go" {
			continue
		}
		paths := found[path.Dir(name)]
		if !strings.HasSuffix(name, "_test.go") {
			for _, spec := range must(parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly)).Imports {
				paths = append(paths, must(strconv.Unquote(spec.Path.Value)))
			}
		}
		found[path.Dir(name)] = paths
	}
	return found
}
