package capture

import (
	"errors"
	"fmt"
	"io"
	"strconv"
)

func (c *Capture) readMahimahi(r io.Reader) error {
	var latest uint64
	err := eachLine(r, func(line string) error {
		ms, err := strconv.ParseUint(line, 10, 32)
		if err != nil {
			return fmt.Errorf("%s is not a whole number of milliseconds, as each line of a Mahimahi trace is", excerpt(line))
		}
		if ms < latest {
			return fmt.Errorf("%d follows %d, but a Mahimahi trace never goes back: if these are round trips, use --format csv", ms, latest)
		}
		latest, c.Opportunities = ms, append(c.Opportunities, uint32(ms))
		return nil
	})
	if err == nil && latest == 0 {
		return errors.New("a Mahimahi trace must end after millisecond 0")
	}
	return err
}
