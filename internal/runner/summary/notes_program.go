package summary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

// programNotes says what a program's lines did not show, and which member would. A stepped one ran in virtual time.
func programNotes(v *result.Variant, t *tally.Tally, stepped bool) (notes []string) {
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	for _, id := range [...]metric.ID{metric.OwnError, metric.RemoteError} {
		if stat, whose := withheld(v, t, id); !stat.Sound(id) {
			note(`No %s%s: it may have been at its worst in frames whose input no "truth" named, and a figure without those could mislead.`, metric.All[id].Name, whose)
		}
	}
	if age, whose := withheld(v, t, metric.ViewAge); !age.Sound(metric.ViewAge) && age.N > age.Unknown.N {
		note(`No view age%s: positions do not show how old the picture was while the others stood still or the authority had halted them, and that could move the figure. Print "shows".`, whose)
	}
	missing, inPlay := v.Metrics.Get("missing_pct")
	switch {
	case !inPlay:
		note(`No errors, jumps or remote delays: no "truth" kept a player in play. Print it on the authority, with the keys that "draw" uses, and give each client's key as "me" if that is not its name.`)
	case t.Unjudged.N == 0 && missing < 100:
		note(`No errors: they need "input" on each client and "inputs" on the authority. Without those a brief halt by the authority can pass for a rest, so frozen frames may be more, and single delays are rough.`)
	case t.Unjudged.Sum > 0 && stepped:
		note(`%s: no "truth" named their input. A tick that runs several inputs of a player can name only the last.`, leftOutOfErrors(t))
	case t.Unjudged.Sum > 0:
		note(`%s: no "truth" named their input. Print "truth" and "inputs" after each input that the authority runs.`, leftOutOfErrors(t))
	}
	if missing == 100 {
		note(`No screen drew another player. Keep the players in sight of each other, and print "draw" on each client, with every player under the key that "truth" uses.`)
	} else if missing > 0 {
		note("Players in play were not drawn %.3g%% of the time, and are in no other figure then.", missing)
	}
	return notes
}

// leftOutOfErrors says what share of its samples each error lacks. One of them must lack some.
func leftOutOfErrors(t *tally.Tally) string {
	own := &t.UnjudgedOwn
	remote := &metric.Stat{N: t.Unjudged.N - own.N, Sum: t.Unjudged.Sum - own.Sum}
	switch {
	case remote.Sum == 0:
		return fmt.Sprintf("own_error leaves out %.3g%% of frames", 100*own.Mean())
	case own.Sum == 0:
		return fmt.Sprintf("remote_error leaves out %.3g%% of frames", 100*remote.Mean())
	}
	return fmt.Sprintf("own_error leaves out %.3g%% of frames, and remote_error %.3g%%", 100*own.Mean(), 100*remote.Mean())
}

// withheld returns the samples of the players who get no figure for a measure, and words that name them unless that is everyone.
// If all get one, or their samples together would pass, it returns everyone's or one player's.
func withheld(v *result.Variant, t *tally.Tally, id metric.ID) (samples *metric.Stat, whose string) {
	var all, lacking metric.Stat
	var names []string
	for i := range t.Players {
		stat := &t.Players[i][id]
		all.Merge(stat)
		if !stat.Sound(id) {
			lacking.Merge(stat)
			names, samples = append(names, v.Players[i].Name), stat
		}
	}
	if names == nil {
		return &all, ""
	}
	if !lacking.Sound(id) {
		samples = &lacking
	}
	if len(names) < len(t.Players) {
		whose = " for " + spell.Some(names)
	}
	return samples, whose
}

// delayNotes says what the delays rest on, or why there is none.
func delayNotes(v *result.Variant, t *tally.Tally) (notes []string) {
	if t.Presses == 0 {
		return []string{`No delays: there was no press. Print "press" whenever a player's movement input changes.`}
	}
	for kind, name := range [...]string{tally.InputDelaySpike: "input delay", tally.RemoteDelaySpike: "remote delay"} {
		advice := `Print "shows". If the bot repeats itself, let it turn at uneven times.`
		if t.Unjudged.N == 0 {
			advice = `Print "input" on each client and "inputs" on the authority.`
		} else if kind == tally.InputDelaySpike {
			advice = "The own picture may stray from the true path, as with guesses, many corrections or coarse rounding, or the bot may repeat itself."
		}
		id, presses := tally.Delays[kind], "presses"
		if kind == tally.RemoteDelaySpike && len(t.Players) > 2 {
			presses = "presses, counted on each screen,"
		}
		delay, whose := withheld(v, t, id)
		switch timed, shown := delay.N, delay.N+delay.Unknown.N; {
		case delay.Sound(id):
		case 2*timed < shown:
			notes = append(notes, fmt.Sprintf("No %s%s: only %d of %d %s could be timed. %s", name, whose, timed, shown, presses, advice))
		default:
			notes = append(notes, fmt.Sprintf("No %s%s: %d of %d %s could not be timed, and were so unlike the rest that a figure without them would mislead. %s", name, whose, shown-timed, shown, presses, advice))
		}
		var timed, shown int64
		for i := range t.Players {
			if given := &t.Players[i][id]; given.Sound(id) {
				timed, shown = timed+given.N, shown+given.N+given.Unknown.N
			}
		}
		if 10*timed < 9*shown {
			notes = append(notes, fmt.Sprintf("The %s rests on %d of %d %s. At the others the positions do not tell when they showed.", name, timed, shown, strings.TrimSuffix(presses, ",")))
		}
	}
	return notes
}

// axisNotes names the axis that has most of an error, if one does.
func axisNotes(v *result.Variant, t *tally.Tally) (notes []string) {
	const most = 0.8
	remote, _ := v.Metrics.Get("remote_error.mean")
	for kind, id := range [...]metric.ID{metric.OwnError, metric.RemoteError} {
		sums := t.ErrorAxes[kind][:]
		axis := slices.Index(sums, slices.Max(sums))
		share := float64(sums[axis]) / float64(sums[0]+sums[1]+sums[2])
		// An own error that is slight beside the others' is only rounding.
		if mean, _ := v.Metrics.Get(metric.All[id].Name + ".mean"); share >= most && mean > remote/100 {
			notes = append(notes, fmt.Sprintf("%.0f%% of %s lies along %c, the %s number of a position.", 100*share, metric.All[id].Name, "xyz"[axis], [...]string{"first", "second", "third"}[axis]))
		}
	}
	return notes
}
