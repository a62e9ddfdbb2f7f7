package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

func newList(games []game.Definition) *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the built-in scenarios, games, models, measures, link presets and keys",
		Example: "  netlab list\n  netlab list | grep -i jitter",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("list takes no argument, but got %q; netlab show prints one scenario", args)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), listing(scenario.Catalog(games...)))
			return err
		},
	}
}

func listing(catalog scenario.Listing) string {
	var models, measures []scenario.Entry
	for _, model := range plan.Models {
		models = append(models, scenario.Entry{Name: string(model), Summary: model.Traits().Summary})
	}
	for _, measure := range metric.All {
		measures = append(measures, scenario.Entry{Name: measure.Name, Summary: measure.Doc})
	}
	return strings.Join([]string{
		section("Scenarios (netlab run NAME)", builtInScenarios()),
		section("Games (--game NAME)", catalog.Games),
		section("Models (--variants NAME,NAME)", models),
		section("Measures", measures),
		section("Link presets (--link NAME)", catalog.Presets),
		section("Keys (--set KEY=VALUE; \"netcode.\" may be left out)", catalog.Keys),
	}, "\n")
}

func section(title string, entries []scenario.Entry) string {
	width := 0
	for _, entry := range entries {
		width = max(width, len(entry.Name))
	}
	lines := []string{title}
	for _, entry := range entries {
		lines = append(lines, fmt.Sprintf("  %-*s  %s", width, entry.Name, entry.Summary))
	}
	return strings.Join(lines, "\n") + "\n"
}

func builtInScenarios() (entries []scenario.Entry) {
	for _, name := range scenario.BuiltIn() {
		s, _ := scenario.Load(name) // built in, so it loads
		entries = append(entries, scenario.Entry{Name: name, Summary: s.Title()})
	}
	return entries
}
