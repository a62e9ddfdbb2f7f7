package capture

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// ErrAmbiguous is the error of a file that two formats would read.
var ErrAmbiguous = errors.New("its whole numbers never fall and seldom rise, so they may be round trips or a Mahimahi trace")

var listsPackets = regexp.MustCompile(`^.*\bProtocol\W.*\bInfo\b`) // Wireshark's header

// recognise names the format of a file from its start. CSV is what remains, so
// its reader is the one to say that a file is no capture.
func recognise(head string, expectCSV bool) (string, error) {
	head = strings.TrimSpace(head)
	if listsPackets.MatchString(head) {
		return "", errors.New("it is a list of packets, such as Wireshark exports, which is not a format that netlab reads: save the output of ping instead")
	}
	// Other text may stand before the JSON, and irtt's reader is the one to say so.
	if strings.HasPrefix(head, "{") || strings.Contains(head, `"round_trips":`) {
		return IRTT, nil
	}
	if isPing(head) {
		return Ping, nil
	}
	if expectCSV {
		return CSV, nil
	}
	var rises, falls int
	var previous uint64
	for i, line := range strings.Split(head, "\n") {
		n, err := strconv.ParseUint(strings.TrimSpace(line), 10, 32)
		switch {
		case err != nil:
			return CSV, nil
		case i > 0 && n > previous:
			rises++
		case n < previous:
			falls++
		}
		previous = n
	}
	// Round trips fall about as often as they rise. A trace with a stray fall is
	// still a trace, and its reader says where the fall is.
	switch {
	case rises >= 10*(falls+1):
		return Mahimahi, nil
	case falls > 0:
		return CSV, nil
	}
	return "", fmt.Errorf("%w: say which with --format csv or --format mahimahi", ErrAmbiguous)
}
