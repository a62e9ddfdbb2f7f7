// Package promise holds only tests: that what docs/reference/compatibility.md promises is
// still there, and that imports respect the layers of the folders.
package promise
