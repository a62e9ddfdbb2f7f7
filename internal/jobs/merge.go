package jobs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Merge joins the shards in some directories, which must be all of one list of jobs, each once,
// and of one build, which need not be this one. Every error is bad input. done closes the shards.
func Merge(dirs []string) (joined *Results, done func(), err error) {
	var (
		files  []*os.File
		shards []*journal
	)
	done = func() {
		for _, file := range files {
			file.Close()
		}
	}
	for _, dir := range dirs {
		paths, err := shardsIn(dir)
		if err != nil {
			return nil, done, err
		}
		for _, path := range paths {
			file, err := os.Open(path)
			if err != nil {
				return nil, done, err
			}
			files = append(files, file)
			j, err := readJournal(path, file)
			if err != nil {
				return nil, done, fmt.Errorf("%s: %w; copy it again, or run that shard again", path, err)
			}
			shards = append(shards, j)
		}
	}
	if err := checkShards(shards); err != nil {
		return nil, done, err
	}
	return join(shards...), done, nil
}

func shardsIn(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if ok, _ := filepath.Match("shard-*.journal", entry.Name()); ok {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s holds no shard; give the --out directory of netlab sweep --shard I/N%s", dir, because(err))
	}
	return paths, err
}

func because(err error) string {
	if err == nil {
		return ""
	}
	return fmt.Sprintf(" (%v)", errors.Unwrap(err))
}

func checkShards(shards []*journal) error {
	first := shards[0]
	found := map[int]*journal{}
	for _, j := range shards {
		switch earlier := found[j.Shard.Index]; {
		case !j.Shard.valid():
			return fmt.Errorf("%s is a whole sweep's journal, not a shard; remove it", j.name)
		case j.Build != first.Build:
			return fmt.Errorf("%s and %s are shards of different sweeps: different builds of netlab played them; run all with one build", first.name, j.name)
		case j.Programs != first.Programs:
			return fmt.Errorf("%s and %s are shards of different sweeps: their programs' commands, executables or files differ; run all with one copy of the program", first.name, j.name)
		case string(j.Study) != string(first.Study):
			return fmt.Errorf("%s and %s are shards of different runs: their sessions files, or the flags that read and play them, differ; leave one out", first.name, j.name)
		case j.Key != first.Key || j.Jobs != first.Jobs:
			return fmt.Errorf("%s and %s are shards of different sweeps: their scenarios or --vary flags differ; leave one out", first.name, j.name)
		case j.Shard.Count != first.Shard.Count:
			return fmt.Errorf("%s is shard %v and %s is shard %v; keep the shards of one split", first.name, first.Shard, j.name, j.Shard)
		case earlier != nil:
			return fmt.Errorf("shard %v is repeated, in %s and %s; give it once", j.Shard, earlier.name, j.name)
		}
		found[j.Shard.Index] = j
	}
	const named = 10
	var absent []string
	for i := 1; i <= first.Shard.Count && len(absent) < named; i++ {
		if found[i] == nil {
			absent = append(absent, "shard "+Shard{i, first.Shard.Count}.String())
		}
	}
	if len(absent) > 0 {
		return fmt.Errorf("missing %d of %d shards: %s; run them, or give their directories too", first.Shard.Count-len(found), first.Shard.Count, strings.Join(absent, ", "))
	}
	for _, j := range shards {
		if lacks := len(j.missing()); lacks > 0 {
			return fmt.Errorf("shard %v in %s is unfinished or damaged, and lacks %d of its points; run its command again with --resume to carry on", j.Shard, j.name, lacks)
		}
	}
	return nil
}
