package promise

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/observer/telemetry"
)

func TestTelemetryMembersAreAsPromised(t *testing.T) {
	var members []string
	for field := range reflect.TypeFor[telemetry.Line]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		members = append(members, name)
	}
	keep(t, "telemetry.txt", members)
}

// At 20 frames a second ann runs 2 units a frame. Her own screen is one frame behind her, and bob's four.
func TestFormat1TelemetryLogsStillMeanTheSame(t *testing.T) {
	logs := must(filepath.Glob(fixtures + "telemetry/*"))
	holds(t, netlab(t, "", append([]string{"measure", "--json", "--no-report"}, logs...)...), map[string]string{
		"variants[0].":                    "model=program players[0].name=ann players[1].name=bob metrics.missing_pct=0",
		"variants[0].players[0].metrics.": "input_delay_ms.mean=50 own_error.max=2",
		"variants[0].players[1].metrics.": "remote_delay_ms.mean=200 remote_error.max=8",
	})
}
