// Dist builds the release archives and their checksums into dist/. Run it at the top of a clone.
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const folder = "dist"

var (
	systems    = []string{"linux", "darwin", "windows"}
	processors = []string{"amd64", "arm64"}
	// papers go into every archive. The README shows the gallery's pictures.
	papers = []string{"LICENSE", "README.md", "docs", "reports/gallery/*"}
)

func main() {
	log.SetFlags(0)
	if err := release(); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release() error {
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	var sums []byte
	for _, system := range systems {
		for _, processor := range processors {
			name, archive, err := pack(system, processor)
			if err == nil {
				err = os.WriteFile(filepath.Join(folder, name), archive, 0o644)
			}
			if err != nil {
				return fmt.Errorf("%s/%s: %w", system, processor, err)
			}
			fmt.Println(filepath.Join(folder, name))
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		}
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o644)
}

// pack builds netlab for one platform, and returns its archive.
func pack(system, processor string) (name string, archive []byte, err error) {
	program, extension, write := "netlab", ".tar.gz", tarball
	if system == "windows" {
		program, extension, write = "netlab.exe", ".zip", zipped
	}
	path := filepath.Join(folder, program)
	defer os.Remove(path)

	// The commit that Go stamps gives --version, and lets merge join shards from different platforms.
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=true", "-o", path, "./cmd/netlab")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor, "GOAMD64=v1", "GOARM64=v8.0")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return "", nil, err
	}
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return "", nil, err
	}
	c, err := newContents(info, system+"_"+processor)
	if err != nil {
		return "", nil, err
	}
	if err := c.add(path, "", 0o755); err != nil {
		return "", nil, err
	}
	for _, pattern := range papers {
		if err := c.add(pattern, filepath.Dir(pattern), 0o644); err != nil {
			return "", nil, err
		}
	}
	if err := addLicences(c, info); err != nil {
		return "", nil, err
	}
	archive, err = write(c)
	return c.root + extension, archive, err
}

// addLicences adds those of the modules that are linked in, which ask to travel with the program.
func addLicences(c *contents, info *buildinfo.BuildInfo) error {
	for _, module := range info.Deps {
		list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module.Path)
		list.Stderr = os.Stderr
		dir, err := list.Output()
		if err != nil {
			return err
		}
		if err := c.add(filepath.Join(strings.TrimSpace(string(dir)), "[Ll][Ii][Cc][Ee][Nn]*"), "licenses/"+module.Path, 0o644); err != nil {
			return err
		}
	}
	return nil
}
