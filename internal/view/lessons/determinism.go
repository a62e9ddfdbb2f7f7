package lessons

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/lab/replay"
)

var recorded = trial{name: "log", variant: "reconciled"}

// recordedLog is where `netlab run --record` puts the log of such a trial.
const recordedLog = "reports/compare/replays/reconciled-1-server.netlog"

var determinism = lesson{
	id: "determinism", title: "Determinism and replay",
	scene: `<p>A game is <dfn>deterministic</dfn> if the same start and the same inputs always give the same states. Lockstep and
		rollback depend on that. It also makes a <dfn>replay</dfn> cheap: record the inputs, and run them again.</p>
		<p>We record {{n "log/players"}} players for {{n "log/ticks"}} ticks. Then we replay them with a common shortcut: each step
		moves by the time that its frame took, in place of a fixed tick. Frames take from half a tick to one and a half, and
		exactly one on average.</p>`,
	question: `How close do the replayed players stay to the recorded ones?`,
	choices: []choice{
		{"exact", `Exactly on them, since the inputs are the same`, `The keys are the same, but the length of a step is an input to the
			rules too, and nobody recorded it.`},
		{"close", `Within an avatar's width, since the errors cancel out`, `The errors average zero, but their sum wanders ever further,
			like the lead of heads over tails. Nothing pulls a replay back.`},
		{"far", `They stray by several avatars' widths`, `Each state is built on the last, so an error is kept and breeds more.`},
	},
	right: "far",
	rule: func(f figures) string {
		switch widths := f["log/variable-dt.drift"] / f["avatar/width"]; {
		case widths == 0:
			return "exact"
		case widths <= 1:
			return "close"
		case widths >= 3:
			return "far"
		}
		return ""
	},
	own: replayThreeWays,
	ownCommands: []string{
		recorded.command() + " --record",
		"netlab replay verify " + recordedLog,
		"netlab replay verify " + recordedLog + " --bug " + string(replay.VariableDT),
		"netlab replay verify " + recordedLog + " --bug " + string(replay.UnseededRandom),
	},
	charts: []barChart{
		{"Furthest from the recording", "units", []bar{
			{label: "An avatar's width", figure: "avatar/width", yardstick: true},
			{label: "Steps of a frame's time", figure: "log/variable-dt.drift"},
		}},
		{"Replayed exactly before the first difference", "ticks", []bar{
			{label: "Fixed ticks, the same seed", figure: "log/faithful.exact"},
			{label: "Steps of a frame's time", figure: "log/variable-dt.exact"},
			{label: "Another random seed", figure: "log/unseeded-random.exact"},
		}},
	},
	explanation: `<p>Small errors add up, until a push goes differently and the recorded keys belong to another match. With
		fixed ticks, {{n "log/faithful.exact"}} of {{n "log/ticks"}} ticks replay bit for bit. Random numbers must repeat too, so the
		log holds their <dfn>seed</dfn>. Between peers, any such difference is a <dfn>desync</dfn>: each plays on in a world of their own.</p>`,
	live: []string{"bug=variable-dt"},
	try:  `The same shortcut in a <code>reconciled</code> client makes it disagree with the server whenever you move.`,
}

// replayThreeWays records a match, and replays it faithfully and with each bug.
func replayThreeWays(ctx context.Context, b *bench) error {
	log, err := os.CreateTemp("", "netlab-lesson-")
	if err != nil {
		return err
	}
	defer os.Remove(log.Name())
	defer log.Close() // in case the match never starts
	record := func(string, uint64, string) (io.WriteCloser, error) { return log, nil }
	if err := b.run(ctx, recorded, runner.Options{Record: record}); err != nil {
		return err
	}
	for name, bug := range map[string]replay.Bug{"faithful": "", "variable-dt": replay.VariableDT, "unseeded-random": replay.UnseededRandom} {
		verdict, err := replay.Verify(ctx, log.Name(), replay.Options{Games: b.games, Bug: bug})
		if err != nil {
			return fmt.Errorf("the %s replay: %w", name, err)
		}
		exact := verdict.Ticks
		if verdict.Difference != nil {
			exact = verdict.Difference.Tick - 1
		}
		b.figures["log/ticks"], b.figures["log/"+name+".exact"] = float64(verdict.Ticks), float64(exact)
		if verdict.Drift != nil {
			b.figures["log/"+name+".drift"] = verdict.Drift.Max
		}
	}
	return measureAvatar(ctx, b)
}
