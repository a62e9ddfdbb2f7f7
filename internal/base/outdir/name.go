package outdir

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/base/spell"
)

// NameAfter returns the name of a directory for what is made from a file: the file's own without
// its extension and safe to print, or the fallback if that would not name a new directory.
func NameAfter(file, fallback string) string {
	base := filepath.Base(file)
	stem := strings.Map(func(r rune) rune {
		if spell.Steers(r) {
			return '_'
		}
		return r
	}, strings.TrimSuffix(base, filepath.Ext(base)))
	if strings.Trim(stem, `./\ `) == "" || !filepath.IsLocal(stem) { // on Windows, NUL and the like are not local
		return fallback
	}
	return stem
}

// Unused returns a path that nothing has yet: the given start, and the least number from 1.
func Unused(start string) string {
	for n := 1; ; n++ {
		path := start + strconv.Itoa(n)
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}
