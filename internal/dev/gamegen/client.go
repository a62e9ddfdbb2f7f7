package gamegen

type client struct {
	*world
	player           int
	name             string
	log              *log
	uplink, downlink link
	phase            float64 // when its first tick began

	script []move
	held   input
	inputs []input // by number; input 0 is the rest before the first

	view             view
	newestAtSnapshot int // the newest input when the last snapshot came
	history          history
}

func newClient(w *world, player int) *client {
	g := w.game
	c := &client{
		world: w, player: player, name: playerName(player), log: &log{game: g},
		uplink:   link{g, player, true, w.random(player, uplinkStream)},
		downlink: link{g, player, false, w.random(player, downlinkStream)},
		script:   g.script(w.random(player, handsStream)),
		inputs:   []input{{}},
		view:     view{game: g, drawn: map[int]picture{}},
		history:  history{shown: map[string]int{}},
	}
	if player < len(g.Clocks) {
		c.log.clock = g.Clocks[player]
	}
	return c
}

func (c *client) newest() int { return len(c.inputs) - 1 }

func (c *client) receive(now float64, s snapshot) {
	c.view.add(now, s)
	c.newestAtSnapshot = c.newest()
}

func (c *client) frame(now float64) {
	for len(c.script) > 0 && c.script[0].at <= now {
		next := c.script[0]
		c.script, c.held = c.script[1:], next.input
		c.history.notePress(c.name, next.at, now, c.newest()+1)
		c.log.print(next.at, line{Press: true})
	}
	for float64(len(c.inputs)) <= (now-c.phase)*float64(c.game.TickRate) {
		c.inputs = append(c.inputs, c.held)
	}
	if len(c.view.snapshots) > 0 {
		c.draw(now)
	}
	newest := c.newest()
	c.send(now, c.uplink, func(now float64) { c.server.receive(now, c.player, newest) })
}

func (c *client) draw(now float64) {
	newest := c.newest()
	l := line{Draw: map[string][]float64{}, Input: &newest, Tick: &newest}
	frame := Frame{Screen: c.name, At: Start + now}
	for player, other := range c.clients {
		if other == c && c.game.Own != Naive {
			at, number := c.predict()
			l.Draw[c.name] = c.log.position(at)
			c.history.noteShown(c.name, now, func(p *Press) bool { return p.Input <= number })
			continue
		}
		p := c.view.draw(now, player, newest-c.game.InputLag)
		l.Draw[other.name] = c.log.position(p.at)
		other.history.noteShown(c.name, now, func(press *Press) bool { return press.includedAt(Start + p.moment) })
		if other != c {
			frame.Moment = Start + p.moment
			l.Shows = c.log.shows(p.moment, c.view.newest().sent)
			if p.repeats && other.movesOnFrom(p.source) {
				frame.Still = append(frame.Still, other.name)
			}
		}
	}
	c.history.frames = append(c.history.frames, frame)
	c.log.print(now, l)
}

// predict returns where the client puts its own player, and the newest input that this includes.
func (c *client) predict() (vector, int) {
	own := c.view.newest().players[c.player]
	if c.game.Own == Overwrite {
		own.number = c.newestAtSnapshot
	}
	for own.number < c.newest()-c.game.InputLag {
		own.number++
		own.avatar = c.game.step(own.avatar, c.inputs[own.number])
	}
	return c.game.place(own.avatar), own.number
}

// movesOnFrom reports whether the player's next input after a state moves them.
func (c *client) movesOnFrom(s state) bool {
	next := c.game.step(s.avatar, c.inputs[min(s.number+1, c.newest())])
	return c.game.place(next) != c.game.place(s.avatar)
}
