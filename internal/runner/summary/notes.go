package summary

import (
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/lab/result"
)

// notesOn says what would make a reader take a variant's figures for better than they are.
// The asides are those of the notes that change no decision.
func (s *Series) notesOn(v *result.Variant) (notes, asides []string) {
	p, settings, t := s.plan, s.variant, s.tally
	if s.desynced > 0 {
		notes = append(notes, s.desyncNote())
	}
	notes = append(notes, linkNotes(v.Links, p.Server.HasUpload())...)
	notes = append(notes, s.matchNotes.Sentences("note", s.seeds)...)
	if t.Unrepeatable {
		notes = append(notes, "QUIC ran in the caller's process, so these figures are not exactly repeatable.")
	}
	own, _ := v.Metrics.Get("presses_unseen_pct")
	if own > 0 {
		notes = append(notes, fmt.Sprintf("%.3g%% of presses never showed on the player's own screen, and are not in the input delay.", own))
	}
	if unseen, _ := v.Metrics.Get("remote_unseen_pct"); unseen > 0 && unseen != own {
		notes = append(notes, fmt.Sprintf("%.3g%% of presses never showed on another player's screen, and are not in the remote delay.", unseen))
	}
	if settings.Model.Traits().Outside {
		asides = axisNotes(v, t)
		notes = slices.Concat(notes, delayNotes(v, t), asides, programNotes(v, t, settings.Command != nil))
	} else if t.Unjudged.Sum > 0 {
		notes = append(notes, fmt.Sprintf("%.3g%% of frames are not in the errors: the authority never got far enough to give them a true position.", 100*t.Unjudged.Mean()))
	}
	if speed, _ := v.Metrics.Get("game_speed"); slices.ContainsFunc(v.Flaws, func(f result.Flaw) bool { return f.Measure == "game_speed" }) {
		slow := fmt.Sprintf("The game ran at %.0f%% of its speed, which makes its errors and bandwidth look smaller.", 100*speed)
		notes, asides = append(notes, slow), append(asides, slow) // the flaw has said so
	}
	var seeds []uint64
	for i := range uint64(s.seeds) {
		seeds = append(seeds, s.firstSeed+i)
	}
	if note := engine.TraceNote(p, settings, t.Links, seeds); note != "" {
		notes = append(notes, note)
	}
	return notes, asides
}

func linkNotes(links []result.Link, upload bool) (notes []string) {
	var dead, slow, full []string
	for _, l := range links {
		name := l.From + " to " + l.To
		if l.Sent > 0 && l.Delivered+l.InFlight == 0 {
			dead = append(dead, name)
			continue
		}
		if l.Sent > 0 && l.Delivered == 0 {
			slow = append(slow, name)
		}
		if l.Overflowed > 0 {
			full = append(full, name)
		}
	}
	if len(dead) > 0 {
		notes = append(notes, fmt.Sprintf("Dead link: nothing arrived from %s.", spell.Some(dead)))
	}
	if len(slow) > 0 {
		notes = append(notes, fmt.Sprintf("The match ended while the first packets from %s were still on their way. Raise warmup or duration.", spell.Some(slow)))
	}
	if len(full) > 0 {
		limit := "the link's rate"
		if upload {
			limit = "the server's upload or the link's rate"
		}
		notes = append(notes, fmt.Sprintf("The queue overflowed from %s: more was sent than %s carries.", spell.Some(full), limit))
	}
	return notes
}

// desyncNote describes the first match that desynced, and counts the rest.
func (s *Series) desyncNote() string {
	d := s.firstDesync.Desync
	note := fmt.Sprintf("Desync at tick %d of seed %d: %s.%s is %s on %s and %s on %s.",
		d.Tick, s.firstDesync.Seed, d.Entity, d.Field, d.Values[0], d.Peers[0], d.Values[1], d.Peers[1])
	if d.Input != nil {
		match := fmt.Sprintf(" with seed %d", s.firstDesync.Seed)
		if s.plan.NoLinks {
			match = ""
		}
		note = fmt.Sprintf("Desync%s: after input %d of %s, that player is at %s on %s and at %s on %s.",
			match, *d.Input, d.Player, d.Values[0], d.Peers[0], d.Values[1], d.Peers[1])
	}
	if d.NoticedTick > 0 {
		note += fmt.Sprintf(" The checksum of tick %d gave it away.", d.NoticedTick)
	}
	if s.seeds > 1 {
		note += fmt.Sprintf(" %d of %d matches desynced.", s.desynced, s.seeds)
	}
	return note + " After a desync there is no one true position."
}
