package promise

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/engine/program"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestTelemetryMembersAreAsPromised(t *testing.T) {
	var members []string
	for field := range reflect.TypeFor[telemetry.Line]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		members = append(members, name)
	}
	keep(t, "telemetry.txt", members, shown)
}

func TestTheRestOfTheProtocolIsAsPromised(t *testing.T) {
	lines := slices.Concat(
		[]string{"mark " + telemetry.Mark, fmt.Sprint("version ", telemetry.Protocol)},
		declared("first line", reflect.TypeFor[program.Hello]()),
		declared("frame", reflect.TypeFor[program.Frame]()),
		declared("playtest_window", reflect.TypeFor[telemetry.Window]()),
	)
	sends, _ := program.ParseSends([]byte(`[{"to": "p1", "text": "hi"}, {"to": "p2", "data": "aGk="}]`))
	if reflect.DeepEqual(sends, []program.Send{{To: "p1", Bytes: []byte("hi"), Text: true}, {To: "p2", Bytes: []byte("hi")}}) {
		lines = append(lines, "send[].to", "send[].text", "send[].data")
	}
	for name := range (&plan.Plan{Params: map[string]any{"KEY": true}}).Placeholders("") {
		lines = append(lines, "placeholder {"+name+"}")
	}
	keep(t, "protocol.txt", lines, shown)
}

// At 20 frames a second ann runs 2 units a frame. Her own screen is one frame behind her, and bob's four.
func TestStoredTelemetryLogsStillMeanTheSame(t *testing.T) {
	logs := must(filepath.Glob(added + "telemetry/*"))
	holds(t, netlab(t, "", append([]string{"measure", "--json", "--no-report"}, logs...)...), map[string]string{
		"variants[0].":                    "model=program players[0].name=ann players[1].name=bob metrics.missing_pct=0",
		"variants[0].players[0].metrics.": "input_delay_ms.mean=50 own_error.max=2",
		"variants[0].players[1].metrics.": "remote_delay_ms.mean=200 remote_error.max=8",
	})
}
