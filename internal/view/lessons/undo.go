package lessons

import (
	"context"
	"math"
	"time"

	"github.com/netlab/netlab/lab/command"
)

var alone = trial{variant: "reconciled", sets: "players=1 script=stop"}

var undo = lesson{
	id: "commands", title: "Commands, undo and events",
	scene: `<p>A <dfn>command</dfn> is a request kept as data, such as “run right for a second”. Every input so far was one, which is
		why it could be sent, queued and run again. An <dfn>event</dfn> is a record of what did happen, such as “moved
		{{n "event/first"}} units right”.</p>
		<p>An avatar stands in the middle of a walled arena, with room to run {{n "avatar/room"}} units to the right. You command
		“run right for a second” {{n "avatar/commands"}} times, and then undo each.</p>`,
	question: `Which way of undoing brings it back to its start?`,
	choices: []choice{
		{"opposite", `Do the opposite command: “run left for a second”`, `It is neat, and needs no memory. But a command may do less than
			it asks. The wall cut the last run short, and nothing cuts its opposite short.`},
		{"event", `Reverse the event that each command caused`, `Only the event knows what the command really did.`},
		{"both", `Either one`, `They are the same in open ground, which is why this bug gets through testing. They part once the
			rules refuse some of a command, as the wall does.`},
		{"neither", `Neither: you must save the whole state first`, `Saving the state does work, and rollback does just that. But it
			is enough to record all that a command changed, and for a position that is one number.`},
	},
	right: "event",
	rule: func(f figures) string {
		switch opposite, event := f["opposite/off"] < 1, f["event/off"] < 1; {
		case opposite && event:
			return "both"
		case opposite:
			return "opposite"
		case event:
			return "event"
		}
		return "neither"
	},
	own: undoBothWays,
	ownCommands: []string{
		alone.command() + " --record",
		`printf '%s\n' 'do p1 move right 3s; move left 3s' 'goto 180' 'state x' 'goto 360' 'state x' undo 'state x' | netlab replay debug ` + recordedLog,
	},
	charts: []barChart{
		{"Distance from the start after undoing", "units", []bar{
			{label: "By opposite commands", figure: "opposite/off"},
			{label: "By reversed events", figure: "event/off"},
		}},
		{"What the same command did", "units", []bar{
			{label: "The first time", figure: "event/first"},
			{label: "The last time, into the wall", figure: "event/last"},
		}},
	},
	explanation: `<p>What a command does depends on the state that it meets, so the opposite commands overshoot by
		{{n "opposite/off"}} units. An event is settled, and can be reversed.</p>
		<p>Netcode divides the same way. A client sends commands, which the server may refuse, and the server sends back facts.
		If it believed a client's “I moved” or “I hit”, anyone could cheat.</p>`,
	try: `Each change of a setting there is a command that remembers the value it replaced. Move a slider, and undo it.`,
}

// forgetfulRun is undone by the opposite command.
type forgetfulRun struct{}

func (forgetfulRun) Do(a *avatar) time.Duration { return a.run(1) }
func (forgetfulRun) Undo(a *avatar)             { a.run(-1) }

// recordedRun keeps the event that it caused, and is undone by reversing that.
type recordedRun struct{ moved int32 }

func (r *recordedRun) Do(a *avatar) time.Duration {
	before := *a.x
	busy := a.run(1)
	r.moved = *a.x - before
	return busy
}

func (r *recordedRun) Undo(a *avatar) { *a.x -= r.moved }

func undoBothWays(_ context.Context, b *bench) error {
	first, last := new(recordedRun), new(recordedRun)
	for name, commands := range map[string][]command.Command[*avatar]{
		"opposite": {forgetfulRun{}, forgetfulRun{}, forgetfulRun{}},
		"event":    {first, new(recordedRun), last},
	} {
		a, err := newAvatar(b.games)
		if err != nil {
			return err
		}
		start := *a.x
		var history command.History[*avatar]
		for _, c := range commands {
			history.Do(a, c)
		}
		for range commands {
			history.Undo(a)
		}
		b.figures[name+"/off"] = math.Abs(float64(*a.x-start)) / a.scale
		if name == "event" {
			b.figures["event/first"], b.figures["event/last"] = float64(first.moved)/a.scale, float64(last.moved)/a.scale
			b.figures["avatar/room"], b.figures["avatar/commands"] = a.room, float64(len(commands))
		}
	}
	return nil
}
