package oracles

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// insides is a folder's right.json, whose figures come from inside the game. A figure is null where there is none.
type insides struct {
	InputDelay  float64  `json:"input_delay_ms"`
	RemoteDelay *float64 `json:"remote_delay_ms"`
	Presses     float64  `json:"presses"`
	RemoteError *float64 `json:"remote_error"`
	Still       *float64 `json:"still_while_moving_pct"`
	Missing     float64  `json:"missing_pct"`
	GameSpeed   float64  `json:"game_speed"`
}

// realMatches returns the folders in the one that NETLAB_LOGS names, or with -short half of them.
// Each has the gzipped logs of a match of two players.
func realMatches(t *testing.T) (folders []string) {
	dir := os.Getenv("NETLAB_LOGS")
	if dir == "" && os.Getenv("CI") != "" {
		t.Fatal("NETLAB_LOGS is not set")
	} else if dir == "" {
		t.Skip("NETLAB_LOGS is not set")
	}
	for i, path := range must(filepath.Glob(filepath.Join(dir, "*", "right.json"))) {
		if i%2 == 0 || !testing.Short() {
			folders = append(folders, filepath.Dir(path))
		}
	}
	if folders == nil {
		t.Fatalf("no folder in %s has a right.json", dir)
	}
	return folders
}

// unzip returns the paths of a match's plain logs, and the usual time between its frames in ms.
func unzip(t *testing.T, folder string) (logs []string, frame float64) {
	var gaps []float64
	for _, path := range must(filepath.Glob(filepath.Join(folder, "*.log.gz"))) {
		text := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
		logs = append(logs, save(t, strings.TrimSuffix(filepath.Base(path), ".gz"), text))
		gaps = append(gaps, frameGaps(text)...)
	}
	slices.Sort(gaps)
	return logs, gaps[len(gaps)/2]
}

func frameGaps(log []byte) (gaps []float64) {
	var last float64
	for text := range bytes.Lines(log) {
		var line struct{ T float64 }
		_, object, _ := bytes.Cut(text, []byte("netlab:"))
		if !bytes.Contains(object, []byte(`"draw"`)) || json.Unmarshal(object, &line) != nil {
			continue
		}
		if last > 0 {
			gaps = append(gaps, 1000*(line.T-last))
		}
		last = line.T
	}
	return gaps
}

func TestOracleJ2RealGamesGetTheFiguresOfTheirInsides(t *testing.T) {
	for _, folder := range realMatches(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			var right insides
			if err := json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "right.json"))), &right); err != nil {
				t.Fatal(err)
			}
			logs, frame := unzip(t, folder)
			got := measure(t, logs).Metrics
			wantRealDelays(t, got, right, frame)
			wantRealPictures(t, got, right)
			if right.GameSpeed < 0.95 {
				wantCalledFlawed(t, logs)
			}
		})
	}
}

func wantRealDelays(t *testing.T, got metrics, right insides, frame float64) {
	got.wantNear(t, inputDelay+".mean", right.InputDelay, frame)
	// Of a player who falls out of the world, no screen draws the presses. Of those in two rooms, their own does.
	drawn := right.Presses
	if right.Missing < 100 {
		drawn *= 1 - right.Missing/100
	}
	got.wantAtLeast(t, inputDelay+".n", 0.75*drawn)
	got.wantAtLeast(t, "presses_timed_pct", 75)
	if right.RemoteDelay == nil {
		got.wantAbsent(t, remoteDelay+".mean")
		return
	}
	got.wantNear(t, remoteDelay+".mean", *right.RemoteDelay, frame)
	got.wantAtLeast(t, remoteDelay+".n", 0.75*drawn)
}

func wantRealPictures(t *testing.T, got metrics, right insides) {
	got.wantNear(t, "missing_pct", right.Missing, 1)
	if right.RemoteError == nil {
		got.wantAbsent(t, "remote_error.mean")
	} else {
		got.wantNear(t, "remote_error.mean", *right.RemoteError, 0.02**right.RemoteError)
	}
	if _, given := got.get("game_speed"); given {
		got.wantNear(t, "game_speed", right.GameSpeed, 0.02)
	}
	frozen, given := got.get("frozen_pct")
	switch {
	case right.Still != nil && *right.Still >= 0.2:
		// Rests hide freezes, so the game's own figure is a floor.
		got.wantAtLeast(t, "frozen_pct", *right.Still*2/3)
	case frozen >= 1, !given && right.Still != nil:
		t.Errorf("%s, want under 1", got.say("frozen_pct"))
	}
}

func wantCalledFlawed(t *testing.T, logs []string) {
	const warning = "has a flaw"
	output := netlab(t, slices.Concat([]string{"measure", "--no-report"}, logs)...)
	if !bytes.Contains(output, []byte(warning)) {
		t.Errorf("the game stalls, so want %q in:\n%s", warning, output)
	}
}
