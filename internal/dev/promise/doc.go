// Package promise holds only tests: that what docs/compatibility.md promises is
// still there, and that imports follow the table in docs/architecture.md.
package promise
