package plan

import "slices"

// Bug is a classic mistake that a netcode can be told to make.
type Bug string

// The mistakes.
const (
	NoBug          Bug = "none"
	NoReplay       Bug = "no-replay"
	VariableDT     Bug = "variable-dt"
	DoubleApply    Bug = "double-apply"
	WaitForServer  Bug = "wait-for-server"
	NoTrim         Bug = "no-trim"
	UnseededRandom Bug = "unseeded-random"
	UnsortedInputs Bug = "unsorted-inputs"
)

// Bugs lists them all, after NoBug.
var Bugs = []Bug{NoBug, NoReplay, VariableDT, DoubleApply, WaitForServer, NoTrim, UnseededRandom, UnsortedInputs}

// Affects reports whether a model can make the mistake.
func (b Bug) Affects(m Model) bool { return b == NoBug || slices.Contains(m.Traits().Bugs, b) }
