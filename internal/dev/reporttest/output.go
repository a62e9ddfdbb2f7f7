package reporttest

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/base/outdir"
)

// Records reads a CSV file into a map for each row.
func Records(t *testing.T, data []byte, err error) []map[string]string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var all []map[string]string
	for _, row := range rows[1:] {
		record := map[string]string{}
		for i, name := range rows[0] {
			record[name] = row[i]
		}
		all = append(all, record)
	}
	return all
}

// FilesIn returns the text of each file in a folder, by name.
func FilesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, e := range entries {
		data, err := os.ReadFile(filepath.Join(dir, e.Name()))
		if err != nil {
			t.Fatal(err)
		}
		files[e.Name()] = string(data)
	}
	return files
}

// WriteIn holds a folder while a report is written into it.
func WriteIn(t testing.TB, dir string, write func(*outdir.Folder) error) {
	t.Helper()
	folder, err := outdir.Claim{Dir: dir}.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	if err := write(folder); err != nil {
		t.Fatal(err)
	}
}

// CheckWords fails a test unless a text has all the wanted words and none of the unwanted.
func CheckWords(t *testing.T, name, text string, wanted, unwanted []string) {
	t.Helper()
	for _, words := range slices.Concat(wanted, unwanted) {
		if has := strings.Contains(text, words); has != slices.Contains(wanted, words) {
			t.Errorf("%s has %q: %v", name, words, has)
		}
	}
}
