package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// runnablePages are those whose commands are run, each page in a directory of its own.
var runnablePages = []string{"docs/captures.md", "docs/tuning.md"}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	fileComment = regexp.MustCompile(`\A# ([\w-]+\.(?:toml|txt))\n`)
)

// A block that opens with "# NAME.toml" or "# NAME.txt" is saved under that name. An sh block that
// starts with netlab must succeed, and print each line of the text block that follows it, if one does.
func TestTheManualsCommandsWork(t *testing.T) {
	needProgram(t, "sh")
	for _, page := range runnablePages {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join("../../..", page))
			if err != nil {
				t.Fatal(err)
			}
			dir, ran := t.TempDir(), false
			blocks := fencedBlock.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"), -1)
			for i, block := range blocks {
				language, body := block[1], block[2]
				if name := fileComment.FindStringSubmatch(body); name != nil {
					if err := os.WriteFile(filepath.Join(dir, name[1]), []byte(body), 0o644); err != nil {
						t.Fatal(err)
					}
				}
				if language == "sh" && strings.HasPrefix(body, "netlab") {
					want := ""
					if i+1 < len(blocks) && blocks[i+1][1] == "text" {
						want = blocks[i+1][2]
					}
					ran = true
					wantPrinted(t, dir, body, want)
				}
			}
			if !ran {
				t.Error("the page has no command")
			}
		})
	}
}

func wantPrinted(t *testing.T, dir, script, lines string) {
	sh := exec.Command("sh", "-ec", script)
	sh.Dir = dir
	output, err := sh.CombinedOutput()
	if err != nil {
		t.Fatalf("%s%v: %s", script, err, output)
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for line := range strings.Lines(lines) {
		if !strings.Contains(words(string(output)), words(line)) {
			t.Errorf("%sdoes not print %q, but\n%s", script, line, output)
		}
	}
}
