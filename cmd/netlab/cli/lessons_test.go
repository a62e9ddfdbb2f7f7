package cli

import (
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestTheLessonsCommandsWorkInAShellAndGiveTheirFigures(t *testing.T) {
	if testing.Short() {
		t.Skip("plays the lessons' experiments twice")
	}
	needProgram(t, "sh")
	t.Parallel()
	dir := t.TempDir()
	shell := func(line string) string {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if err != nil && !(strings.Contains(line, "--bug") && cmd.ProcessState.ExitCode() == exitMissed) {
			t.Fatalf("%s: %v\n%s", line, err, output)
		}
		return string(output)
	}
	shell("netlab lessons")
	page, err := os.ReadFile(filepath.Join(dir, "reports", "lessons", "lessons.html"))
	if err != nil {
		t.Fatal(err)
	}

	var printed string
	for _, command := range regexp.MustCompile(`<pre>(.*)</pre>`).FindAllStringSubmatch(string(page), -1) {
		line := html.UnescapeString(strings.NewReplacer("<span>", "", "</span>", "").Replace(command[1]))
		if strings.HasPrefix(line, "netlab run") && !strings.Contains(line, "--record") {
			line += " --no-report" // charts take longer than matches
		}
		printed += shell(line)
	}
	for pattern, sentence := range map[string]string{
		`(?m)^naive +100\.0 +(\S+)`:  "input delay</dfn> is %.0f ms",
		`average, (\S+) at most`:     ">%.0f</b>",
		`(?m)^avatar\S+ +p1 +-(\S+)`: "overshoot by %.0f units",
	} {
		found := regexp.MustCompile(pattern).FindStringSubmatch(printed)
		if found == nil {
			t.Fatalf("nothing matches %s in:\n%s", pattern, printed)
		}
		figure, _ := strconv.ParseFloat(found[1], 64)
		if want := fmt.Sprintf(sentence, figure); !strings.Contains(strings.Join(strings.Fields(string(page)), " "), want) {
			t.Errorf("the page does not say %q", want)
		}
	}
}
