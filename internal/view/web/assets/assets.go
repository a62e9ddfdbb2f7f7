// Package assets has the browser code and the colours that netlab's pages share, and puts modules into a page that needs no other file.
package assets

import (
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"regexp"
)

// Files has the shared JavaScript modules and stylesheets.
//
//go:embed *.js *.css
var Files embed.FS

// NewTemplate returns a template that can put a shared stylesheet into its page, as with {{template "colors.css"}}.
func NewTemplate(name string) *template.Template {
	return template.Must(template.New(name).ParseFS(Files, "*.css"))
}

// relativeImport matches the end of an import statement, and captures the file's name.
var relativeImport = regexp.MustCompile(`\b(from|import) ["']\.[^"'\n]*/([\w.-]+\.js)["']`)

// Inline returns the script elements that run the module named entry, with the
// shared modules and every .js file in own. A module imports another by its
// relative path in the repository; only the file's name counts, so no two may share one.
func Inline(entry string, own ...fs.FS) (template.HTML, error) {
	const prefix = "netlab/" // a data: URL has no directory for a relative path to start from
	imports := map[string]string{}
	for _, files := range append([]fs.FS{Files}, own...) {
		err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".js" {
				return err
			}
			key := prefix + path.Base(name)
			if imports[key] != "" {
				return fmt.Errorf("two modules are named %s", path.Base(name))
			}
			source, err := fs.ReadFile(files, name)
			source = relativeImport.ReplaceAll(source, []byte(`$1 "`+prefix+`$2"`))
			imports[key] = "data:text/javascript;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(source)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	if imports[prefix+entry] == "" {
		return "", fmt.Errorf("no module is named %s", entry)
	}
	table, err := json.Marshal(map[string]any{"imports": imports})
	return template.HTML(fmt.Sprintf("<script type=\"importmap\">%s</script>\n<script type=\"module\">import %q;</script>", table, prefix+entry)), err
}
