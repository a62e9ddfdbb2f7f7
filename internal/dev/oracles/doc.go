// Package oracles checks the figures that netlab gives for programs and their logs against values known from elsewhere.
//
// It has only tests. They go through the netlab command and read its JSON, so they hold however the judge is built.
package oracles
