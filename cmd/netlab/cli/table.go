package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/scenario/sheet"
)

// addTableFlags adds the flags that settle what a CSV file leaves open, apart from its columns and units.
func addTableFlags(cmd *cobra.Command, o *sheet.Options) {
	cmd.Flags().StringVar(&o.Decimal, "decimal", "", "the file's decimal `MARK`, point or comma, for cells such as 1.200 (default: what the file shows)")
	cmd.Flags().StringVar(&o.Totals, "totals", "", "for rows that may be totals, `CHOICE` is skip to leave them out, or none if no row is a total")
}

// byRole is a flag's value for each role of a column. One that names no role is for the round trips.
type byRole struct {
	values map[string]string
	roles  []string
}

func (b byRole) Set(text string) error {
	role, value, named := strings.Cut(text, "=")
	if !named || !slices.Contains(b.roles, role) {
		role, value = sheet.RTT, text
	}
	if earlier, given := b.values[role]; given && earlier != value {
		return fmt.Errorf("it is already given as %q; keep one of the two", earlier)
	}
	b.values[role] = value
	return nil
}

func (byRole) String() string { return "" }

func (byRole) Type() string { return "string" }
