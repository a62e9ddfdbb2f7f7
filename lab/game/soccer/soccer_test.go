package soccer

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
	"github.com/netlab/netlab/lab/game/internal/gametest"
)

func wantUnits(t *testing.T, what string, stored int32, want float64) {
	t.Helper()
	if got := float64(stored) / fixed.Unit; math.Abs(got-want) > 0.6 {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestMomentumIsTheSameAtAnyTickRate(t *testing.T) {
	for _, tickRate := range []int{10, 20, 50, 128, 1000} {
		w := gametest.Start(Definition(), 1, tickRate, nil)
		car, ball := w.State.Row(cars, 0), w.State.Row(balls, 0)
		car[y], ball[speedX] = -200*fixed.Unit, -200*fixed.Unit
		w.Steer(0, 1, 0)
		w.Run(time.Second) // 75 units to reach 300 a second, and 150 more
		wantUnits(t, "the car after a second", car[x], -250+225)
		w.Steer(0, 0, 0)
		w.Run(2 * time.Second)
		wantUnits(t, "the car at rest", car[x], -250+300)
		wantUnits(t, "the ball at rest", ball[x], -200.0*200/(2*125))
		if car[speedX] != 0 || ball[speedX] != 0 {
			t.Errorf("at %d ticks they creep on: %v, %v", tickRate, car, ball)
		}
	}
}

func TestAKnockKeepsMomentum(t *testing.T) {
	// Along a 3-4-5 line at 400 units a second: 3 × 400 = 3 × 225 + 525, and they part at 300.
	car, ball := []int32{0, 0, 240 * fixed.Unit, 320 * fixed.Unit}, []int32{30 * fixed.Unit, 40 * fixed.Unit, 0, 0}
	for range 2 { // the second time they are parting
		collide(car, ball, carRadius+ballRadius, carWeight)
		wantUnits(t, "the car's speed", car[speedX], 225*0.6)
		wantUnits(t, "the ball's speed", ball[speedY], 525*0.8)
		wantUnits(t, "their distance", int32(offset(car, ball).length()), 60)
	}
}

func TestOnlyABallBetweenThePostsScores(t *testing.T) {
	for _, c := range []struct{ side, y, left, right int32 }{{1, 120, 0, 1}, {-1, -120, 1, 0}, {1, 121, 0, 0}, {-1, -121, 0, 0}} {
		w := gametest.Start(Definition(), 1, 60, nil)
		ball, goals := w.State.Row(balls, 0), w.State.Row(score, 0)
		ball[x], ball[y], ball[speedX] = c.side*464*fixed.Unit, c.y*fixed.Unit, c.side*400*fixed.Unit
		w.Tick()
		scored := c.left+c.right > 0
		if goals[leftGoal] != c.left || goals[rightGoal] != c.right || scored != (ball[x] == 0) {
			t.Errorf("%+v: the score is %v, and the ball %v", c, goals, ball)
		}
		if !scored {
			wantUnits(t, "the speed off the wall", ball[speedX]*c.side, -0.75*(400-125.0/60))
		}
	}
}

func TestALungeWaitsForItsCooldown(t *testing.T) {
	w := gametest.Start(Definition(), 1, 100, nil)
	car := w.State.Row(cars, 0)
	w.Attack(0)
	w.Tick()
	wantUnits(t, "the speed at the ball", car[speedX], 600-6)
	w.Steer(0, 0, 1)
	for tick := 1; tick <= 60; tick++ {
		w.Skill(0)
		w.Tick()
		if boosted := car[speedY] > 590*fixed.Unit; boosted != (tick == 60) {
			t.Fatalf("%d0 ms after a lunge, the car is %v", tick, car)
		}
	}
}

// Logs hold the hash of every state, so the rules may never change.
func TestBotsMeetTheBallOftenAndTheRulesStay(t *testing.T) {
	for players, want := range map[int][4]int32{2: {20, 17, -318489, -289549}, 4: {28, 24, -417135, 129852}, 8: {21, 25, -29162, -725}} {
		w := gametest.Start(Definition(), players, 60, nil)
		bots, due := make([]game.Bot, players), make([]time.Duration, players)
		for i := range bots {
			bots[i] = w.Bot(i, new(game.NewRand(1, uint64(i))))
			due[i] = bots[i].Wait()
		}
		const seconds = 300
		ball, goals, knocks := w.State.Row(balls, 0), w.State.Row(score, 0), 0
		for range seconds * 60 {
			for i, bot := range bots {
				for due[i] -= w.Span; due[i] <= 0; due[i] += bot.Wait() {
					bot.Act(w.Moves[i].Input, func() *game.State { return w.State })
				}
			}
			before := fixed.Length(int64(ball[speedX]), int64(ball[speedY]))
			w.Tick()
			if fixed.Length(int64(ball[speedX]), int64(ball[speedY])) > before+50*fixed.Unit { // walls only slow it
				knocks++
			}
		}
		if knocks < seconds/4 || min(goals[leftGoal], goals[rightGoal]) < 5 {
			t.Errorf("%d bots: %d knocks, and a score of %v", players, knocks, goals)
		}
		if got := [4]int32{goals[leftGoal], goals[rightGoal], ball[x], ball[y]}; got != want {
			t.Errorf("%d bots, %d knocks: the score and the ball end as %#v", players, knocks, got)
		}
	}
}
