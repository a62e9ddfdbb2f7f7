package engine

import (
	"cmp"
	"fmt"
	"io"

	"github.com/cespare/xxhash/v2"

	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// telemetryLogs are the files of one match's telemetry lines. The job wants none if `create` is nil.
type telemetryLogs struct {
	create func(machine string) (io.WriteCloser, error)
	writer *telemetry.Writer
	files  []io.Closer
}

// open makes a log for each player, and for a server that is the authority.
func (t *telemetryLogs) open(p *plan.Plan, v plan.Variant, seed uint64) error {
	if t.create == nil {
		return nil
	}
	var machines []string
	for _, player := range p.Players {
		machines = append(machines, player.Name)
	}
	players := len(machines)
	if !v.Model.Peer() {
		machines = append(machines, plan.Server)
	}
	var logs []io.Writer
	for _, machine := range machines {
		file, err := t.create(machine)
		if err != nil {
			return err
		}
		t.files, logs = append(t.files, file), append(logs, file)
	}
	// A match is named by all that shapes it, so that equal runs still write equal bytes.
	match := xxhash.Sum64(fmt.Appendf(p.Resolved.JSON(), " %q %d", v.Name, seed))
	t.writer = telemetry.NewWriter(fmt.Sprintf("%016x", match), machines[:players], logs)
	return nil
}

func (t *telemetryLogs) close(err error) error {
	if t.writer != nil {
		err = cmp.Or(err, t.writer.Flush())
	}
	for _, file := range t.files {
		err = cmp.Or(err, file.Close())
	}
	return err
}
