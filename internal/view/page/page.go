// Package page is what every report is built on: the page's head, style and common parts, and the writing of its files.
package page

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io/fs"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/web/assets"
	"github.com/netlab/netlab/internal/view/words"
)

// Picture is a chart on the page. A narrow screen shows its Parts, with the figure's words as text.
type Picture struct {
	Image
	Name   string
	Figure chart.Figure
	Parts  []Image
}

// Image is a chart or a part of one, once it is rendered.
type Image struct {
	Title string
	svg   *outdir.File
}

// Source embeds the image, so that the page needs no other file.
func (i Image) Source() template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(i.svg.Data))
}

// Indented returns a resolved scenario as a page shows it.
func Indented(scenario json.RawMessage) (string, error) {
	text, err := json.MarshalIndent(scenario, "", "  ")
	return string(text), err
}

//go:embed templates
var shell embed.FS

// Fill executes the named template, which is a file in own's folder `templates`.
// The files there can use charts.html, and the templates that parts.html defines.
func Fill(own fs.FS, name string, data any) ([]byte, error) {
	t, err := assets.NewTemplate(name).Funcs(template.FuncMap{"counted": words.Counted}).ParseFS(shell, "templates/*")
	if err != nil {
		return nil, err
	}
	t, err = t.ParseFS(own, "templates/*")
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = t.Execute(&b, data)
	return b.Bytes(), err
}
