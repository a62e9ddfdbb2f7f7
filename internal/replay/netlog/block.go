package netlog

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// Mark opens every log.
const Mark = "netlab log\n"

// The formats. A log has the older unless its match can have absences, so that earlier releases read it.
const (
	plainFormat = iota + 1
	formatWithConnections
	version = formatWithConnections
)

// The kinds of block.
const (
	kindHeader = 'H'
	kindTicks  = 'T'
	kindEnd    = 'E'
)

// The most that a block holds, compressed or not.
const (
	maxHeaderBytes = 1 << 20
	maxBlockBytes  = 32 << 20
)

var order = binary.LittleEndian

// A block is
//
//	kind (1 byte) | length (4) | checksum (4) | DEFLATE data (length) | checksum (4)
//
// A checksum is the CRC-32 of all the file before it but for other checksums, so
// blocks cannot change places. The first of the two tells a damaged length from a file cut short.
type blockWriter struct {
	to      io.Writer
	sum     uint32
	deflate *flate.Writer
	packed  bytes.Buffer
	framed  []byte
}

func newBlockWriter(to io.Writer, format uint16) *blockWriter {
	b := &blockWriter{to: to, framed: order.AppendUint16([]byte(Mark), format)}
	b.sum = crc32.ChecksumIEEE(b.framed)
	b.deflate, _ = flate.NewWriter(nil, flate.DefaultCompression) // the level is valid
	return b
}

func (b *blockWriter) write(kind byte, data []byte) error {
	b.packed.Reset()
	b.deflate.Reset(&b.packed)
	_, _ = b.deflate.Write(data) // into memory
	_ = b.deflate.Close()
	if size := max(len(data), b.packed.Len()); size > maxBlockBytes {
		return fmt.Errorf("a block of %d bytes is past a log's limit of %d", size, maxBlockBytes)
	}
	for _, part := range [][]byte{order.AppendUint32([]byte{kind}, uint32(b.packed.Len())), b.packed.Bytes()} {
		b.sum = crc32.Update(b.sum, crc32.IEEETable, part)
		b.framed = order.AppendUint32(append(b.framed, part...), b.sum)
	}
	_, err := b.to.Write(b.framed)
	b.framed = b.framed[:0]
	return err
}

var errCut = errors.New("it is cut short before its first whole block of ticks, so there is nothing to replay; copy or record it again")

type blockReader struct {
	from         io.Reader
	format       uint16
	sum          uint32
	offset       int64
	start        int64 // of the last block
	packed, data bytes.Buffer
}

func (b *blockReader) open() error {
	err := b.fill(len(Mark) + 2)
	got := b.packed.Bytes()
	switch n := min(len(got), len(Mark)); {
	case err != nil && err != errCut:
		return err
	case string(got[:n]) != Mark[:n]:
		return errors.New("it is not a netlab log; give a .netlog file, as `netlab run --record` writes")
	case err != nil:
		return err
	}
	b.format = order.Uint16(got[len(Mark):])
	if b.format > version {
		return fmt.Errorf("it has the newer format %d, and this netlab reads format %d; update netlab", b.format, version)
	}
	b.sum = crc32.ChecksumIEEE(got)
	return nil
}

// fill grows its buffer only as bytes come, whatever length a file claims.
func (b *blockReader) fill(n int) error {
	b.packed.Reset()
	got, err := io.CopyN(&b.packed, b.from, int64(n))
	b.offset += got
	if err == io.EOF {
		return errCut
	}
	return err
}

func (b *blockReader) checked(n int) ([]byte, error) {
	if err := b.fill(n + crc32.Size); err != nil {
		return nil, err
	}
	part, sum := b.packed.Bytes()[:n], b.packed.Bytes()[n:]
	b.sum = crc32.Update(b.sum, crc32.IEEETable, part)
	if b.sum != order.Uint32(sum) {
		return nil, b.damaged("fails its checksum")
	}
	return part, nil
}

// read returns the next block, which is valid until the next call.
func (b *blockReader) read(limit int) (kind byte, data []byte, err error) {
	b.start = b.offset
	head, err := b.checked(5)
	if err != nil {
		return 0, nil, err
	}
	kind, length := head[0], order.Uint32(head[1:])
	if length > uint32(limit) {
		return 0, nil, b.damaged("is too long")
	}
	packed, err := b.checked(int(length))
	if err != nil {
		return 0, nil, err
	}
	b.data.Reset()
	if _, err := b.data.ReadFrom(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), int64(limit)+1)); err != nil {
		return 0, nil, b.damaged("does not decompress")
	}
	if b.data.Len() > limit {
		return 0, nil, b.damaged("is too long")
	}
	return kind, b.data.Bytes(), nil
}

func (b *blockReader) damaged(how string) error {
	return fmt.Errorf("it is damaged: the block at byte %d %s; use another copy, or record it again", b.start, how)
}
