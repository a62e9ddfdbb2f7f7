package oracles

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

// Lockstep needs four ticks of input delay on this link. With fewer it stalls, which makes it quick and lean on paper.
const stalling = "duration = '4s'\nseeds = 3\nplayers = 2\nlink.rtt = '60ms'\n[[variant]]\nname = 'lockstep'\n"

func TestOracleD1WhatRunCallsFlawedIsNeitherTunedForNorContent(t *testing.T) {
	scenario, sessions := save(t, "stalling.toml", []byte(stalling)), save(t, "sessions.csv", []byte("rtt_ms\n60\n"))
	for _, budgets := range [][]string{{"--budget", "up_kbps <= 999"}, {"--budget", "game_speed >= 0.6", "--budget", "frozen_pct <= 45"}} {
		command := func(args ...string) string {
			return string(netlab(t, slices.Concat(args, budgets, []string{"--json", "--no-report"})...))
		}
		var sound []string
		for ticks := range 8 {
			set := fmt.Sprint("input_delay_ticks=", ticks+1)
			flawed := len(decode[struct{ Variants []struct{ Flaws []any } }](command("run", scenario, "--set", set)).Variants[0].Flaws) > 0
			if !flawed {
				sound = append(sound, fmt.Sprint(ticks+1))
			}
			share := decode[struct {
				Points []struct {
					Variants []struct {
						OK float64 `json:"ok_pct"`
					}
				}
			}](command("population", scenario, sessions, "--set", set, "--matches", "10")).Points[0].Variants[0].OK
			if flawed && ticks < 2 && share > 0 || flawed && share == 100 || ticks == 7 && share < 100 {
				t.Errorf("%v, %s: %g%% of the players are content, and run calls it flawed: %t", budgets, set, share, flawed)
			}
		}
		best := decode[struct {
			Best []struct{ Set map[string]string }
		}](command("tune", scenario, "--vary", "input_delay_ticks=1..8:1", "--minimize", "up_kbps")).Best
		if len(sound) == 8 || len(best) != 1 || !slices.Contains(sound, best[0].Set["input_delay_ticks"]) {
			t.Errorf("%v: tune picks %v, and run calls these sound: %v", budgets, best, sound)
		}
	}
}

func TestOracleD1AFigureHasOneInterval(t *testing.T) {
	for _, figure := range []string{"input_delay_ms.p95", "down_kbps", "frozen_pct"} {
		for _, seeds := range []string{"1", "4"} {
			// With one player, the worst player's figure is everyone's.
			args := []string{"--players", "1", "--variants", "naive", "--duration", "5s", "--seeds", seeds, "--budget", figure + " <= 9999"}
			run := decode[struct {
				Variants []struct{ Budgets []struct{ Low, High float64 } }
			}](string(netlab(t, append([]string{"run", "--loss", "5%", "--json", "--no-report"}, args...)...))).Variants[0].Budgets[0]
			dir := t.TempDir()
			netlab(t, append([]string{"sweep", "--vary", "link.loss=5%", "--out", dir}, args...)...)
			rows := must(csv.NewReader(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "sweep.csv"))))).ReadAll())
			cell := func(name string) float64 {
				return must(strconv.ParseFloat(rows[1][slices.Index(rows[0], figure+name)], 64))
			}
			if cell(".low") != run.Low || cell(".high") != run.High || math.Abs(cell(".margin")-(run.High-run.Low)/2) > 1e-6 {
				t.Errorf("%s on %s seeds: run gives %v, and sweep %g to %g ± %g", figure, seeds, run, cell(".low"), cell(".high"), cell(".margin"))
			}
		}
	}
}
