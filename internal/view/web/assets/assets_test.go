package assets

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAnInlinedModuleImportsByName(t *testing.T) {
	html, err := Inline("main.js", fstest.MapFS{"page/main.js": {Data: []byte(`import { font } from "../web/assets/scene.js";`)}})
	want := base64.StdEncoding.EncodeToString([]byte(`import { font } from "netlab/scene.js";`))
	if err != nil || !strings.Contains(string(html), want) || !strings.Contains(string(html), `"netlab/scene.js":"data:`) {
		t.Errorf("got %.200s, %v", html, err)
	}
}

func TestAMissingOrAmbiguousModuleIsAnError(t *testing.T) {
	if _, err := Inline("main.js"); err == nil {
		t.Error("an entry that does not exist was accepted")
	}
	if _, err := Inline("scene.js", fstest.MapFS{"scene.js": {}}); err == nil {
		t.Error("two modules of one name were accepted")
	}
}

func TestOnlyOneStylesheetNamesColours(t *testing.T) {
	sheets, _ := filepath.Glob("../../*/*/*.css")
	scripts, _ := filepath.Glob("../../*/*/*.js")
	if len(sheets) < 2 || len(scripts) < 2 {
		t.Fatalf("found only %q and %q", sheets, scripts)
	}
	var all string
	for _, path := range append(sheets, scripts...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all += string(text)
		if colour := regexp.MustCompile(`#[0-9a-fA-F]{3,8}\b|rgba?\(`).Find(text); colour != nil && filepath.Base(path) != "colors.css" {
			t.Errorf("%s has %s; name it in colors.css", path, colour)
		}
	}
	colours, _ := Files.ReadFile("colors.css")
	for _, name := range regexp.MustCompile(`(--[a-z-]+):`).FindAllSubmatch(colours, -1) {
		if !strings.Contains(all, "var("+string(name[1])+")") && !strings.Contains(all, `"`+string(name[1])+`"`) { // a canvas reads it by name
			t.Errorf("no stylesheet or script uses %s", name[1])
		}
	}
}
