package report

import (
	"image/color"
	"testing"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/view/chart"
)

func TestNoTwoStagesShareAColour(t *testing.T) {
	taken := map[color.NRGBA]string{}
	for s := range metric.StageCount {
		paint := chart.Part(int(s))
		if other := taken[paint]; other != "" {
			t.Errorf("%s has the colour of %s", stageLabel(s), other)
		}
		taken[paint] = stageLabel(s)
	}
}
