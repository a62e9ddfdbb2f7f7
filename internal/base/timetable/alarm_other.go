//go:build !linux

package timetable

import "time"

// spin is how long before something is due Run stops sleeping.
const spin = 0

// Alarm wakes Run.
type Alarm struct{ timer *time.Timer }

// NewAlarm returns one for a single Run.
func NewAlarm() (*Alarm, error) { return &Alarm{time.NewTimer(0)}, nil }

// set replaces the alarm's time.
func (a *Alarm) set(after time.Duration) { a.timer.Reset(after) }

func (a *Alarm) wait() { <-a.timer.C }

func (a *Alarm) close() { a.timer.Stop() }
