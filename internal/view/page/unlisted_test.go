package page

import (
	"archive/zip"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"testing"
)

// The archive has a folder that each command of release d0e12d6 wrote. Its files are cut to their first 512 bytes,
// and a page also has its sections' tags.
func TestAFolderOfTheFirstReleaseIsKnownWithoutTheUsersFiles(t *testing.T) {
	stored, err := zip.OpenReader("testdata/unlisted.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer stored.Close()
	for _, command := range []string{"run", "measure", "playtest", "sweep", "tune", "population", "compare"} {
		written, _ := fs.Sub(stored, command)
		lasting := map[string]bool{}
		for _, name := range matching(written, "*.*", "*/*") {
			lasting[name] = path.Dir(name) != "."
		}
		dir := t.TempDir()
		if err := os.CopyFS(dir, written); err != nil {
			t.Fatal(err)
		}
		for name, text := range map[string]string{"event-1.svg": "<svg/>", "sweep-down_kbps-before.svg": "netlab chart", "summary.md": "mine"} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		list, got := Unlisted(os.DirFS(dir)), map[string]bool{}
		for _, e := range list.Files {
			got[e.Name] = e.Lasting
		}
		if list.Command != command || len(got) < 4 || !maps.Equal(got, lasting) {
			t.Errorf("got %s with %v, want %s with %v", list.Command, got, command, lasting)
		}
	}
}
