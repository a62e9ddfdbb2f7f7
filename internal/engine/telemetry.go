package engine

import (
	"cmp"
	"io"

	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// telemetryLogs are the files of one match's telemetry lines. The writer is nil if the job wants none.
type telemetryLogs struct {
	writer *telemetry.Writer
	files  []io.Closer
}

// open makes a log for each player, and for a server that is the authority. A program prints its own lines, and gets none.
func (t *telemetryLogs) open(job *Job) error {
	model := job.Plan.Variants[job.Variant].Model
	if job.Telemetry == nil || model.Traits().Outside {
		return nil
	}
	var machines []string
	for _, player := range job.Plan.Players {
		machines = append(machines, player.Name)
	}
	players := len(machines)
	if !model.Peer() {
		machines = append(machines, plan.Server)
	}
	var logs []io.Writer
	for _, machine := range machines {
		file, err := job.Telemetry(machine)
		if err != nil {
			return err
		}
		t.files, logs = append(t.files, file), append(logs, file)
	}
	t.writer = telemetry.NewWriter(machines[:players], logs)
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
