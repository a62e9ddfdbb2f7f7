package measure

import (
	"bytes"
	"errors"
	"slices"

	"golang.org/x/text/encoding/unicode"

	"github.com/netlab/netlab/internal/observer/telemetry"
)

// This file knows the ways in which a shell mangles a log.

var errEncoding = errors.New("the log mixes UTF-8 and UTF-16, as PowerShell 5's >> does, or is UTF-16 with no byte-order mark; " +
	"write the whole log in one encoding, to a new file")

// misreadMarks has the mark in UTF-16 as it reads in UTF-8, and the other way round.
var misreadMarks = func() (marks [][]byte) {
	mark := []byte(telemetry.Mark)
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		utf16 := unicode.UTF16(order, unicode.IgnoreBOM)
		wide, _ := utf16.NewEncoder().Bytes(mark)
		even, _ := utf16.NewDecoder().Bytes(mark[:len(mark)-1])
		odd, _ := utf16.NewDecoder().Bytes(mark[1:])
		marks = append(marks, wide, even, odd)
	}
	return marks
}()

func hasMisreadMark(text []byte) bool {
	return slices.ContainsFunc(misreadMarks, func(mark []byte) bool { return bytes.Contains(text, mark) })
}

var errRewrapped = errors.New("PowerShell has cut up what the game printed on standard error; " +
	"print the telemetry on standard output, and redirect standard output alone, with > and no 2>&1")

// errorRecordLines is how far an error record may run: the wrapped text, the command, and then its category.
const errorRecordLines = 20

// isErrorRecord reports whether a line is part of what PowerShell 5 makes of a program's standard error.
func isErrorRecord(text []byte) bool { return bytes.Contains(text, []byte("+ CategoryInfo")) }
