package chart

import (
	"slices"
	"testing"
)

func TestAnAxisReachesBelowZero(t *testing.T) {
	axis := axisBetween(-250, 150, 4)
	var labels []string
	for _, label := range axis.ticks {
		labels = append(labels, label)
	}
	if want := []string{"-200", "-100", "0", "100"}; !slices.Equal(labels, want) {
		t.Errorf("the ticks are %v, want %v", labels, want)
	}
	if share := axis.share(-150); share != 0.25 {
		t.Errorf("-150 lies %g of the way up, want 0.25", share)
	}
}
