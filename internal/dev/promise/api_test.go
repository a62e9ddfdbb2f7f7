package promise

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// compiled returns the packages that others can import, as the compiler sees them.
func compiled(t *testing.T) (packages []*types.Package) {
	args := []string{"list", "-export", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}={{.Export}}{{end}}`}
	for dir := range imports(t) {
		if !slices.Contains(strings.Split(dir, "/"), "internal") {
			args = append(args, module+dir)
		}
	}
	for line := range strings.Lines(string(must(exec.CommandContext(t.Context(), "go", args...).Output()))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		open := func(string) (io.ReadCloser, error) { return os.Open(file) }
		packages = append(packages, must(importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)))
	}
	return packages
}

// api describes one package in lines, of which any that a caller relies on changes if the caller breaks.
type api struct {
	*types.Package
	lines []string
}

func (a *api) add(format string, args ...any) {
	a.lines = append(a.lines, strings.TrimSpace(strings.TrimPrefix(a.Path(), module)+": "+fmt.Sprintf(format, args...)))
}

func (a *api) qualifier(p *types.Package) string {
	switch {
	case p.Path() == a.Path():
		return ""
	case strings.Contains(p.Path(), "/internal/"):
		return "internal/" + p.Name()
	}
	return p.Name()
}

// text leaves out the names of parameters, which are free to change.
func (a *api) text(t types.Type) string {
	s, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, a.qualifier)
	}
	each := func(tuple *types.Tuple) (texts []string) {
		for v := range tuple.Variables() {
			texts = append(texts, a.text(v.Type()))
		}
		return texts
	}
	in, out := each(s.Params()), strings.Join(each(s.Results()), ", ")
	if s.Variadic() {
		in[len(in)-1] = "..." + strings.TrimPrefix(in[len(in)-1], "[]")
	}
	if s.Results().Len() > 1 {
		out = "(" + out + ")"
	}
	return strings.TrimSpace("func(" + strings.Join(in, ", ") + ") " + out)
}

func (a *api) declare(object types.Object) {
	switch o := object.(type) {
	case *types.Const:
		a.add("const %s %s = %s", o.Name(), a.text(o.Type()), o.Val().ExactString())
	case *types.Var:
		a.add("var %s %s", o.Name(), a.text(o.Type()))
	case *types.Func:
		a.add("%s %s", o.Name(), a.text(o.Type()))
	case *types.TypeName:
		a.declareType(o.Name(), o.Type())
	}
}

func (a *api) declareType(name string, t types.Type) {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		a.add("type %s struct", a.text(t))
		for i := range under.NumFields() {
			if f := under.Field(i); f.Exported() {
				a.add("field %s.%s %s %s", name, f.Name(), a.text(f.Type()), under.Tag(i))
			}
		}
	case *types.Interface:
		// In one line, since a new method breaks those who implement it.
		var methods []string
		for m := range under.Methods() {
			methods = append(methods, m.Name()+strings.TrimPrefix(a.text(m.Type()), "func"))
		}
		a.add("type %s interface { %s }", a.text(t), strings.Join(methods, "; "))
	default:
		a.add("type %s %s", a.text(t), a.text(under))
	}
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m := selection.Obj().(*types.Func); m.Exported() {
			a.add("method (%s).%s %s", a.text(m.Signature().Recv().Type()), m.Name(), a.text(m.Type()))
		}
	}
}

func TestTheGoAPIIsAsPromised(t *testing.T) {
	var lines []string
	for _, p := range compiled(t) {
		a := api{Package: p}
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) {
				a.declare(p.Scope().Lookup(name))
			}
		}
		lines = append(lines, a.lines...)
		if p.Name() == "client" || p.Name() == "server" { // public to be read; only a match can build them
			continue
		}
		for _, line := range a.lines {
			if strings.Contains(line, "internal/") {
				t.Errorf("no user can name this type, so unexport it: %s", line)
			}
		}
	}
	keep(t, "api.txt", lines)
}
