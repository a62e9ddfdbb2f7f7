package promise

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// compiled returns the packages that others can import, as the compiler sees them.
func compiled(t *testing.T) (packages []*types.Package) {
	args := []string{"list", "-export", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}={{.Export}}{{end}}`}
	for dir := range imports(t) {
		// The netcodes are public to be read. Only a match can build them.
		if !slices.Contains(strings.Split(dir, "/"), "internal") && dir != "lab/client" && dir != "lab/server" {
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

func qualifier(p *types.Package) string {
	if strings.Contains(p.Path(), "/internal/") {
		return "internal/" + p.Name()
	}
	return p.Name()
}

// text leaves out the names of parameters, which are free to change.
func text(t types.Type) string {
	s, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(types.Unalias(t), qualifier)
	}
	each := func(tuple *types.Tuple) (texts []string) {
		for v := range tuple.Variables() {
			texts = append(texts, text(v.Type()))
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

// describe returns lines about a name, of which one changes if a caller would break.
func describe(object types.Object) (lines []string) {
	add := func(format string, args ...any) {
		lines = append(lines, strings.TrimSpace(strings.TrimPrefix(object.Pkg().Path(), module)+"."+object.Name()+fmt.Sprintf(format, args...)))
	}
	t := object.Type()
	if c, ok := object.(*types.Const); ok {
		add(" %s = %s", text(t), c.Val().ExactString())
		return lines
	}
	if name, ok := object.(*types.TypeName); !ok || name.IsAlias() {
		add(" %s", text(t))
		return lines
	}
	switch under := t.Underlying().(type) {
	case *types.Struct:
		add(" struct")
		for i := range under.NumFields() {
			// A user cannot fill in a field of an internal type.
			if f := under.Field(i); f.Exported() && !strings.Contains(text(f.Type()), "internal/") {
				add(".%s %s %s", f.Name(), text(f.Type()), under.Tag(i))
			}
		}
	case *types.Interface:
		// In one line, since a new method breaks those who implement it.
		var methods []string
		for m := range under.Methods() {
			methods = append(methods, m.Name()+strings.TrimPrefix(text(m.Type()), "func"))
		}
		add(" interface { %s }", strings.Join(methods, "; "))
	default:
		add(" %s", text(under))
	}
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m := selection.Obj().(*types.Func); m.Exported() {
			add(".%s (%s) %s", m.Name(), text(m.Signature().Recv().Type()), text(m.Type()))
		}
	}
	return lines
}

// provides returns the type that a name stands for, is a constant of, or constructs.
func provides(object types.Object) string {
	t := object.Type()
	if s, ok := t.(*types.Signature); ok && s.Results().Len() > 0 && strings.HasPrefix(object.Name(), "New") {
		t = s.Results().At(0).Type()
	}
	return qualified.FindString(text(t))
}

var qualified = regexp.MustCompile(`\b[a-z]+\.[A-Z]\w*`)

// A name is promised if a page shows it with its package, or if it provides a type that a promised name needs.
func TestTheGoAPIIsAsPromised(t *testing.T) {
	var objects []types.Object
	var offered []string
	for _, p := range compiled(t) {
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) {
				objects = append(objects, p.Scope().Lookup(name))
				offered = append(offered, describe(p.Scope().Lookup(name))...)
			}
		}
	}
	promised, needed := map[string]bool{}, map[string]bool{}
	for before := -1; before < len(promised); {
		before = len(promised)
		for _, object := range objects {
			if !needed[provides(object)] && !onOnePage(object.Pkg().Name(), object.Name()) {
				continue
			}
			for _, line := range describe(object) {
				promised[line] = true
				for _, name := range qualified.FindAllString(line, -1) {
					needed[name] = true
				}
			}
		}
	}
	for line := range promised {
		if strings.Contains(line, "internal/") {
			t.Errorf("no user can name this type, so unexport it: %s", line)
		}
	}
	keep(t, "api.txt", offered, func(line string) bool { return promised[line] })
}
