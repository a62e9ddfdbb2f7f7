// Package quic plays matches over quic-go itself, in virtual time.
//
// QUIC draws connection ids and packet numbers from crypto/rand, and they steer
// when it sends. [Run] leaves that global alone, so its results vary a little
// from run to run. [Isolate] plays each match in a child process with a seeded
// source, which is what the netlab command does.
package quic

import (
	"context"

	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// Run is [match.Run] for scenarios in which a variant may use QUIC. It stays in
// the caller's process, and marks those variants as not exactly repeatable.
func Run(ctx context.Context, s *scenarios.Scenario, options match.Options) (*match.Results, error) {
	options.QUIC = quic.PlayHere
	return match.Run(ctx, s, options)
}

// Isolate returns options with which [match.Run] plays each QUIC match in a new
// process of this program, so that it repeats. The program must call [ServeChild] as it starts.
func Isolate(options match.Options) match.Options {
	options.QUIC = quic.PlayInChild
	return options
}

// ServeChild returns at once, unless [Isolate] started this process. Then it
// plays the one match that it was started for, with games beside the built-in ones, and exits.
func ServeChild(games ...game.Definition) { quic.ServeChild(games...) }
