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
	"strconv"

	"github.com/netlab/netlab/internal/base/outdir"
)

// A journal is a file of lines that only grows:
//
//	netlab sweep journal 1
//	CRC header JSON
//	CRC POINT JSON        one for each finished point, in any order
//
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
}

func line(tag string, value any) ([]byte, error) {
	text := bytes.NewBufferString(tag + " ")
	err := encode(text, value)
	body := bytes.TrimSpace(text.Bytes())
	return fmt.Appendf(nil, "%08x %s\n", crc32.ChecksumIEEE(body), body), err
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
	j := &journal{name: name, source: source, places: map[int]byteRange{}}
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
		} else if i, err := strconv.Atoi(tag); err == nil && 0 <= i && i < points && j.Shard.has(i) {
			j.places[i] = byteRange{offset + int64(valueAt), int64(len(value))}
		}
		offset += int64(len(text))
	}
	return j, nil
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
	err = j.decode(i, &p)
	return p, err
}

func (j *journal) decode(i int, into any) error {
	text := make([]byte, j.places[i].length)
	_, err := j.source.ReadAt(text, j.places[i].offset)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		return fmt.Errorf("%s: point %d: %w", j.name, i, err)
	}
	return nil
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
	text, err := line(headerTag, h)
	if err != nil {
		return nil, nil, err
	}
	// An earlier sweep's shard stays if the disk has no room for this one's start.
	fresh := outdir.File{Name: filepath.Base(path), Data: fmt.Appendf(nil, "%s%s\n%s", journalMark, journalVersion, text)}
	if err := outdir.Write(context.Background(), filepath.Dir(path), []outdir.File{fresh}); err != nil {
		return nil, nil, err
	}
	file, err = os.OpenFile(path, adding, 0)
	if errors.Is(err, fs.ErrNotExist) { // an equal sweep is putting its own start there
		return openJournal(path, h)
	}
	return &journal{header: h}, file, err
}
