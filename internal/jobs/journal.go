package jobs

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/base/jsonout"
)

// A journal is a file of lines that only grows:
//
//	netlab sweep journal 1
//	CRC header JSON
//	CRC PART JSON           a part of a job's result that is too large for the job's line
//	CRC JOB[,PART...] JSON  one for each finished job, in any order, after its parts
//
// PART is the number of a list, a dash and a hash. A job that lacks one of its parts is unfinished.
// CRC is the CRC-32 of the rest of the line, in hex. A line that fails it, as
// one cut short does, counts as never written.
const (
	journalMark    = "netlab sweep journal "
	journalVersion = "1"
	headerTag      = "header"
)

var (
	errNotJournal    = errors.New("it is not a journal as netlab wrote it")
	errDamagedHeader = errors.New("its header is damaged")
)

// MaxJobs is the most jobs that a journal may have.
const MaxJobs = 1_000_000

// Identity says which jobs a journal belongs to. It is a part of the journal's header.
type Identity struct {
	// Key is a hash of all that shapes the results.
	Key string
	// Build is what Build returned.
	Build string
	// Programs is a hash of the programs' commands and of the files that those name, if any play. No command is kept.
	Programs string `json:",omitempty"`
	// Study is whatever else shapes the results, beyond a scenario.
	Study json.RawMessage `json:",omitempty"`
	// Jobs counts those of all shards.
	Jobs  int
	Shard Shard
}

// Header is a struct that embeds an Identity, and adds what a report needs beside the results.
type Header interface{ identity() *Identity }

func (id *Identity) identity() *Identity { return id }

// A byteRange is where a line's JSON stands in a journal.
type byteRange struct{ offset, length int64 }

type journal struct {
	Identity
	name   string
	source io.ReaderAt
	header byteRange
	// results has the place of each finished job, and partsOf the names that it lists. parts has the place of each by its name.
	results map[int]byteRange
	partsOf map[int][]string
	parts   map[string]byteRange
}

// line must be written in one call, so that lines never interleave.
func line(tag string, value []byte) []byte {
	body := fmt.Appendf(nil, "%s %s", tag, value)
	return fmt.Appendf(nil, "%08x %s\n", crc32.ChecksumIEEE(body), body)
}

// parseLine returns an empty tag for a damaged line.
func parseLine(text []byte) (tag string, value []byte, valueAt int) {
	text = bytes.TrimRight(text, " \t\r\n")
	sum, body, _ := bytes.Cut(text, []byte(" "))
	if string(sum) != fmt.Sprintf("%08x", crc32.ChecksumIEEE(body)) {
		return "", nil, 0
	}
	name, value, _ := bytes.Cut(body, []byte(" "))
	return string(name), value, len(text) - len(value)
}

// readJournal notes where each result is, and decodes none.
func readJournal(name string, source io.ReaderAt) (*journal, error) {
	in := bufio.NewReader(io.NewSectionReader(source, 0, math.MaxInt64))
	first, _ := in.ReadSlice('\n') // an error leaves it without the mark, or comes again below
	version, ok := bytes.CutPrefix(bytes.TrimSpace(first), []byte(journalMark))
	if !ok {
		return nil, errNotJournal
	}
	if string(version) != journalVersion {
		return nil, fmt.Errorf("its format is %.20q, and this netlab reads %q", version, journalVersion)
	}
	j := &journal{name: name, source: source, results: map[int]byteRange{}, parts: map[string]byteRange{}, partsOf: map[int][]string{}}
	for offset, last := int64(len(first)), false; !last; {
		text, err := in.ReadBytes('\n')
		last = err == io.EOF
		if err != nil && !last {
			return nil, err
		}
		tag, value, valueAt := parseLine(text)
		place := byteRange{offset + int64(valueAt), int64(len(value))}
		if j.Jobs == 0 {
			if tag != headerTag || !j.Identity.decode(value) {
				return nil, errDamagedHeader
			}
			j.header = place
		} else if tag != "" {
			j.note(tag, place)
		}
		offset += int64(len(text))
	}
	return j, nil
}

// decode reports whether a header is sound.
func (id *Identity) decode(header []byte) bool {
	// A header that was stored without the number of jobs has one for each combination of its axes' values.
	var stored struct{ Axes []struct{ Values []string } }
	if errors.Join(json.Unmarshal(header, id), json.Unmarshal(header, &stored)) != nil {
		return false
	}
	if id.Jobs == 0 && len(stored.Axes) > 0 {
		id.Jobs = 1
		for _, axis := range stored.Axes {
			id.Jobs = min(id.Jobs*len(axis.Values), MaxJobs+1)
		}
	}
	return id.Jobs > 0 && id.Jobs <= MaxJobs && (id.Shard == Shard{} || id.Shard.valid())
}

// note records the place of a part, or of a job's result.
func (j *journal) note(tag string, place byteRange) {
	names := strings.Split(tag, ",")
	i, err := strconv.Atoi(names[0])
	if err != nil {
		j.parts[tag] = place
		return
	}
	lost := func(name string) bool { return j.parts[name] == byteRange{} }
	if i < 0 || i >= j.Jobs || !j.Shard.has(i) || slices.ContainsFunc(names[1:], lost) {
		return
	}
	j.results[i] = place
	if len(names) > 1 {
		j.partsOf[i] = names[1:]
	}
}

// missing returns the jobs of the journal's shard that it lacks.
func (j *journal) missing() (jobs []int) {
	for i := range j.Jobs {
		if j.Shard.has(i) && j.results[i] == (byteRange{}) {
			jobs = append(jobs, i)
		}
	}
	return jobs
}

func (j *journal) read(place byteRange, into any) error {
	text := make([]byte, place.length)
	if _, err := j.source.ReadAt(text, place.offset); err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// compact returns a line of JSON without its end.
func compact(value any) ([]byte, error) {
	var text bytes.Buffer
	err := jsonout.Line(&text, value)
	return bytes.TrimSpace(text.Bytes()), err
}
