package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const checkout = "../../.."

// runnablePages are those whose commands are run, each page in a directory of its own.
var runnablePages = []string{
	"README.md", "docs/guides/decisions.md", "docs/guides/budgets.md", "docs/guides/bugs.md", "docs/guides/captures.md",
	"docs/guides/debugger.md", "docs/guides/first-experiment.md", "docs/guides/live-lab.md", "docs/guides/netem.md",
	"docs/guides/measure.md", "docs/guides/population.md", "docs/guides/hosting.md", "docs/guides/compare.md",
	"docs/guides/proxy.md", "docs/guides/quic.md", "docs/guides/replays.md", "docs/reference/scenarios.md",
	"docs/guides/sweeps.md", "docs/guides/teaching.md", "docs/guides/tuning.md",
	"docs/guides/timeouts.md",
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	fileComment = regexp.MustCompile(`\A# ([\w-]+\.(?:toml|txt))\n`)
	codeSpan    = regexp.MustCompile("`[^`]*`")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingText = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// asScript turns a page's commands into ones that a test can run.
var asScript = strings.NewReplacer(
	"# until Ctrl-C", "--help | grep -E 'help for (serve|proxy)' #", // checks the names, and starts nothing
	"# exits with 1", "&& exit 1 || test $? = 1 #",
)

func readPage(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(checkout, page))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// A block that opens with "# NAME.toml" or "# NAME.txt" is saved under that name. An sh block that
// starts with netlab must succeed, and print each line of the text block that follows it, if one does.
func TestTheManualsCommandsWork(t *testing.T) {
	needProgram(t, "sh")
	for _, page := range runnablePages {
		t.Run(page, func(t *testing.T) {
			if testing.Short() && page != "README.md" {
				t.Skip("the pages' commands are played at full length")
			}
			t.Parallel()
			dir, ran := t.TempDir(), false
			blocks := fencedBlock.FindAllStringSubmatch(readPage(t, page), -1)
			blocks = slices.DeleteFunc(blocks, func(block []string) bool { return block[1] == "bash" }) // they need the reader's program
			for i, block := range blocks {
				language, body := block[1], block[2]
				if name := fileComment.FindStringSubmatch(body); name != nil {
					save(t, filepath.Join(dir, name[1]), body)
				}
				if script := asScript.Replace(body); language == "sh" && strings.HasPrefix(script, "netlab") {
					want := ""
					if i+1 < len(blocks) && blocks[i+1][1] == "text" {
						want = blocks[i+1][2]
					}
					ran = true
					wantPrinted(t, dir, script, want)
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
	printed := strings.Split(string(output), "\n")
	for line := range strings.Lines(lines) {
		if !slices.ContainsFunc(printed, func(whole string) bool { return isCutFrom(line, whole) }) {
			t.Errorf("%sdoes not print %q, but\n%s", script, line, output)
		}
	}
}

// isCutFrom reports whether whole has line's words in their order, so that a page may leave out columns.
func isCutFrom(line, whole string) bool {
	rest := strings.Fields(whole)
	for word := range strings.FieldsSeq(line) {
		at := slices.Index(rest, word)
		if at < 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return true
}

func TestTheManualsVnetTestPasses(t *testing.T) {
	needProgram(t, "go")
	t.Parallel()
	file := filepath.Join(t.TempDir(), "outage_test.go")
	save(t, file, fencedBlock.FindStringSubmatch(readPage(t, "docs/guides/vnet.md"))[2])
	if output, err := exec.CommandContext(t.Context(), "go", "test", "-v", file).CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Errorf("%v: %s", err, output)
	}
}

func allPages(t *testing.T) (pages []string) {
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		paths, err := filepath.Glob(filepath.Join(checkout, pattern))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			pages = append(pages, strings.TrimPrefix(filepath.ToSlash(path), checkout+"/"))
		}
	}
	return pages
}

func proseOf(t *testing.T, page string) string {
	return fencedBlock.ReplaceAllString(readPage(t, page), "")
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(t *testing.T, page string) (anchors []string) {
	for _, heading := range headingText.FindAllStringSubmatch(proseOf(t, page), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for _, page := range allPages(t) {
		for _, link := range linkTarget.FindAllStringSubmatch(codeSpan.ReplaceAllString(proseOf(t, page), ""), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(filepath.Join(checkout, target)); err != nil {
				t.Errorf("%s links to %s: %v", page, link[1], err)
			} else if anchor != "" && !slices.Contains(anchorsOf(t, target), anchor) {
				t.Errorf("%s links to %s, which is no heading there", page, link[1])
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := readPage(t, "README.md")
	for _, page := range allPages(t) {
		if page != "README.md" && !strings.Contains(readme, "]("+page+")") {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}
