package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/internal/scenario/sheet"
	"github.com/netlab/netlab/internal/tool/fit"
)

func newImport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Fit a [link] table to a capture of a real network",
		Long: `Read the output of ping, irtt, mtr, WinMTR or PingPlotter, round trips in CSV, or
a Mahimahi trace, and print the [link] table that is most like it. The output is
a scenario as it stands. Its comments set the capture beside the fitted link, and
say when the fit is poor or the capture too short.`,
		Example: "  netlab import ping.txt > home.toml\n  netlab import playtest.csv --column rtt --interval 50ms",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("import reads one capture; write netlab import FILE")
			}
			return nil
		},
	}
	var format, host, interval once
	table := sheet.Options{Columns: map[string]string{}, Units: map[string]string{}}
	cmd.Flags().Var(&format, "format", "read the file as `FORMAT`: ping, irtt, csv, mahimahi, mtr, winmtr or pingplotter (default recognised)")
	cmd.Flags().Var(byRole{table.Columns, capture.Roles}, "column",
		"take a CSV's round trips from `COLUMN`, a heading or a number from 1; ROLE=COLUMN or ROLE=none is for time, seq, host, status, loss or sent")
	cmd.Flags().Var(byRole{table.Units, capture.Roles}, "unit",
		"take them to be in `UNIT`: s, ms, us or ns (default the heading's, or ms); also time=UNIT, and loss=percent, fraction or count")
	addTableFlags(cmd, &table)
	cmd.Flags().Var(&host, "host", "read the probes to `HOST`, of a file that measured several")
	cmd.Flags().Var(&interval, "interval", "take the probes to be `TIME` apart (default the file's; 1s only if the file has no times)")
	asJSON := cmd.Flags().Bool("json", false, "print the figures as JSON in place of the table")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		options := capture.Options{Format: format.text, Table: table, Host: host.text}
		if interval.given {
			options.Interval, err = units.ParseTime(interval.text)
			if err != nil {
				return badInput{fmt.Errorf("--interval: %w", err)}
			} else if options.Interval <= 0 {
				return badInput{fmt.Errorf("--interval is %s; give a time above zero, such as 200ms", interval.text)}
			}
		}
		c, err := options.Open(args[0])
		if err != nil {
			return badInput{err}
		}
		for _, warning := range c.Warnings {
			say(cmd.ErrOrStderr(), "%s", warning)
		}
		var result imported
		if c.Format == capture.Mahimahi {
			result = importedRate(args[0], c, fit.Rate(c))
		} else {
			result = importedProbes(args[0], c, fit.Probes(c))
		}
		if host.given && c.Totals == nil {
			result.replay += fmt.Sprintf("\n  trace_host = %q", host.text)
		}
		if (table.Given() || interval.given) && c.Totals == nil {
			result.replay += "\n(A trace takes no flags: keep one column of round trips, with its unit in the heading, and one of times.)"
		}
		if *asJSON {
			return printJSON(cmd.OutOrStdout(), result)
		}
		_, err = io.WriteString(cmd.OutOrStdout(), result.toml())
		if err == nil && len(result.Poor)+len(result.Short) > 0 {
			// The table often goes straight to a file, where nobody would see its comments.
			say(cmd.ErrOrStderr(), "%s; the comments in the output say why", result.verdict())
		}
		return err
	}
	return cmd
}
