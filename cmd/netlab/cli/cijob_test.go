package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// jobScript finds the name and the script of each step that runs one.
var jobScript = regexp.MustCompile(`(?m)^ {6}- name: (.*)\n(?: {8}.*\n)*? {8}run: \|\n((?: {10}.*\n)+)`)

// walkerAsGame gives the walker the command line of the game in the guide.
const walkerAsGame = `#!/bin/sh
if [ "$1" = --server ]; then exec walker server udp "$3"; fi
exec walker client udp "${5#*:}" "$3" BUFFER
`

func TestTheGuidesCIJobFailsOnTenMillisecondsAndPassesAnUnchangedBuild(t *testing.T) {
	if testing.Short() {
		t.Skip("plays twelve matches of a real game")
	}
	virtualWalkers(t, "playtest") // which skips where there is no virtual time
	needProgram(t, "bash")
	needProgram(t, "make")
	t.Parallel()
	for buffer, want := range map[string]struct {
		failed        string
		answer, cases string
	}{
		"100ms": {"", "every figure is the same", `tests="3" failures="0"`},
		"110ms": {"Compare", `- Worse: (Remote|Input) delay rose by .* in the stage to\\_screen`, `tests="3" failures="2"`},
	} {
		dir := t.TempDir()
		for path, text := range map[string]string{
			"before/game.sh": strings.Replace(walkerAsGame, "BUFFER", "100ms", 1), "before/Makefile": "game:\n\tcp game.sh game\n",
			"after/game.sh": strings.Replace(walkerAsGame, "BUFFER", buffer, 1), "after/Makefile": "game:\n\tcp game.sh game\n",
			"bin/gh": "#!/bin/sh\ncp \"$5\" comment.md\n", // stands in for GitHub
		} {
			path = filepath.Join(dir, path)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		if failed := runJob(t, dir); failed != want.failed {
			t.Errorf("with a buffer of %s, the steps that failed are %q, want %q", buffer, failed, want.failed)
		}
		for file, pattern := range map[string]string{"step.md": want.answer, "comment.md": want.answer, "results/junit.xml": want.cases} {
			if text, _ := os.ReadFile(filepath.Join(dir, file)); !regexp.MustCompile(pattern).Match(text) {
				t.Errorf("with a buffer of %s, %s lacks %q:\n%s", buffer, file, pattern, text)
			}
		}
	}
}

// runJob runs the scripts of the guide's job, with the netlab under test, and names those that exit with 1.
func runJob(t *testing.T, dir string) (failed string) {
	for _, step := range jobScript.FindAllStringSubmatch(readPage(t, "docs/guides/ci.md"), -1) {
		if step[1] == "Install netlab" {
			continue
		}
		sh := exec.CommandContext(t.Context(), "bash", "-ec", step[2])
		sh.Dir = dir
		sh.Env = append(os.Environ(), "PATH="+filepath.Join(dir, "bin")+":"+os.Getenv("PATH"), "GITHUB_STEP_SUMMARY=step.md", "PULL_REQUEST=1")
		output, err := sh.CombinedOutput()
		t.Logf("%s:\n%s", step[1], output)
		if sh.ProcessState.ExitCode() == exitMissed {
			failed += step[1]
		} else if err != nil {
			t.Fatal(err)
		}
	}
	return failed
}
