package measure_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/tool/measure"
)

// FuzzLogs takes up to three logs with a bar between them. A refusal must name a file, or the match must be judged.
func FuzzLogs(f *testing.F) {
	const (
		ann = `netlab: {"t":1,"draw":{"a":[0,0],"b":[0,5]},"input":1}
netlab: {"t":1.5,"press":true}
netlab: {"t":1.6,"draw":{"a":[1,0],"b":[0,5]},"input":2}
netlab: {"t":2,"draw":{"a":[2,0]}}
`
		bob = "\ufeffstarted\r\n" + `netlab: {"t":1,"me":"b","draw":{"a":[0,0]}}` + "\r\n" + `netlab: {"t":2,"draw":{"a":[1,0,2]}}` + "\r\nnetlab: {\"t\x00"

		server = `netlab: {"t":1,"truth":{"a":[0,0],"b":[0,5]},"inputs":{"a":1}}
netlab: {"t":2,"truth":{"a":[1,0]},"inputs":{"a":2}}
`
		window = `netlab: {"playtest_window":{"start":1,"warmup":0.1,"duration":0.5}}` + "\n"
	)
	f.Add(ann + "|" + bob + "|" + server)
	f.Add(ann + window + "|" + server + window)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		var logs []*measure.Log
		for i, text := range strings.SplitN(text, "|", 3) {
			path := filepath.Join(dir, string(rune('a'+i)))
			_ = os.Remove(path) // writing over a file waits for the disk
			must(0, os.WriteFile(path, []byte(text), 0o666))
			log, err := measure.Check(t.Context(), path)
			if err != nil && !strings.HasPrefix(err.Error(), path) {
				t.Fatalf("the error has no place: %v", err)
			}
			if err != nil {
				return
			}
			logs = append(logs, log)
		}
		m, err := measure.NewMatch(t.Context(), logs, len(text)%2 == 1)
		if err != nil {
			return
		}
		s, err := m.Scenario("mine", 0)
		if err != nil {
			return
		}
		if must(s.Plan()).Duration > 20*time.Second { // the judge fills a long gap with frames
			return
		}
		results, err := m.Judge(t.Context(), must(s.Plan()), func(_, _ time.Duration) {})
		if err != nil && !strings.Contains(err.Error(), dir) {
			t.Fatalf("the error has no place: %v", err)
		}
		must(json.Marshal(results)) // which refuses a figure that is not finite
	})
}
