// Package playtest plays a real game: a program for each machine, with each player on their link, in real or virtual time.
//
// Nothing is judged while the game runs. Its output goes into logs, and its packets' fates into a file, which package measure then reads together.
package playtest

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/measure"
)

// ErrGame marks an error that is the fault of the game, of its command, or of a machine that cannot play it as asked.
var ErrGame = errors.New("the playtest failed")

// Config is what to play. All of it is needed.
type Config struct {
	// Plan has one variant, which is a real game. Source returns its scenario as stored.
	Plan   *plan.Plan
	Source func() (string, error)
	Seed   uint64
	// CreateLog opens the file for a machine's output.
	CreateLog func(machine string) (*os.File, error)
	// Packets is an empty file, which must stay open while the match is judged.
	Packets *os.File
	// Stage is told in words of each stage, and Progress of the time played.
	Stage    func(string)
	Progress func(done, total time.Duration)
}

// played is what is known of a match besides its files.
type played struct {
	// Logs has their paths, by machine.
	Logs    map[int]string
	Packets int64
	// Doubts are reasons not to trust the figures.
	Doubts, Notes []string
}

// Play plays the match, and returns it to be judged, with any reasons to doubt its figures. When it returns, all that it started is gone.
func Play(ctx context.Context, c Config) (_ *measure.Match, doubts []string, err error) {
	if err := checkCommands(c.Plan); err != nil {
		return nil, nil, err
	}
	game, play := c.Plan.Variants[0].Real, playInRealTime
	if game.Virtual {
		play = playInChild
	}
	done, err := play(ctx, c)
	if err != nil {
		return nil, nil, err
	}
	m, err := readLogs(ctx, c.Plan, done.Logs)
	if err != nil {
		return nil, nil, err
	}
	m.Notes = append(append(m.Notes, done.Doubts...), done.Notes...)
	if game.TCP {
		m.Notes = append(m.Notes, "Over TCP, the bandwidth and packets are those of the QUIC streams that carried the game's bytes, with their acknowledgements and resends. "+
			"The causes of spikes miss the wait for a resend.")
	}
	m.Network = packetFile{c.Packets, done.Packets}.replay
	return m, done.Doubts, nil
}

func playInRealTime(ctx context.Context, c Config) (*played, error) {
	w, err := newRealTime()
	if err != nil {
		return nil, err
	}
	return playMatch(ctx, c, w, rand.Text())
}

// readLogs reads them as measure does, with the players first.
func readLogs(ctx context.Context, p *plan.Plan, paths map[int]string) (*measure.Match, error) {
	logs := make([]*measure.Log, len(paths))
	for machine := range logs {
		var err error
		logs[machine], err = measure.Check(ctx, paths[machine])
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: %s wrote a log that cannot be judged: %v", ErrGame, titleOf(p, machine), err))
		}
	}
	m, err := measure.NewMatch(ctx, logs, false)
	if err != nil {
		return nil, fmt.Errorf("%w: %v", ErrGame, err)
	}
	return m, nil
}
