package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"
)

func TestAZipHoldsMatchingFilesAndFoldersUnderOneRoot(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"LICENSE": {Data: []byte("one")}, "LICENSES/font.txt": {Data: []byte("two")}}); err != nil {
		t.Fatal(err)
	}
	c := &contents{root: "netlab"}
	if c.add(dir+"/NOTICE*", "papers", 0o644) == nil {
		t.Error("a missing paper is left out in silence")
	}
	if err := c.add(dir+"/LICENSE*", "papers", 0o644); err != nil {
		t.Fatal(err)
	}
	packed, err := zipped(c)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"netlab/papers/LICENSE": "one", "netlab/papers/LICENSES/font.txt": "two"} {
		if got, err := fs.ReadFile(archive, name); string(got) != want {
			t.Errorf("%s holds %q, want %q (%v)", name, got, want, err)
		}
	}
}
