package assets

import (
	"encoding/base64"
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
