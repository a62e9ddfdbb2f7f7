package sweep

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/base/outdir"
)

// A journal is a file of lines that only grows:
//
//	netlab sweep journal 1
//	CRC header JSON
//	CRC BATCH JSON             a list of matches that do not fit in their point's line
//	CRC POINT[,BATCH...] JSON  one for each finished point, in any order, after its batches
//
// BATCH is the variant's index, a dash and a hash. A point that lacks one of its batches is unfinished.
// CRC is the CRC-32 of the rest of the line, in hex. A line that fails it, as
// one cut short does, counts as never written.
const (
	journalMark    = "netlab sweep journal "
	journalVersion = "1"
	headerTag      = "header"
)

var errNotJournal = errors.New("it is not a journal as netlab wrote it")

type header struct {
	Identity
	Shard Shard
}

// A byteRange is where a point's JSON stands in a journal.
type byteRange struct{ offset, length int64 }

type journal struct {
	header
	name   string
	source io.ReaderAt
	places map[int]byteRange
	// batches has the place of each batch by its name, and batchesOf the names that a point lists.
	batches   map[string]byteRange
	batchesOf map[int][]string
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

// readJournal notes where each point is, and decodes none.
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
	j := &journal{name: name, source: source, places: map[int]byteRange{}, batches: map[string]byteRange{}, batchesOf: map[int][]string{}}
	points := 0
	for offset, last := int64(len(first)), false; !last; {
		text, err := in.ReadBytes('\n')
		last = err == io.EOF
		if err != nil && !last {
			return nil, err
		}
		tag, value, valueAt := parseLine(text)
		if points == 0 {
			if tag == headerTag && json.Unmarshal(value, &j.header) == nil {
				points = j.points()
			}
			if points == 0 {
				return nil, errors.New("its header is damaged")
			}
		} else if tag != "" {
			j.note(tag, byteRange{offset + int64(valueAt), int64(len(value))}, points)
		}
		offset += int64(len(text))
	}
	return j, nil
}

// note records the place of a batch, or of one of so many points.
func (j *journal) note(tag string, place byteRange, points int) {
	names := strings.Split(tag, ",")
	i, err := strconv.Atoi(names[0])
	if err != nil {
		j.batches[tag] = place
		return
	}
	lost := func(name string) bool { return j.batches[name] == byteRange{} }
	if i < 0 || i >= points || !j.Shard.has(i) || slices.ContainsFunc(names[1:], lost) {
		return
	}
	j.places[i] = place
	if len(names) > 1 {
		j.batchesOf[i] = names[1:]
	}
}

// points returns how many points the whole sweep has, or zero if netlab could not have written the header.
func (h *header) points() int {
	n := countPoints(h.Axes)
	for _, axis := range h.Axes {
		if axis.Numbers != nil && len(axis.Numbers) != len(axis.Values) {
			return 0
		}
	}
	if len(h.Axes) == 0 || n.Cmp(big.NewInt(maxMatches)) > 0 || h.Shard != (Shard{}) && !h.Shard.valid() {
		return 0
	}
	return int(n.Int64())
}

// missing returns the points of the journal's shard that it lacks.
func (j *journal) missing() (points []int) {
	for i := range j.points() {
		if j.Shard.has(i) && j.places[i] == (byteRange{}) {
			points = append(points, i)
		}
	}
	return points
}

func (j *journal) point(i int) (p FullPoint, err error) {
	p.journal, p.batches = j, j.batchesOf[i]
	err = j.decode(i, &p)
	return p, err
}

func (j *journal) decode(i int, into any) error {
	if err := j.read(j.places[i], into); err != nil {
		return fmt.Errorf("%s: point %d: %w", j.name, i, err)
	}
	return nil
}

func (j *journal) read(place byteRange, into any) error {
	text := make([]byte, place.length)
	if _, err := j.source.ReadAt(text, place.offset); err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// openJournal opens a journal to add to, and starts it afresh unless it is this sweep's.
// Its caller closes the file.
func openJournal(path string, h header) (_ *journal, file *os.File, err error) {
	const adding = os.O_RDWR | os.O_APPEND
	file, err = os.OpenFile(path, adding, 0)
	if err == nil {
		if j, err := readJournal(path, file); err == nil && j.Key == h.Key && j.Shard == h.Shard {
			_, err = file.WriteString("\n") // ends a line that was cut short
			return j, file, err
		}
		start := make([]byte, len(journalMark))
		if n, _ := file.ReadAt(start, 0); string(start[:n]) != journalMark[:n] {
			return nil, file, fmt.Errorf("%s is in the way, and netlab did not write it; move it or choose another directory", path)
		}
		file.Close()
	}
	text, err := compact(h)
	if err != nil {
		return nil, nil, err
	}
	// An earlier sweep's shard stays if the disk has no room for this one's start.
	fresh := outdir.File{Name: filepath.Base(path), Data: fmt.Appendf(nil, "%s%s\n%s", journalMark, journalVersion, line(headerTag, text))}
	if err := outdir.Write(context.Background(), filepath.Dir(path), []outdir.File{fresh}); err != nil {
		return nil, nil, err
	}
	file, err = os.OpenFile(path, adding, 0)
	if errors.Is(err, fs.ErrNotExist) { // an equal sweep is putting its own start there
		return openJournal(path, h)
	}
	return &journal{header: h}, file, err
}
