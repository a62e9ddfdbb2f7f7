package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/jsonout"
	"github.com/netlab/netlab/internal/tool/compare"
	"github.com/netlab/netlab/internal/view/comparereport"
	"github.com/netlab/netlab/lab/result"
)

// comparisonName is the report's folder. "compare" is taken: the scenario of that name has its report there.
const comparisonName = "comparison"

const maxCompared = 100

// releaseTag matches v1.2.3 and v1.2.3-rc.1, and not the version that Go makes up for any other commit.
var releaseTag = regexp.MustCompile(`^v\d+(\.\d+)*(-[a-z]+\.?\d*)?$`)

// versionFor returns what results record of a build's version, by which compare notices another netlab.
func versionFor(results *result.Results, version string) string {
	if releaseTag.MatchString(version) || version != "(devel)" && slices.ContainsFunc(results.Variants, result.Variant.IsProgram) {
		return version
	}
	return ""
}

func newCompare() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare RESULTS...",
		Short: "Set stored results side by side, and fail on a change for the worse",
		Long: `Say what got worse from the first results, the baseline, to the later ones, and
what got better. Say where the conditions differ, and write a report with every
figure and their charts.

RESULTS are results.json files, or the folders that hold them. Variants pair by
name; results with one variant each pair whatever their names.`,
		Example: `  netlab compare before after
  netlab compare before after --fail-on 'remote_delay_ms.p95 +10%'
  netlab compare v1.json v2.json v3.json --fail-on 'input_delay_ms.mean +5ms' --fail-on 'game_speed -1%'`,
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return errors.New(`compare needs two or more results, as in "netlab compare before after"; to play the built-in scenario of that name, write "netlab run compare"`)
			case len(args) == 1:
				return fmt.Errorf("compare needs two or more results, and has only %q; give the baseline first, then the later ones", args[0])
			case len(args) > maxCompared:
				return fmt.Errorf("%d results are past the limit of %d; leave some out", len(args), maxCompared)
			}
			return nil
		},
	}
	failOn := cmd.Flags().StringArray("fail-on", nil, "exit with 1 on a change beyond this `RULE`, such as 'remote_delay_ms.p95 +10%' or 'down_kbps +20'; may be repeated")
	output := addOutputFlags(cmd, comparisonName)
	junitFile := addJUnitFlag(cmd, "rule")
	cmd.Flags().Lookup("jobs").Hidden = true // taken so that a script can pass it to every command, but no match is played
	// Someone who gives a flag of run and no results means the scenario.
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if cmd.Flags().NArg() == 0 {
			return fmt.Errorf(`%w; to play the built-in scenario, write "netlab run compare"`, explainFlag(cmd, err))
		}
		return explainFlag(cmd, err)
	})
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if _, err := output.pool(); err != nil {
			return err
		}
		if err := junitFile.check(); err != nil {
			return err
		}
		c, err := loadComparison(paths, *failOn)
		if err != nil {
			return badInput{err}
		}
		return showComparison(cmd, c, output, junitFile)
	}
	return cmd
}

func loadComparison(paths, failOn []string) (*compare.Comparison, error) {
	var rules []compare.Rule
	for _, text := range failOn {
		rule, err := compare.ParseRule(text)
		if err != nil {
			return nil, fmt.Errorf("--fail-on %.100q: %w", text, err)
		}
		rules = append(rules, rule)
	}
	var all []*compare.Results
	for _, path := range paths {
		results, err := compare.Read(path)
		if err != nil {
			return nil, err
		}
		all = append(all, results)
	}
	return compare.New(all, rules)
}

func showComparison(cmd *cobra.Command, c *compare.Comparison, output *outputFlags, junitFile *junitFlag) error {
	folder, err := output.claim(cmd, cmd.Name(), comparisonName, comparereport.Files())
	if err != nil {
		return err
	}
	defer folder.Close()
	show := comparereport.Print
	if output.json {
		show = func(w io.Writer, c *compare.Comparison) error { return jsonout.Indented(w, c) }
	}
	_, err = publish(cmd, folder,
		func() error { return comparereport.Write(cmd.Context(), folder, c) },
		func(w io.Writer) error { return show(w, c) })
	err = errors.Join(err, junitFile.write("netlab compare", comparereport.Cases(c)))
	return cmp.Or(err, failedRules(c), doubtedRules(c))
}

// doubtedRules is no regression, so that CI can tell a busy machine from a worse game.
func doubtedRules(c *compare.Comparison) error {
	doubted := c.InDoubt()
	if len(doubted) == 0 {
		return nil
	}
	return errors.New(oneLine(fmt.Sprintf(`"%s" cannot be judged: %s`, doubted[0].Rule.Text, comparereport.WhyInDoubt(c, doubted[0]))))
}

// failedRules names the first verdict that failed, if any did, and counts the rest.
func failedRules(c *compare.Comparison) error {
	failed := c.Failed()
	if len(failed) == 0 {
		return nil
	}
	v := failed[0]
	text := fmt.Sprintf(`%s in %s fails "%s"`, v.Variant, v.Results, v.Rule.Text)
	if v.Why != "" {
		text += ": " + v.Why
	}
	if len(failed) > 1 {
		text = fmt.Sprintf("%d checks fail; first, %s", len(failed), text)
	}
	return missed{errors.New(oneLine(text))}
}
