package runreport

import (
	"bufio"
	"bytes"
	"io"
	"slices"

	"github.com/netlab/netlab/internal/view/page"
	"github.com/netlab/netlab/lab/result"
)

// JSON writes exactly the bytes of results.json. It encodes one match at a time,
// since the text of them all would take several times the memory of the results.
func JSON(w io.Writer, r *result.Results) error {
	const memberStart, matchIndent = "\n      ", "        "
	const member = memberStart + `"matches": `
	outline := *r
	outline.Variants = slices.Clone(r.Variants)
	for i, v := range r.Variants {
		if len(v.Matches) > 0 {
			outline.Variants[i].Matches = []result.Outcome{}
		}
	}
	var whole, item bytes.Buffer
	if err := page.WriteJSON(&whole, outline); err != nil {
		return err
	}
	out, rest := bufio.NewWriter(w), whole.Bytes() // out keeps its first error for Flush
	items := page.NewJSONEncoder(&item, matchIndent)
	at := bytes.Index(rest, []byte("\n  \"variants\": ")) // past the scenario, whose keys may be a user's
	for _, v := range r.Variants {
		at += bytes.Index(rest[at:], []byte(member)) + len(member)
		if len(v.Matches) == 0 {
			continue
		}
		out.Write(rest[:at])
		separator := "["
		for _, m := range v.Matches {
			item.Reset()
			if err := items.Encode(m); err != nil {
				return err
			}
			out.WriteString(separator + "\n" + matchIndent)
			out.Write(bytes.TrimSpace(item.Bytes()))
			separator = ","
		}
		out.WriteString(memberStart + "]")
		rest, at = rest[at+len("[]"):], 0
	}
	out.Write(rest)
	return out.Flush()
}
