// Package junit writes verdicts as JUnit XML, which CI systems show as tests.
package junit

import (
	"encoding/xml"
	"slices"
)

// Mark stands near the start of every file.
const Mark = "<!-- written by netlab -->"

// Outcome is how a case ended. Its value names the element that says so.
type Outcome string

// The outcomes. A case is Broken if its figures cannot be trusted either way, and Skipped if it does not apply.
const (
	Passed  Outcome = ""
	Failed  Outcome = "failure"
	Broken  Outcome = "error"
	Skipped Outcome = "skipped"
)

// Case is one budget or rule, for one variant.
type Case struct {
	Variant, Name string
	Outcome       Outcome
	// Message gives the figure, and the reason for the outcome.
	Message string
}

type counts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type document struct {
	XMLName xml.Name `xml:"testsuites"`
	counts
	Suite struct {
		counts
		Skipped int        `xml:"skipped,attr"`
		Cases   []testCase `xml:"testcase"`
	} `xml:"testsuite"`
}

type testCase struct {
	Class  string `xml:"classname,attr"`
	Name   string `xml:"name,attr"`
	Detail detail
}

type detail struct {
	XMLName xml.Name
	Message string `xml:"message,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// Marshal returns a file with one suite.
func Marshal(suite string, cases []Case) ([]byte, error) {
	var d document
	ended := map[Outcome]int{}
	for _, c := range cases {
		ended[c.Outcome]++
		said := detail{xml.Name{Local: string(c.Outcome)}, c.Message, c.Message}
		if c.Outcome == Passed {
			said = detail{XMLName: xml.Name{Local: "system-out"}, Text: c.Message}
		}
		d.Suite.Cases = append(d.Suite.Cases, testCase{c.Variant, c.Name, said})
	}
	d.counts = counts{suite, len(cases), ended[Failed], ended[Broken]}
	d.Suite.counts, d.Suite.Skipped = d.counts, ended[Skipped]
	text, err := xml.MarshalIndent(d, "", "  ")
	return slices.Concat([]byte(xml.Header+Mark+"\n"), text, []byte("\n")), err
}
