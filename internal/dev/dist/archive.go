package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
)

// contents are the files of one archive, all under the folder root. They bear
// the commit's time and no owner, so that a commit always gives the same bytes.
type contents struct {
	root      string
	committed time.Time
	files     []file
}

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

func newContents(info *buildinfo.BuildInfo, platform string) (*contents, error) {
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			committed, err := time.Parse(time.RFC3339, setting.Value)
			return &contents{root: "netlab_" + info.Main.Version + "_" + platform, committed: committed}, err
		}
	}
	return nil, errors.New("the build has no commit to take its version from; build in a git clone")
}

// add puts the files and folders that match a pattern into one of the archive's folders.
func (c *contents) add(pattern, folder string, mode fs.FileMode) error {
	matches, _ := filepath.Glob(pattern) // a bad pattern matches nothing
	if len(matches) == 0 {
		return fmt.Errorf("no file matches %s", pattern)
	}
	for _, match := range matches {
		if info, err := os.Stat(match); err == nil && info.IsDir() {
			if err := c.add(filepath.Join(match, "*"), path.Join(folder, info.Name()), mode); err != nil {
				return err
			}
			continue
		}
		data, err := os.ReadFile(match)
		if err != nil {
			return err
		}
		c.files = append(c.files, file{path.Join(c.root, filepath.ToSlash(folder), filepath.Base(match)), mode, data})
	}
	return nil
}

func tarball(c *contents) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	for _, f := range c.files {
		err := archive.WriteHeader(&tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: c.committed})
		if err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return out.Bytes(), err
}

func zipped(c *contents) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range c.files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: c.committed}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
