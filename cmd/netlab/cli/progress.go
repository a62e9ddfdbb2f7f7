package cli

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// patience is how long a run goes without a progress bar.
const patience = time.Second

// progress draws how much of the simulated time is done, once a run has proved long.
type progress struct {
	terminal io.Writer // nil draws nothing
	doing    string
	from     time.Time
	bar      *progressbar.ProgressBar
	shown    bool
}

func newProgress(w io.Writer) *progress {
	if !isTerminal(w) {
		return new(progress)
	}
	return &progress{terminal: w, doing: "simulating", from: time.Now().Add(patience)}
}

// update and clear ignore errors: a bar that cannot be drawn is no reason to lose a run.
func (p *progress) update(done, total time.Duration) {
	if p.terminal == nil {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total.Milliseconds(),
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription(p.doing),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
		p.bar.StartWithoutRender() // so that its estimate counts the time before it shows
	}
	if !time.Now().Before(p.from) {
		p.shown = true
		_ = p.bar.Set64(done.Milliseconds())
	}
}

func (p *progress) clear() {
	if p.shown {
		_ = p.bar.Clear()
	}
}
