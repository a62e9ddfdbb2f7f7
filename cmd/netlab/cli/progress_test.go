package cli

import (
	"strings"
	"testing"
	"time"
)

func TestProgressShowsOnlyOnceARunIsLongAndThenClearsItself(t *testing.T) {
	var screen strings.Builder
	p := progress{terminal: &screen, from: time.Now().Add(time.Hour)}
	p.update(time.Minute, 4*time.Minute)
	p.clear()
	if screen.Len() > 0 {
		t.Errorf("a short run drew %q", &screen)
	}

	p.from = time.Now()
	p.update(time.Minute, 4*time.Minute)
	p.clear()
	if !strings.Contains(screen.String(), "25%") || !strings.HasSuffix(screen.String(), " \r") {
		t.Errorf("a long run drew %q", &screen)
	}
}

func TestProgressStaysOutOfFilesAndPipes(t *testing.T) {
	var log strings.Builder
	p := newProgress(&log)
	p.from = time.Now()
	p.update(time.Minute, 4*time.Minute)
	if log.Len() > 0 {
		t.Errorf("drew %q", &log)
	}
}
